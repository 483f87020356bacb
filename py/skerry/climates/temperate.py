"""Woods, meadows and heath, with rivers and lochs."""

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
    name="temperate",
    weather=Weather(rain=1.0, wind=1, gullies=1.0, ice=1.0, crags=1.0, dunes=0.0, fans=1.0),
    tongue=Tongue(
        heads=(
            "aber ach ald ar ard auch bal ban bar ben bor brae bran bro cair cal cam car clo col "
            "cor crai crom cul dal dar don dor dru dun ed el er esk fal far fen fin for gair gal "
            "gar gil glas gor hal har hol inch inver is kel ken kil kin kir lag lan len lin lor "
            "mal mar mel mon mor mul nor or pen pol ran ren ros ru sal sel stra tar tor tul ul "
            "var"
        ),
        tails=(
            "a ach aig an ane ay bay beg berry bost by cairn carn combe dale dan den der dour dra "
            "drum ell en ey ford gan garry gask gill gour ham haven ick ie in ish kirk lair lan "
            "land leith ley lin loch low mere mond mont more na nan ness nish nock och on ra ran "
            "ray rick rie ross ry say sey shaw side stead ster ton ty vaig van vie wall way well "
            "wick worth"
        ),
        forms={
            "coast": ("{}",),
            "harbour": ("Port {}", "{} Haven", "{} Quay"),
            "peak": ("Ben {}", "{} Fell", "Carn {}"),
            "river": ("River {}", "{} Water"),
            "lake": ("Loch {}",),
            "sea": ("{} Sea", "Sea of {}"),
            "bay": ("{} Bay", "Firth of {}"),
            "sound": ("Sound of {}",),
            "range": ("{} Fells", "{} Mountains"),
            "forest": ("{} Forest", "{} Wood"),
        },
    ),
    biomes=BiomeLimits(
        snow_line_m=400,
        tree_line_m=160,
        forest_moisture=0.32,
        grass_moisture=-0.46,
        desert_moisture=NEVER,
        bare_slope=1.0,
    ),
    true_lines_m=(1650, 950),
    trees=Trees(low="broadleaf", high="conifer", mixed_at_m=70, tallest_m=16),
    colours=MapColours(
        land="e4d6ac 8ca460 466e42 808660 909490 d8dee6",
        fresh="34708e",
        sea="a4ccbe 74bab8 4c9eae 327c9e 205680 153860",
    ),
    soils=Soils(
        earth="786850",
        blades="6f9440 80a246 5f883c 93ac54 aab068",
        flowers="f6f4e6 f0d448",
        litter="78623e 8a7244 66563a 94824c 667038",
        litter_m=(0.13, 0.08),
        scrub="5c6c3c 6e7844 786468 86784c",
        lichen="a8ac78",
        growth=1.0,
        shingle=0.2,
        bedding=0.35,
    ),
    atmosphere=Atmosphere(
        zenith="4683cc",
        horizon="c6dbea",
        sun="fff2da",
        ambient="c8d8f0",
        sun_energy=0.92,
        ambient_energy=0.62,
        sun_elevation_deg=38,
        visibility_m=26000,
        clouds=0.5,
    ),
    houses=HouseStyle(
        roof="gable",
        pitch=0.95,
        eaves_m=0.35,
        walls="f1ece0 f1ece0 e6d8b8 b9b1a0 e9cfa8",
        roofs="59606b 59606b 9c5540 a88d58",
        trim="fbfaf5",
        doors="3f6250 7d352c 3b5372",
        stone="9b968a",
        hedge="4c7038",
        yards="93a862",
        crops="cdb768 93b25e 6d9a48 8d7554",
        wall_surfaces="plaster plaster plaster stone plaster",
        roof_surfaces="slate slate tile thatch",
        hedge_surface="leaves",
        has_chimneys=True,
    ),
    atlas=AtlasStyle(open_ground=(228, 224, 176), low_tree="broadleaf", high_tree="conifer"),
    luanti=LuantiBlocks(
        house="sandstonebrick tree brick cobble",
        trees=("apple_tree", "apple_tree", "aspen_tree", "small_pine_tree"),
        surfaces={},
    ),
)
