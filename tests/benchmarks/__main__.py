"""Print the benchmarks as Markdown tables: all of them, or the groups that are named."""

import sys
from importlib import import_module

GROUPS = (
    *("simulator", "terrain", "landscapes", "tiles", "growth"),
    *("atlas", "godot", "hardware", "browser", "photo"),
)

if unknown := set(sys.argv[1:]).difference(GROUPS):
    sys.exit(f"there is no benchmark group {unknown.pop()}; choose {', '.join(GROUPS)}")
for group in sys.argv[1:] or GROUPS:
    print(f"\n## {group.title()}\n\n| Work | Measured | Target | |\n|---|---|---|---|", flush=True)
    for row in import_module(f"tests.benchmarks.{group}").rows():
        print(row, flush=True)
