import logging
import re
import shutil
import zlib
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def window():
    from kiosk.devices.display import open_window

    return open_window((1920, 1080), fullscreen=False)


@pytest.fixture(scope="session")
def starter(copy_starter, tmp_path_factory):
    return copy_starter(tmp_path_factory.mktemp("starter"))


@pytest.fixture
def data(starter, tmp_path):
    """A data folder that the test may change."""
    return shutil.copytree(starter, tmp_path / "data")


@pytest.fixture(scope="session")
def textures(window):
    """One store for all the tests, which would otherwise spend most of their time drawing the same cards."""
    from kiosk.render.textures import Textures

    shared = Textures(budget=2_400_000_000, most_entries=20_000)
    close, shared.close = shared.close, lambda: None
    yield shared
    close()


@pytest.fixture(scope="session", autouse=True)
def scenery_drawn_once():
    """The kiosk lets go of backdrops and boards to save memory, and each takes long to draw again."""
    from kiosk.render import board, scenery
    from kiosk.render.textures import Job

    draw, drawn = Job.__call__, {}

    def contents(path):
        file = Path(path[1])
        return f"{file.name} {zlib.crc32(file.read_bytes())}" if file.is_file() else path[0]

    def draw_once(job):
        if job.make not in (scenery.backdrop, board.part):
            return draw(job)
        key = re.sub(r"PosixPath\('(.*?)'\)", contents, repr(job))
        if key not in drawn:
            drawn[key] = draw(job)
        return drawn[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Job, "__call__", draw_once)
        yield


@pytest.fixture
def arrive(window, starter, textures, caplog):
    """Opens a kiosk and gives its visitor. The test fails if the kiosk logs anything."""
    from collection.releases.reader import current_release
    from kiosk.app import Kiosk
    from tests.kiosk.guest import Guest

    opened = []

    def open_kiosk(data=starter, language="en", table_top=False, afresh=False, **settings):
        kiosk = Kiosk(window, current_release(data), language, table_top=table_top, **settings)
        kiosk.host.rng.seed(1)
        if not afresh:
            kiosk.host.textures = textures
        opened.append(kiosk)
        return Guest(kiosk)

    yield open_kiosk
    for kiosk in opened:
        kiosk.close()
    logged = [record for record in caplog.get_records("call") if record.name.startswith("kiosk")]
    assert [caplog.handler.format(record) for record in logged if record.levelno >= logging.WARNING] == []


@pytest.fixture
def guest(arrive):
    return arrive()
