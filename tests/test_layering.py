"""Which packages may import which."""

import ast
import subprocess
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SCREEN = ("kivy", "kiosk")
DATABASE = ("sqlite3", "sqlalchemy", "sqlmodel", "alembic", "collection.catalogue")
SERVER = ("fastapi", "starlette", "uvicorn", "jinja2", "collection.studio")
WEB = (*SERVER, "httpx", "httpx2", "requests")


def imports(file):
    """Every name that a file imports, even inside a function."""
    package = ".".join(file.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


def loaded_by(*modules):
    program = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).split()
    assert set(modules) <= set(loaded)
    return loaded


def among(names, packages):
    return [name for name in names if f"{name}.".startswith(tuple(f"{each}." for each in packages))]


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("collection", SCREEN),
        ("collection/games", (*DATABASE, *WEB, "collection.releases", "collection.commands")),
        ("collection/model", (*DATABASE, *WEB, "collection.releases", "collection.games")),
        ("kiosk", DATABASE),
    ],
)
def test_a_package_imports_nothing_from_above_it(package, forbidden):
    files = list((ROOT / package).rglob("*.py"))
    assert files
    assert {file: found for file in files if (found := among(imports(file), forbidden))} == {}


@pytest.mark.parametrize(
    "module",
    [
        "collection.releases.reader",
        "collection.releases.holdings",
        "collection.games.families",
        "collection.curtain",
    ],
)
def test_what_the_kiosk_starts_with_brings_in_nothing_heavy(module):
    assert among(loaded_by(module), (*SCREEN, *DATABASE, *WEB, "babel", "pyvips")) == []


def test_fetching_and_reporting_bring_in_no_database_or_server():
    loaded = loaded_by("collection.releases.fetching", "collection.fleet.client")
    assert among(loaded, (*SCREEN, *DATABASE, *SERVER)) == []
