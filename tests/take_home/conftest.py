import pytest

from collection.opening import open_catalogue
from tests.catalogue.workshop import catalogue, folder, write
from tests.studio.browsing import chromium
from tests.take_home.museum import FILES

__all__ = ["catalogue", "chromium", "folder"]


@pytest.fixture(scope="session")
def museum(tmp_path_factory):
    """Its data folder, whose release no test changes."""
    root = tmp_path_factory.mktemp("museum")
    with open_catalogue(root / "data", starter=write(root / "files", FILES)) as opened:
        return opened.folder
