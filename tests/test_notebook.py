"""The notebook runs in a real kernel, and shows its circuits and worlds as pictures."""

from pathlib import Path

import pytest

NOTEBOOK = Path(__file__).parents[1] / "site" / "docs" / "tour.ipynb"


@pytest.mark.slow
def test_the_tour_runs(tmp_path, monkeypatch):
    import nbclient
    import nbformat

    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    notebook = nbclient.execute(nbformat.read(NOTEBOOK, 4), cwd=tmp_path, timeout=300)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output.text for output in outputs if output.get("name") == "stderr"] == []
    shown = [form for output in outputs for form in output.get("data", {}) if "image" in form]
    assert (shown.count("image/svg+xml"), shown.count("image/png")) == (2, 5)
