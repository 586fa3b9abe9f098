"""What start-up loads. import-linter holds the layers."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCREEN = ("kivy", "kiosk")
DATABASE = ("sqlite3", "sqlalchemy", "sqlmodel", "alembic", "collection.catalogue")
SERVER = ("fastapi", "starlette", "uvicorn", "jinja2", "collection.studio")
WEB = (*SERVER, "httpx", "httpx2", "requests")


def loaded_by(*modules):
    program = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert set(modules) <= set(loaded)
    return loaded


def among(names, packages):
    return [name for name in names if f"{name}.".startswith(tuple(f"{each}." for each in packages))]


@pytest.mark.parametrize(
    "module",
    [
        "collection.releases.reader",
        "collection.releases.holdings",
        "collection.games.families",
        "collection.content_notes",
    ],
)
def test_what_the_kiosk_starts_with_brings_in_nothing_heavy(module):
    assert among(loaded_by(module), (*SCREEN, *DATABASE, *WEB, "babel", "pyvips")) == []


def test_fetching_and_reporting_bring_in_no_database_or_server():
    loaded = loaded_by("collection.updates.fetching", "collection.updates.reporting")
    assert among(loaded, (*SCREEN, *DATABASE, *SERVER)) == []


def test_a_kiosk_loads_cryptography_only_for_a_signature_that_is_new_to_it():
    loaded = loaded_by("kiosk.operations.launch", "collection.updates.fetching", "collection.updates.hearing")
    assert among(loaded, ("cryptography",)) == []


def test_the_studio_starts_without_opencv():
    assert among(loaded_by("collection.studio.app", "collection.card_photos.photographs"), ("cv2",)) == []
