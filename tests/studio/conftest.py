import shutil
from unittest.mock import Mock

import pytest
from argon2 import PasswordHasher

from collection.catalogue.database import URL_VARIABLE
from collection.opening import open_catalogue
from collection.studio import accounts
from collection.studio.app import create_app, fresh_state
from tests.studio.browsing import chromium
from tests.studio.curator import Curator, add_accounts

__all__ = ["chromium"]


@pytest.fixture(scope="module", autouse=True)
def cheap_hashes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(accounts, "_HASHER", PasswordHasher(time_cost=1, memory_cost=8, parallelism=1))
        yield


@pytest.fixture(scope="session")
def postgresql_starter(postgresql, tmp_path_factory):
    """A data folder and a database, to be copied."""
    folder, url = tmp_path_factory.mktemp("starter"), postgresql.new_database()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(URL_VARIABLE, url)
        with open_catalogue(folder):
            return folder, url


@pytest.fixture(params=["sqlite", "postgresql"])
def catalogue(request, copy_starter, tmp_path, monkeypatch):
    """This test's own copy of the starter exhibition, on each database, with a publisher and an editor."""
    folder = tmp_path / "studio"
    if request.param == "postgresql":
        cluster = request.getfixturevalue("postgresql")
        seeded, template = request.getfixturevalue("postgresql_starter")
        shutil.copytree(seeded, folder)
        monkeypatch.setenv(URL_VARIABLE, url := cluster.copy(template))
    else:
        copy_starter(folder)
    with open_catalogue(folder) as opened:
        add_accounts(opened)
        yield opened
    if request.param == "postgresql":
        cluster.drop(url)
    shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture(scope="session")
def routed_app():
    """Working out the routes takes longer than most tests do, and they hold no state."""
    return create_app(Mock())


@pytest.fixture
def app(routed_app, catalogue):
    routed_app.state = fresh_state(catalogue)
    return routed_app


@pytest.fixture
def stranger(app):
    return Curator(app)


@pytest.fixture
def publisher(app):
    return Curator(app).sign_in("publisher")


@pytest.fixture
def editor(app):
    return Curator(app).sign_in("editor")
