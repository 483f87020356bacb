"""The values of site/ui/theme.css that Python draws with. A canvas cannot read CSS variables."""

SURFACE = "#132632"
EDGE = "#527082"
TEXT = "#f1ebdd"
ACCENT = "#e9b872"
SECOND_ACCENT = "#7cc7d6"
SANS = '-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif'
