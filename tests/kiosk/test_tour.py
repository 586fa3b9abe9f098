"""Some of the tours: every translation, family, shape of screen and access mode is in at least one.

Each tour is slow, so a family has only one.
"""

import subprocess

import pytest
import pyvips

from tests.kiosk.guest import BIN, PUNCH, RABBIT, SNAP, WOODLAND, clean_environment

LANDSCAPE, PORTRAIT = "1280x800", "800x1280"


@pytest.mark.parametrize(
    ("language", "size", "record", "options"),
    [
        ("ar", PORTRAIT, PUNCH, ""),
        ("bn", LANDSCAPE, SNAP, "--brief --low-reach"),
        ("cy", PORTRAIT, "historical-lotto", "--brief --text 200"),
        ("en", LANDSCAPE, "old-maid", "--brief"),
        ("es", LANDSCAPE, "snakes-and-ladders", "--brief"),
        ("fr", PORTRAIT, WOODLAND, "--brief --high-contrast"),
        ("pl", LANDSCAPE, "geography-of-england-and-wales", "--brief --text 200 --low-reach"),
        ("zh", PORTRAIT, RABBIT, "--brief"),
    ],
)
@pytest.mark.sampled("bn-")
def test_the_tour_passes(starter, tmp_path, language, size, record, options):
    proofs, home = tmp_path / "proofs", tmp_path / "home"
    home.mkdir()
    command = [BIN / "kiosk", "tour", "--out", proofs, "--size", size, "--lang", language, "--record", record]
    environment = clean_environment(starter, HOME=str(home))
    done = subprocess.run(
        command + options.split(), env=environment, cwd=home, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    for game in ("game",) if "--brief" in options else ("game", "upright-?", "table-top-2"):
        (end,) = proofs.glob(f"???-{record}-{game}-end.png")
        picture = pyvips.Image.new_from_file(end)
        assert f"{picture.width}x{picture.height}" == size
        assert picture.deviate() > 20
    assert list(home.iterdir()) == []
