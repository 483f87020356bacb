"""Tundra, drumlins and scree, in valleys that ice has deepened."""

from skerry.climates.climate import (
    NEVER,
    AtlasStyle,
    Atmosphere,
    BiomeLimits,
    Climate,
    HouseStyle,
    LuantiBlocks,
    MapColours,
    Soils,
    Tongue,
    Trees,
    Weather,
)

CLIMATE = Climate(
    name="arctic",
    weather=Weather(rain=0.6, wind=1, gullies=0.7, ice=1.9, crags=1.3, dunes=0.0, fans=1.3),
    tongue=Tongue(
        heads=(
            "al arn ask aur bal ber bir bjar bor bre brim dal dran dyr eid ein eld fal fin fjar "
            "fla fro gal gar gei gran grim gul haf hal har hel her hol hor hval hvi is jar jor "
            "kal kar ket kol kval lan lin lod lun mar mel mor myr nar nor od or ram rav rei ron "
            "sal san sel sig skal skar sno sol stor sval tor trom ul val var vin"
        ),
        tails=(
            "a ager al and anger ar bak berg bo borg botn bu by dal dis eid en er ey fell fors "
            "foss gard gil grend haug havn heim hella hof holm holt hus ing kil kirk land li lo "
            "lund mark mo mork myr na nes nor os rak ren rik rod rud run sand sel set skar sker "
            "stad stein strand sund tind toft tun um und ur va vag val vang var vatn ver vik voll "
            "voy ya holt"
        ),
        forms={
            "coast": ("{}",),
            "harbour": ("{} Havn", "{} Sound"),
            "peak": ("{} Tind", "{} Horn", "{} Fjell"),
            "river": ("{} Elv",),
            "lake": ("{} Vatn",),
            "sea": ("{} Hav",),
            "bay": ("{} Fjord",),
            "sound": ("{} Sund",),
            "range": ("{} Fjella", "{} Vidda"),
            "forest": ("{} Skog",),
        },
    ),
    biomes=BiomeLimits(
        snow_line_m=60,
        tree_line_m=5,
        forest_moisture=0.95,
        grass_moisture=0.35,
        desert_moisture=NEVER,
        bare_slope=0.62,
    ),
    true_lines_m=(800, 140),
    trees=Trees(low="conifer", high="conifer", mixed_at_m=1, tallest_m=8),
    colours=MapColours(
        land="96928a 7c8868 465c4c 7c7c6e 686c70 d4dae4",
        fresh="5c92a6",
        sea="96b2b6 6c98a6 4a7c92 32607c 224460 182e46",
    ),
    soils=Soils(
        earth="6c6254",
        blades="76885a 8a9464 647c50 a0a070 a89868",
        flowers="f4f4ee b884b0",
        litter="66543c 7c6644 4e4634 8a7a54 56683e",
        litter_m=(0.13, 0.025),
        scrub="6a7050 8a6448 a4a890 586448",
        lichen="b8b88c",
        growth=0.75,
        shingle=0.8,
        bedding=0.2,
    ),
    atmosphere=Atmosphere(
        zenith="5282bc",
        horizon="d0dae4",
        sun="fff0d8",
        ambient="c6d8ec",
        sun_energy=1.08,
        ambient_energy=0.74,
        sun_elevation_deg=29,
        visibility_m=24000,
        clouds=0.62,
    ),
    houses=HouseStyle(
        roof="gable",
        pitch=1.15,
        eaves_m=0.45,
        walls="9a3528 9a3528 d3a03e 41627d ece8de",
        roofs="3d4046 3d4046 6f7f4c",
        trim="fbfaf5",
        doors="2f4138 ece8de",
        stone="83868a",
        hedge="8a8c8c",
        yards="97a06e",
        crops="b8b070 8fa468 7a9458 7d705c",
        wall_surfaces="boards",
        roof_surfaces="slate slate leaves",
        hedge_surface="stone",
        has_chimneys=True,
    ),
    atlas=AtlasStyle(open_ground=(222, 220, 196), low_tree="conifer", high_tree="conifer"),
    luanti=LuantiBlocks(
        house="pine_wood pine_tree obsidianbrick cobble",
        trees=("small_pine_tree", "pine_bush"),
        surfaces={
            "water": "silver_sand silver_sand",
            "sand": "silver_sand silver_sand",
            "grass": "permafrost_with_moss permafrost",
            "heath": "permafrost_with_stones permafrost",
        },
    ),
)
