import json
import re
import subprocess

import pytest
from tests.places.surveys import enclosed, of_kind, world_at

import skerry
from skerry.files.stamps import stamp_in

ISLE = "preset=isle&seed=arran&size=33"


def test_the_file_holds_the_features_and_the_stamp(tmp_path):
    world = world_at(ISLE)
    [data] = skerry.save(world, tmp_path / "a.geojson").files.values()
    assert json.loads(data)["features"] == world.features["features"]
    assert stamp_in(data, "a.geojson") == (world.recipe.to_link(), world.fingerprint)


@pytest.mark.slow
@pytest.mark.parametrize("link", [ISLE, f"{ISLE}&tile=1/0/1", "preset=ocean&size=33", "size=33"])
def test_gdal_reads_valid_shapes_in_metres(link, program, tmp_path):
    world, path = world_at(link), tmp_path / "places.geojson"
    skerry.save(world, path)

    def ogrinfo(*arguments):
        command = [program("ogrinfo", "gdal-bin"), "-ro", path, *arguments]
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        assert not result.stderr
        return result.stdout

    summary = ogrinfo("-so", "-al")
    assert f"Feature Count: {len(world.features['features'])}\n" in summary
    assert 'LENGTHUNIT["metre"' in summary
    assert "WGS 84" not in summary
    query = "select sum(ST_IsValid(geometry)), sum(ST_Area(geometry)) from places where kind="
    for kind in filter(lambda kind: of_kind(world, kind), ["coast", "lake"]):
        printed = ogrinfo("-q", "-dialect", "sqlite", "-sql", f"{query}'{kind}'")
        valid, area = map(float, re.findall(r"\) = (\S+)", printed))
        assert (valid, area) == (len(of_kind(world, kind)), pytest.approx(enclosed(world, kind)))
