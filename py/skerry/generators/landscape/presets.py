"""The landscapes that a user can choose."""

from skerry.generators.family import Preset

OF_ONE_ISLAND = ("paint", "landform")

PRESETS: dict[str, Preset[None]] = {
    name: Preset(name.title(), note, None, OF_ONE_ISLAND)
    for name, note in {
        "isle": "Mountains, river plains and beaches that you can walk.",
        "fjords": "High fells, split by long arms of the sea.",
        "skerries": "A swarm of rocks and low islands, scoured by ice.",
        "caldera": "A fallen volcano that holds a lake, a cone or the sea.",
        "reef": "A ring of coral round a lagoon, with or without its volcano.",
    }.items()
}
PRESETS["ocean"] = Preset("Ocean", "Islands of every kind, in a sea that has no edge.", None)
PRESETS["mainland"] = Preset(
    "Mainland",
    "A country at true scale, with ranges, plains and long rivers.",
    None,
    OF_ONE_ISLAND,
    edition=2,
    defaults={"width": 200_000.0, "relief": 3000.0},
    true_widths_m=(20_000, 500_000),
)
