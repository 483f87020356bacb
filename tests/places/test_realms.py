"""Realms, read back with Shapely, and their circuit against Qiskit."""

import json
from dataclasses import replace
from functools import cache
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely
from PIL import Image
from qiskit.quantum_info import Statevector
from scipy import ndimage
from shapely.geometry import shape
from tests.places.surveys import metres, of_kind, points, read
from tests.quantum.test_wide import assert_drawn_from

import skerry
from skerry.cache import Cache
from skerry.circuit_kinds.realms import PACES, RealmsCircuit
from skerry.circuits.gates import unpack
from skerry.generation import generate
from skerry.portable.rolling import roll
from skerry.quantum import simulate, to_qiskit
from skerry.render.realm_cloth import cloth_recipe, realm_cloth
from skerry.running.outcomes import run_circuit

ISLE = {"preset": "isle", "edition": 2, "settlement": 1}


@cache
def made(**settings):
    return skerry.generate(skerry.Recipe(**{"seed": "arran", "size": 257} | settings))


def changed(world, **settings):
    """It shares the world's ground, and so its towns."""
    return replace(world, recipe=replace(world.recipe, **settings))


def properties(world, kind):
    return [each["properties"] for each in of_kind(world, kind)]


def shapes(world, kind):
    return [shape(each["geometry"]) for each in of_kind(world, kind)]


@pytest.fixture(scope="module")
def mainland():
    return made(preset="mainland")


@pytest.mark.parametrize("settings", [{"preset": "mainland"}, ISLE, ISLE | {"preset": "skerries"}])
@pytest.mark.parametrize("kind", ["parish", "realm"])
def test_they_share_out_the_land_and_hold_their_towns(settings, kind):
    world = changed(made(**settings), eras=1)
    found, land = shapes(world, kind), shapely.union_all(shapes(world, "coast"))
    assert all(each.is_valid for each in found)
    assert sum(a.intersection(b).area for a, b in combinations(found, 2)) < 1e-7 * land.area
    assert shapely.union_all(found).symmetric_difference(land).area < 0.002 * land.area
    key, town_key = ("qubit", "qubit") if kind == "parish" else ("name", "realm")
    by_key = dict(zip([each[key] for each in properties(world, kind)], found, strict=True))
    assert len(by_key) == len(found)
    for town, point in zip(properties(world, "town"), shapes(world, "town"), strict=True):
        assert by_key[town[town_key]].contains(point)


def test_a_realm_is_a_stretch_of_the_chain_that_read_alike(mainland):
    parishes = properties(mainland, "parish")
    assert [each["qubit"] for each in parishes] == list(range(len(of_kind(mainland, "town"))))
    circuit = RealmsCircuit(tuple(each["link"] for each in parishes), 4)
    assert circuit.build().data == mainland.circuits["realms"].data
    (bits,) = run_circuit(circuit, mainland.recipe).bits
    for one, other in pairwise(parishes):
        is_joined = one["link"] > 0 and bits[one["qubit"]] == bits[other["qubit"]]
        assert (one["realm"] == other["realm"]) == is_joined
    realm_of = {town["name"]: town["realm"] for town in properties(mainland, "town")}
    assert all(realm_of[each["capital"]] == each["name"] for each in properties(mainland, "realm"))


def test_links_keep_to_borders_and_straits_weaken_them(mainland):
    parishes = zip(properties(mainland, "parish"), shapes(mainland, "parish"), strict=True)
    links = [(one["link"], a.distance(b)) for (one, a), (_, b) in pairwise(parishes)]
    assert all(strength <= 0.4 for strength, gap_m in links if gap_m > 1)
    assert np.mean([gap_m < 1 for _, gap_m in links]) > 0.85
    assert any(0.4 < strength < 1 for strength, _ in links)


def test_realms_are_compact(mainland):
    pieces = [max(shapely.get_parts(each), key=shapely.area) for each in shapes(mainland, "realm")]
    assert sum(each.area for each in pieces) > 0.6 * sum(each.convex_hull.area for each in pieces)


def test_borders_keep_to_ridges_and_rivers(mainland):
    land = shapely.union_all(shapes(mainland, "coast")).buffer(-2000)
    borders = shapely.union_all(shapely.boundary(shapes(mainland, "parish"))).intersection(land)
    points = shapely.get_coordinates(borders)
    rivers = shapely.union_all(shapes(mainland, "river"))
    shapely.prepare(rivers)
    crests = metres(mainland) - ndimage.gaussian_filter(metres(mainland), 2)

    def share_on_barriers(at):
        is_crest = read(mainland, crests, at, order=1) > crests[metres(mainland) > 0].std() / 2
        return np.mean(is_crest | shapely.dwithin(rivers, shapely.points(at), 400))

    assert share_on_barriers(points[::9]) > 1.4 * share_on_barriers(points[::9] + 1800)


def test_eras_join_villages_into_kingdoms(mainland):
    def realms(eras):
        worlds = (changed(mainland, eras=eras, realm_shot=shot) for shot in range(3))
        return [[town["realm"] for town in properties(each, "town")] for each in worlds]

    apart, joined = realms(0), realms(4)
    assert sum(len(set(each)) for each in joined) <= 0.4 * sum(len(set(each)) for each in apart)
    assert len(set(map(tuple, joined))) == 3
    assert all(len(gate) < 4 for gate in changed(mainland, eras=0).circuits["realms"].data)


@pytest.mark.parametrize("eras", range(6))
def test_the_shots_are_qiskits_and_the_paces_are_the_best(eras):
    short = RealmsCircuit((1, 0.4, 0.8, 0, 1, 1, 0), eras).build()
    bits = roll(unpack(short), np.random.default_rng(eras).random((5000, 7)))
    assert_drawn_from(bits, Statevector(to_qiskit(short)).probabilities())
    even = RealmsCircuit((1,) * (2 * eras + 1) + (0,), eras).build()
    middle = Statevector(to_qiskit(even)).probabilities([eras, eras + 1])
    assert len(PACES[eras]) == eras
    assert middle[1] + middle[2] == pytest.approx(1 / (2 * eras + 2), abs=1e-3)


def test_the_public_simulator_runs_the_worlds_circuit(mainland):
    assert list(mainland.circuits) == ["island", "tartan", "realms"]
    circuit = mainland.circuits["realms"] + skerry.quantum.QuantumCircuit(1)
    circuit.measure_all()
    shots = simulate(circuit, 200, "memory", seed=1)
    assert np.mean([shot.count("01") + shot.count("10") for shot in shots]) < 0.2 * len(shots[0])


def test_a_world_has_only_the_circuits_that_it_ran():
    recipe = skerry.Recipe(preset="woven", size=32)
    assert list(skerry.generate(recipe, base=np.eye(8)).circuits) == ["tartan"]
    peak = made(preset="peak", size=16)
    assert skerry.quantum.probabilities(peak.circuits["island"])[1] ** 2 == pytest.approx(
        peak.heights
    )


@pytest.mark.parametrize(
    "settings", [{"edition": 1}, {"preset": "ocean", "tile": "2/1/1"}, {"settlement": 0}]
)
def test_some_worlds_have_none(settings):
    world = made(**ISLE | settings | {"size": 65})
    assert not of_kind(world, "realm") + of_kind(world, "parish")
    assert "realms" not in world.circuits


def test_one_town_is_one_realm_and_takes_its_new_name():
    world = changed(made(**ISLE), settlement=0.01)
    (town,) = properties(world, "town")
    (realm,) = properties(changed(world, names=f"{town['name']}=Gondor"), "realm")
    assert (realm["name"], realm["capital"]) == ("Lordship of Gondor", "Gondor")


def test_tiles_cut_the_same_realms():
    whole, parts = changed(made(**ISLE), eras=0), {}
    tile = made(**ISLE, eras=0, tile="1/1/0", size=17)
    for each, piece in zip(properties(tile, "realm"), shapes(tile, "realm"), strict=True):
        parts[each["name"]] = piece.area
    for each, realm in zip(properties(whole, "realm"), shapes(whole, "realm"), strict=True):
        expected = realm.intersection(shapely.box(0, 0, 2000, 2000)).area
        assert parts.get(each["name"], 0) == pytest.approx(expected, abs=20)


def test_each_realm_wears_a_shuffle_of_the_worlds_weave(mainland):
    realms = properties(mainland, "realm")
    assert len({(each["cloth"], each["shuffle"]) for each in realms}) == len(realms)
    plain, own = made(mode="tartan"), generate(cloth_recipe(mainland.recipe, realms[0]))
    assert np.array_equal(np.sort(own.heights, None), np.sort(plain.heights, None))
    cloths = {realm_cloth(mainland.recipe, each, 32, Cache()).tobytes() for each in realms}
    assert len(cloths) == len(realms)


def test_they_are_exported(mainland, tmp_path):
    names = {each["name"] for each in properties(mainland, "realm")}
    assert f"{len(names)} realms" in skerry.save(mainland, tmp_path / "a.geojson").notes[0]
    skerry.save(mainland, tmp_path / "a.tmj")
    objects = json.loads((tmp_path / "a.tmj").read_text())["layers"][-1]["objects"]
    assert {each["name"] for each in objects if each["type"] == "realm"} == names


@pytest.mark.slow
def test_the_browser_draws_the_same_borders(pyodide, capsys):
    script = """
import hashlib, json, skerry
from dataclasses import replace
world = skerry.generate(skerry.Recipe(preset="isle", edition=2, settlement=1, size=17))
for settings in ({"eras": 5}, {"eras": 1, "noise": 0.1}):
    found = replace(world, recipe=replace(world.recipe, **settings)).features["features"]
    found = [each for each in found if each["properties"]["kind"] in ("realm", "parish")]
    print(len(found), hashlib.sha256(json.dumps(found).encode()).hexdigest())
"""
    exec(script, {})
    assert pyodide(script).split() == capsys.readouterr().out.split()


def test_crowded_and_namesake_towns_keep_their_realms_apart():
    (x, y, _), *_ = points(made(**ISLE), "town") / 4000
    pins = [f"town {0.5 + x + step / 1000:.3f},{0.5 - y:.3f} Uig" for step in (0, 1, 2, 4, 8, 12)]
    world = changed(made(**ISLE), eras=0, pins="; ".join(pins))
    realms = [each["name"] for each in properties(world, "realm")]
    assert sorted(realms) == sorted({town["realm"] for town in properties(world, "town")})
    assert len(of_kind(world, "parish")) == len(of_kind(world, "town"))


def test_the_picture_paints_each_realm_in_its_colour(mainland, tmp_path):
    skerry.save(changed(mainland, view="realms"), tmp_path / "a.png")
    pixels = np.array(Image.open(tmp_path / "a.png").convert("HSV"))[..., 0]
    for each, realm in list(
        zip(properties(mainland, "realm"), shapes(mainland, "realm"), strict=True)
    )[:4]:
        inside = shapely.get_coordinates(realm.buffer(-5000))
        own = Image.new("RGB", (1, 1), each["colour"]).convert("HSV").getpixel((0, 0))[0]
        assert abs(np.median((read(mainland, pixels, inside) - own + 128) % 255) - 128) < 14
