"""Dunes, fans and bare ledges, with water in the largest beds alone."""

from skerry.climates.climate import (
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
    name="arid",
    weather=Weather(rain=0.13, wind=-1, gullies=1.2, ice=0.0, crags=1.5, dunes=1.0, fans=1.6),
    tongue=Tongue(
        heads=(
            "ab ad af ak al am an aq ar ash az bad bah bal bar bas dah dam dar dem dur es fah far "
            "fez gad gar ghaz had hal ham har haz id im is iz jab jal jam jar kad kal kar kas kem "
            "khal kir mad mah mal mar mas maz mer mir mun nab nad naj nar naz om qad qal qar rab "
            "rah ram ras sab sah sal sam shar sir tab tal tam taz ur yas zab zah zam zar"
        ),
        tails=(
            "a aba abad ad ada af ah ail aim aj ak akh al ala am ama an ana and ani aq ar ara ari "
            "ash at ata av az aza eb ed eh ek el em en era esh et ez i ib id ida if ik il ila im "
            "ima in ina iq ir ira is ish it iya iz od ok on or oum our ub ud uf uk ul um un una "
            "ur ura ush"
        ),
        forms={
            "coast": ("{}",),
            "harbour": ("Marsa {}", "Port {}"),
            "peak": ("Jebel {}", "Tel {}"),
            "river": ("Wadi {}", "Nahr {}"),
            "lake": ("Birkat {}",),
            "sea": ("Bahr {}",),
            "bay": ("Khalij {}",),
            "sound": ("Bab {}",),
            "range": ("Jibal {}",),
            "forest": ("Ghabat {}",),
        },
    ),
    biomes=BiomeLimits(
        snow_line_m=3500,
        tree_line_m=2500,
        forest_moisture=0.88,
        grass_moisture=0.64,
        desert_moisture=0.15,
        bare_slope=0.5,
    ),
    true_lines_m=(3500, 2500),
    trees=Trees(low="palm", high="acacia", mixed_at_m=12, tallest_m=9),
    colours=MapColours(
        land="e4c896 a0a066 5a7448 bc9e76 a48066 eeeef0",
        fresh="3a848c",
        sea="bedcc4 80ccc2 46aeba 2886aa 1a5a8c 123a6c",
    ),
    soils=Soils(
        earth="bc9868",
        blades="a0a05c b8ac6c 889450 cab87c 969c58",
        flowers="e8c850 d89060",
        litter="a48654 8a7044 b89c64 76683c 7c8448",
        litter_m=(0.14, 0.035),
        scrub="7c845c 8e9068 6c7450 a8966a",
        lichen="c8a878",
        growth=0.4,
        shingle=0.05,
        bedding=1.0,
    ),
    atmosphere=Atmosphere(
        zenith="3a7ccc",
        horizon="dcdfdc",
        sun="ffefd2",
        ambient="d0d6e8",
        sun_energy=0.82,
        ambient_energy=0.56,
        sun_elevation_deg=42,
        visibility_m=32000,
        clouds=0.12,
    ),
    houses=HouseStyle(
        roof="flat",
        pitch=0,
        eaves_m=0,
        walls="dcb98a cfa272 f0e6d2 c48c62",
        roofs="c9b08a e2d6bc",
        trim="8a6844",
        doors="2f6f8c 6b4428 3d8078",
        stone="c2a882",
        hedge="b08e66",
        yards="cdb488",
        crops="d6bc6c a4a862 76964e b08c60",
        wall_surfaces="plaster",
        roof_surfaces="plaster",
        hedge_surface="stone",
    ),
    atlas=AtlasStyle(
        open_ground=(232, 214, 164), low_tree="palm", high_tree="palm", has_dunes=True
    ),
    luanti=LuantiBlocks(
        house="sandstone acacia_tree desert_sandstone_brick desert_cobble",
        trees=("acacia_tree", "acacia_bush"),
        surfaces={
            "sand": "desert_sand desert_sandstone",
            "forest": "dirt_with_grass dirt grass_3",
            "grass": "dirt_with_dry_grass dirt dry_grass_4",
            "heath": "dry_dirt_with_dry_grass dry_dirt dry_shrub",
            "rock": "desert_stone desert_stone",
        },
    ),
)
