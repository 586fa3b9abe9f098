import atexit
import gc
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from collection import disk
from kiosk.devices import environment
from tests.databases import database, postgresql

__all__ = ["database", "postgresql"]

os.environ.pop("KIOSK_DATABASE_URL", None)  # tests must never touch a real catalogue

# Kivy reads these as it is imported, which is as soon as any test module is.
# Without them it logs all that pyvips does, and two threads that draw can deadlock.
_caches = Path(tempfile.mkdtemp(prefix="kiosk-tests-"))
atexit.register(shutil.rmtree, _caches, ignore_errors=True)
environment.go_offscreen()
environment.prepare(_caches, frugal=False)


def pytest_addoption(parser):
    parser.addoption(
        "--all", action="store_true", help="also the slow tests and cases that CI has no time for"
    )


def is_in_sample(item):
    def names_it(mark):
        return not mark.args or any(id in item.name for id in mark.args)

    return all(map(names_it, item.iter_markers("sampled"))) and not any(
        map(names_it, item.iter_markers("slow"))
    )


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[item for item in items if not is_in_sample(item)])
        items[:] = filter(is_in_sample, items)


def pytest_collection_finish():
    """Every module is loaded by now, and each collection would walk through them all."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def copy_starter(tmp_path_factory):
    """Fills a data folder with the starter exhibition, on SQLite. It is seeded once, for all the workers."""
    from collection.opening import open_catalogue

    root = tmp_path_factory.getbasetemp()
    root = root.parent if "PYTEST_XDIST_WORKER" in os.environ else root
    with disk.locked(root), open_catalogue(seeded := root / "seeded-starter"):
        pass

    def copy(folder):
        with disk.locked(root):  # or it might meet the log of another worker that is opening it
            return shutil.copytree(seeded, folder, dirs_exist_ok=True)

    return copy
