import pytest
from sqlalchemy import delete

from collection.catalogue.database import URL_VARIABLE
from collection.catalogue.tables import AnswerTotalRow, BatchRow, KioskRow, UsageDayRow, UsageRow
from collection.fleet.enrolment import Fleet
from collection.opening import open_catalogue
from collection.releases.signatures import keep_key
from collection.updates import trust
from collection.updates.connection import Server
from tests.catalogue.workshop import FILES, write
from tests.fleet.gallery import KEY, OLD, PEM, shelve
from tests.studio.browsing import serving
from tests.studio.conftest import cheap_hashes
from tests.studio.curator import Curator, add_accounts

__all__ = ["cheap_hashes"]


@pytest.fixture
def kiosk(tmp_path):
    """A kiosk's data folder, with its own starter as release 1. It trusts `KEY`."""
    trust.accept(tmp_path / "kiosk", KEY)
    return shelve(tmp_path / "kiosk", 1, OLD, day=28, signed=False).parent


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def studio(request, tmp_path_factory):
    """A catalogue with two exhibitions, its app, and its address on loopback."""
    root = tmp_path_factory.mktemp("studio")
    files = FILES | {"exhibitions/games.toml": 'title = "Games"\nrecords = ["top"]\npriority = -1'}
    keep_key(root / "data", PEM)
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "postgresql":
            patch.setenv(URL_VARIABLE, request.getfixturevalue("postgresql").new_database())
        with open_catalogue(root / "data", starter=write(root / "files", files)) as opened:
            patch.undo()
            add_accounts(opened)
            with serving(opened) as (app, address):
                yield opened, app, address


@pytest.fixture
def catalogue(studio):
    """With no kiosks or counts."""
    with studio[0].connection(write=True) as connection:
        for table in (BatchRow, UsageRow, UsageDayRow, AnswerTotalRow, KioskRow):
            connection.execute(delete(table))
    return studio[0]


@pytest.fixture
def enrol(studio, catalogue):
    return lambda name="Door": Server(studio[2], Fleet(catalogue).enrol(name)[1], timeout=300)


@pytest.fixture
def publisher(studio, catalogue):
    return Curator(studio[1]).sign_in("publisher")
