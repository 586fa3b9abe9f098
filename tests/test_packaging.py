"""Installed away from the checkout, the kiosk still has its translations and its exhibition."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LOOK = """
import collection, kiosk
from kiosk.operations.launch import launch
shown = launch((1280, 800), "ar", fullscreen=False)
from kiosk.tour.visitor import Visitor
visitor = Visitor(shown)
visitor.tap("start", "object:punch-and-judy")
print(kiosk.__file__, collection.__file__, visitor.control("play").name, sep="\\n")
visitor.tap("play")
visitor.wait_for_turn()
visitor.tap("stack")
print(visitor.table.game.move_number)
"""


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    return next(folder.glob("*.whl"))


def git_url(folder):
    """A repository of the files as they stand, so that work not yet committed is tested too."""
    shutil.copytree(ROOT, folder, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests", "proofs"))
    git = ["git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    for step in (["init"], ["add", "."], ["commit", "-m", "All of it"]):
        run(*git, *step)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
@pytest.mark.slow
def test_an_installed_kiosk_runs(tmp_path, source):
    venv = tmp_path / "venv"
    run(sys.executable, "-m", "venv", "--without-pip", venv)
    # A path in a .pth file lends the dependencies, but not the checkout, which a .pth file there names.
    packages = next(venv.glob("lib/*/site-packages"))
    (packages / "dependencies.pth").write_text(str(Path(pytest.__file__).parents[1]))
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    run(venv / "bin/python", "-m", "pip", "install", *options, source(tmp_path / "source"))

    environment = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "KIOSK_DATA": str(tmp_path / "data")}
    environment |= {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    assert "tour" in run(venv / "bin/kiosk", "--help", cwd=tmp_path, env=environment).stdout
    done = run(venv / "bin/python", "-c", LOOK, cwd=tmp_path, env=environment)
    kiosk, collection, play, moves = done.stdout.splitlines()
    assert Path(kiosk).is_relative_to(venv)
    assert Path(collection).is_relative_to(venv)
    assert (play, moves, done.stderr) == ("أنا وحدي", "1", "")
    assert (
        "B.259:1-1996"
        in run(venv / "bin/collection", "export", "--format", "json", cwd=tmp_path, env=environment).stdout
    )
