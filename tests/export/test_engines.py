import io

import numpy as np
import pytest
from PIL import Image
from tests.export.importers import typed

from skerry import Recipe, generate
from skerry.export import export
from skerry.export.engines import nearest_side
from skerry.export.unity import SIDES as UNITY_SIDES
from skerry.export.unreal import SIDES as UNREAL_SIDES
from skerry.places.strip import BIOMES
from skerry.world import window_of


def image(result, name):
    return np.asarray(Image.open(io.BytesIO(result.files[name])))


def weights(result, engine):
    if engine == "unity":
        return np.dstack([image(result, f"a-unity-splat-{index}.png") for index in (0, 1)])
    return np.dstack([image(result, f"a-{engine}-weight-{biome}.png") for biome in BIOMES])


def test_unity_at_size_32_is_33_and_says_so(slope):
    result = export(window_of(slope), "unity", "a.raw")
    assert len(result.files["a.raw"]) == 2 * 33**2
    assert "32×32 to 33×33" in result.notes[0]
    assert typed(result, "Resolution") == [33]


def test_a_legal_size_is_left_alone(world_of):
    heights = np.random.default_rng(0).integers(0, 65536, (65, 65))
    result = export(window_of(world_of(heights / 65535)), "unity", "a.raw")
    assert result.files["a.raw"] == heights[::-1].astype("<u2").tobytes()
    assert not any("Resized" in note for note in result.notes)


@pytest.mark.parametrize(
    ("size", "unity", "unreal"),
    [(16, 33, 127), (49, 65, 127), (190, 129, 253), (512, 513, 505), (4097, 4097, 4033)],
)
def test_the_nearest_legal_size(world_of, size, unity, unreal):
    world = world_of(np.broadcast_to(0.0, (size, size)))
    assert (
        nearest_side(window_of(world), UNITY_SIDES),
        nearest_side(window_of(world), UNREAL_SIDES),
    ) == (
        unity,
        unreal,
    )


def test_a_ramp_is_resized_without_stairs(world_of):
    ramp = window_of(world_of([[0, 1], [0, 1]])).resampled(5)
    assert ramp.heights[2].tolist() == [0, 0.25, 0.5, 0.75, 1]


# By the numbers in the notes, the slope's corners must stand this far above the sea, in metres.
NORTH_WEST, NORTH_EAST, SOUTH_WEST = 250, 100, -50


def test_unitys_numbers_rebuild_the_land_with_the_south_row_first(slope):
    result = export(window_of(slope), "unity", "a.raw")
    (across, tall, deep), (base,) = typed(result, "Terrain Size"), typed(result, "Position Y")
    metres = np.frombuffer(result.files["a.raw"], "<u2").reshape(33, 33) / 65535 * tall + base
    corners = metres[[-1, -1, 0], [0, -1, 0]]
    assert corners == pytest.approx([NORTH_WEST, NORTH_EAST, SOUTH_WEST], abs=0.02)
    assert across == deep == 3200


def test_unreals_numbers_rebuild_the_land(slope):
    result = export(window_of(slope), "unreal", "a.png")
    (x, y, z), (base,) = typed(result, "Scale"), typed(result, "Location Z")
    metres = ((image(result, "a.png") - 32768.0) / 128 * z + base) / 100
    corners = metres[[0, 0, -1], [0, -1, 0]]
    assert corners == pytest.approx([NORTH_WEST, NORTH_EAST, SOUTH_WEST], abs=0.02)
    assert metres.shape == (127, 127)
    assert x * 126 / 100 == y * 126 / 100 == pytest.approx(3200)


def test_each_unreal_size_is_a_whole_number_of_components():
    for side, (quads, sections) in UNREAL_SIDES.items():
        assert (side - 1) % (quads * sections) == 0
        assert (side - 1) // (quads * sections) <= 32


def test_godots_numbers_rebuild_the_land(slope):
    result = export(window_of(slope), "godot", "a.r16")
    (low, high), (spacing,) = typed(result, "R16 Range"), typed(result, "Vertex Spacing")
    assert typed(result, "R16 Size") == [32, 32]
    samples = np.frombuffer(result.files["a.r16"], "<u2").reshape(32, 32)
    corners = low + samples[[0, 0, -1], [0, -1, 0]] / 65535 * (high - low)
    assert corners == pytest.approx([NORTH_WEST, NORTH_EAST, SOUTH_WEST], abs=0.02)
    assert spacing * 31 == pytest.approx(3200)


@pytest.mark.parametrize(("engine", "side"), [("unity", 32), ("unreal", 127), ("godot", 32)])
def test_weights_and_colours_are_north_up_and_weights_sum_to_one(slope, engine, side):
    result = export(window_of(slope), engine, "a")
    shares, colours = weights(result, engine), image(result, f"a-{engine}-colour.png")[..., :3]
    assert shares.shape[:2] == colours.shape[:2] == (side, side)
    assert (shares.sum(axis=2) == 255).all()
    corners = [BIOMES[share.argmax()] for share in shares[[0, 0, -1], [0, -1, 0]]]
    assert (corners[0], corners[2]) == ("snow", "water")
    assert corners[1] not in ("snow", "water")
    assert colours[0, 0].min() > 200
    assert (colours[0, -1].argmax() == 2, colours[-1, 0].argmax() == 2) == (False, True)


@pytest.mark.parametrize("engine", ["unity", "unreal", "godot"])
def test_the_text_file_has_the_steps_and_the_link(slope, engine):
    result = export(window_of(slope), engine, "a")
    steps, extras = (
        result.files[f"a-{engine}{role}.txt"].decode().splitlines() for role in ("", "-extras")
    )
    assert set(result.notes[:-1]) <= {*steps, *extras}
    assert steps[-1] == extras[-1] == slope.recipe.to_link()


@pytest.mark.parametrize(
    ("stem", "is_taken"),
    [("isle-127x127", True), ("island-skerry-1", True), ("isle_v2", True), ("isle-1", False)],
)
def test_a_name_that_unreal_takes_for_a_tile_is_pointed_out(slope, stem, is_taken):
    notes = export(window_of(slope), "unreal", f"{stem}.png").notes
    assert ("one tile of many" in "".join(notes)) == is_taken


def test_terrain3d_is_told_where_its_data_is_and_gets_a_neutral_roughness(slope):
    result = export(window_of(slope), "godot", "a.r16")
    fields = [note.partition(":")[0].strip() for note in result.notes]
    assert {"Destination Directory", "Data Directory", "Debug Views > Colormap"} <= set(fields)
    assert (image(result, "a-godot-colour.png")[..., 3] == 128).all()


def test_a_tile_past_the_importers_clamp_is_told_to_move():
    far = generate(Recipe(preset="ocean", size=17, tile="0/600/0"))
    result = export(window_of(far), "godot", "a.r16")
    assert typed(result, "Import Position")[0] > 8192
    assert "clamps that to ±8192" in "".join(result.notes)


def test_unitys_notes_name_the_package_for_splat_maps(slope):
    notes = " ".join(export(window_of(slope), "unity", "a.raw").notes)
    assert "Terrain Tools package" in notes
    assert "Compression to None and Max Size to at least 32" in notes


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "width", "phrases"),
    [
        (256, 25500, []),
        (256, 63.75, []),
        (257, 4000, ["pads 257×257 to 512×512 with flat ground. Size 256 fits"]),
        (256, 10, ["to 0.25, so the map will be 63.75 m wide"]),
        (32, 4000, ["Size 256 fits", "a width of 7.75 to 3100 fits"]),
    ],
)
def test_what_terrain3d_would_pad_or_clamp_is_said_and_left_alone(world_of, size, width, phrases):
    heights = np.random.default_rng(0).integers(0, 65536, (size, size))
    result = export(window_of(world_of(heights / 65535, width=width)), "godot", "a.r16")
    assert result.files["a.r16"] == heights.astype("<u2").tobytes()
    warnings = [note for note in result.notes if note.startswith("Terrain3D")]
    for phrase, warning in zip(phrases, warnings, strict=True):
        assert phrase in warning


def test_what_terrain3d_would_refuse_is_resized(world_of, monkeypatch):
    monkeypatch.setattr("skerry.export.godot.MAX_SIDE", 256)  # 4096 takes many seconds
    result = export(window_of(world_of(np.tri(257))), "godot", "a.r16")
    assert "Resized from 257×257 to 256×256" in result.notes[0]
    assert len(result.files["a.r16"]) == 2 * 256**2
    assert image(result, "a-godot-colour.png").shape[:2] == (256, 256)
