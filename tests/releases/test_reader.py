import json
from fnmatch import fnmatch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from collection.errors import CollectionError
from collection.publishing.publish import publish
from collection.releases import layout, reader
from collection.releases.reader import Release, current_release
from tests.catalogue.workshop import RECORD, SVG, po


def everything(data):
    release = current_release(data)
    record = release.record("top", "fr")
    picture = release.media(record.images[0].file).read_text()
    return release.exhibition("fr"), record, release.pack("animals", "fr"), picture


def test_an_empty_folder_has_no_release(tmp_path):
    assert current_release(tmp_path / "absent") is None


def test_a_release_holds_all_that_the_kiosk_needs(catalogue):
    exhibition, record, pack, picture = everything(catalogue.folder)
    assert (exhibition.title, record.title, pack.card("hen").name) == ("Jouets", "Toupie de café", "Poule")
    assert picture == SVG


def test_each_text_falls_back_alone_and_knows_its_language(catalogue, load):
    load(
        {
            "exhibitions/toys.toml": 'title = "Toys"\nrecords = ["top"]\nlanguages = ["fr_CA"]',
            "records/top.toml": 'maker = "Jaques"' + RECORD,
            "translations/fr_CA.po": po({"Café top": "Moine"}),
        }
    )
    publish(catalogue)
    record = current_release(catalogue.folder).record("top", "fr_CA")
    found = [(text, text.language) for text in (record.title, record.date.text, record.maker)]
    assert found == [("Moine", "fr_CA"), ("vers 1930", "fr"), ("Jaques", "en")]


def test_an_unknown_name_is_refused(catalogue):
    release = current_release(catalogue.folder)
    with pytest.raises(CollectionError, match='no record "hoop"'):
        release.record("hoop", "en")
    with pytest.raises(CollectionError, match="no picture"):
        release.media("../../../catalogue.sqlite")


@pytest.mark.parametrize(
    "pattern", ["manifest.json", "list", "records/top/source.json", "packs/*/fr.json", "media/*"]
)
@pytest.mark.parametrize("spoil", [lambda file: file.unlink(), lambda file: file.write_text("{}")])
def test_damage_is_found_and_publishing_mends_it(catalogue, pattern, spoil):
    whole = everything(catalogue.folder)
    release = current_release(catalogue.folder)
    files = {path: release.file(path) for path in release.hashes}
    files |= {"manifest.json": release.folder / "manifest.json"}
    files |= {"list": release.store.path(layout.list_name(release.hashes.parts[0]))}
    [file] = (file for path, file in files.items() if fnmatch(path, pattern))
    spoil(file)
    with pytest.raises(CollectionError, match="damaged"):
        everything(catalogue.folder)
    with pytest.raises(CollectionError, match="damaged"):
        current_release(catalogue.folder).verify()
    publish(catalogue)
    assert everything(catalogue.folder) == whole


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"format": layout.FORMAT + 1}, "Upgrade the program"),
        ({"files": {"../outside": ""}}, "not a path inside"),
        ({"files": {"/outside": ""}}, "not a path inside"),
    ],
)
def test_a_manifest_is_checked_even_when_its_hash_is_right(tmp_path, change, complaint):
    content = json.dumps({"format": 1, "number": 1, "exhibitions": ["toys"], "files": {}} | change).encode()
    (tmp_path / "manifest.json").write_bytes(content)
    with pytest.raises(CollectionError, match=complaint):
        Release(tmp_path, layout.digest(content))


VALUES = st.none() | st.integers() | st.floats() | st.text(max_size=3) | st.lists(st.integers(), max_size=1)
POINTERS = st.fixed_dictionaries(
    {}, optional=dict.fromkeys(["format", "number", "manifest"], st.just(1) | VALUES)
)


@settings(
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],  # each example rewrites the one file
)
@given(content=st.binary(max_size=20) | (POINTERS | VALUES).map(lambda value: json.dumps(value).encode()))
def test_any_false_pointer_is_refused_in_words(catalogue, content):
    layout.pointer_file(catalogue.folder).write_bytes(content)
    with pytest.raises(CollectionError):
        current_release(catalogue.folder)


def test_a_large_file_that_has_passed_is_not_hashed_again_until_it_is_verified(catalogue, monkeypatch):
    monkeypatch.setattr(reader, "_SLOW_TO_HASH", 1)
    publish(catalogue, author="curator")
    current_release(catalogue.folder).verify()
    release = current_release(catalogue.folder)
    name = release.record("top", "en").images[0].file
    with monkeypatch.context() as spared:
        spared.delattr(layout, "file_digest")
        file = release.media(name)
    file.unlink()
    file.write_text("spoiled")
    for check in (release.verify, lambda: current_release(catalogue.folder).media(name)):
        with pytest.raises(CollectionError, match="damaged"):
            check()
