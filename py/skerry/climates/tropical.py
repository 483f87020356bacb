"""Forest and deep gullies, with the most rivers."""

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
    name="tropical",
    weather=Weather(rain=1.7, wind=-1, gullies=1.35, ice=0.2, crags=0.5, dunes=0.0, fans=0.8),
    tongue=Tongue(
        heads=(
            "a ahu ai ala ama ana ao apa ara ata ava e eva fa fai fana fare fe fo ha hai hala "
            "hana he hi hina hiva ho hono hu i ika ila ka kai kala kau ke ki ko kona ku la lau le "
            "li lo lu ma mai mana mau me mi mo moa mu na nai ne ni no nu o ola pa pai pe po pu ra "
            "rai re ro ru ta tai te to tu u va vai ve wa wai"
        ),
        tails=(
            "hana hea hine hiva hoa hua kai kane kea kena koa kolo kura lana lani lau lea lei "
            "lele lia loa lolo lua luna mai malu mana mea mino moa moku motu mua nalu nani nea "
            "niu noa nua nui pali pea peka piri poa puna rama rangi rau rea riki roa rua runa "
            "tahi tane tapu tea tiri toa tonga tua vai vaka vea vero vila wai wela wena hiki faro "
            "fiti kiri mara nuku"
        ),
        forms={
            "coast": ("{}",),
            "harbour": ("{} Cove", "{} Landing", "{} Bay"),
            "peak": ("Mount {}", "Mauna {}"),
            "river": ("Vai {}", "{} River"),
            "lake": ("Lake {}",),
            "sea": ("Moana {}", "{} Sea"),
            "bay": ("{} Gulf",),
            "sound": ("{} Passage",),
            "range": ("{} Range",),
            "forest": ("{} Jungle", "Vao {}"),
        },
    ),
    biomes=BiomeLimits(
        snow_line_m=4600,
        tree_line_m=3000,
        forest_moisture=-0.03,
        grass_moisture=-1.1,
        desert_moisture=NEVER,
        bare_slope=1.1,
    ),
    true_lines_m=(4600, 3000),
    trees=Trees(low="palm", high="broadleaf", mixed_at_m=22, tallest_m=20),
    colours=MapColours(
        land="f6eccc 86ac52 34743a a0a054 70685c eef0f4",
        fresh="38868c",
        sea="c4ecd8 80ded0 3ec6cc 2298c0 166298 113c72",
    ),
    soils=Soils(
        earth="94603e",
        blades="62a03a 7ab244 4e8e36 92bc4e a4b856",
        flowers="f2e26a e8705c",
        litter="6a4c2c 86622e 4e4428 a08436 4a7a30",
        litter_m=(0.26, 0.1),
        scrub="7c9440 94a04c 5e8438 b0a45c",
        lichen="66844a",
        growth=1.0,
        shingle=0.0,
        bedding=0.15,
    ),
    atmosphere=Atmosphere(
        zenith="2f7fd6",
        horizon="c4e2f0",
        sun="fff6e2",
        ambient="c6dcf2",
        sun_energy=0.72,
        ambient_energy=0.58,
        sun_elevation_deg=52,
        visibility_m=30000,
        clouds=0.42,
    ),
    houses=HouseStyle(
        roof="hip",
        pitch=0.9,
        eaves_m=0.95,
        walls="d9be8e a37c52 f0e6cf 8fc2b8 e8b79c",
        roofs="bb9f62 a58850 b4603f",
        trim="f4ecd8",
        doors="5a3d28 2e7278",
        stone="a59c88",
        hedge="3f8238",
        yards="9cb060",
        crops="c2c45e 82b455 55a04c 9a6844",
        wall_surfaces="boards boards plaster boards plaster",
        roof_surfaces="thatch thatch tile",
        hedge_surface="leaves",
        has_porches=True,
    ),
    atlas=AtlasStyle(open_ground=(218, 224, 164), low_tree="palm", high_tree="broadleaf"),
    luanti=LuantiBlocks(
        house="wood jungletree farming:straw mossycobble",
        trees=("jungle_tree", "apple_tree"),
        surfaces={"forest": "dirt_with_rainforest_litter dirt junglegrass"},
    ),
)
