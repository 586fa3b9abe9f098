"""After an erasure, no byte of the data folder has the record's words, id or pictures."""

import gzip
import json
import tarfile
from datetime import date
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import pytest
from sqlalchemy import func, select

from collection.backups import daily as daily_backups
from collection.backups import erasing
from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.catalogue.tables import Row, UsageDayRow
from collection.catalogue.validation import Invalid
from collection.fleet.enrolment import Fleet
from collection.fleet.receiving import receive
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation
from collection.opening import open_catalogue
from collection.publishing import checks, format_1, sign_off
from collection.publishing.publish import plan, publish
from collection.publishing.release_store import numbers, put_back
from collection.publishing.withdrawing import withdraw
from collection.releases import holdings
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from collection.updates.protocol import Batch, Count
from tests.bytes_in import found_in
from tests.catalogue.workshop import SVG, revise, write
from tests.commands import run_here
from tests.fleet.gallery import report, shown
from tests.studio.curator import photograph

ID, OTHERS = "quokka-talks", [f"r{n}" for n in range(13)]
FILM, SAID = "Quokka on film", "WEBVTT\n\n00:00.000 --> 00:02.000\nI am Quokka.\n"


def translate(catalogue, kind, id, path, source, text):
    with catalogue.changing("ada") as change:
        entry = Translation(text=text, source=source, status="reviewed")
        change.translate(kind, id, "fr", {path: entry}, base=change.translations(kind, id, "fr").revision)


def counts():
    subjects = {"objects_opened": ID, "games_finished": "quokka-snap", "stories_read": f"{ID}/quokka-life"}
    subjects["answers"] = f"{ID}/a/b"
    when = {"day": date(2026, 3, 2), "hour": 0, "amount": 3}
    return [Batch(counts=[Count(**when, measure=each, subject=subjects[each]) for each in subjects])]


def fill(catalogue, folder):
    """Put the word everywhere that a record can leave it. Gives the stored names of its files."""
    data = catalogue.folder
    sheet = "Object number,Title,Place,Image\nI.9,Quokka aside,Quokkaland,quokka.jpg\n"
    write(folder, {"quokka.csv": sheet, "quokka.jpg": photograph(40) + b"Quokka's camera"})
    assert run_here(data, "import", folder / "quokka.csv").returncode == 0
    old, new, scan = (catalogue.media.take(BytesIO(photograph(n) + b"Quokka's camera")) for n in (9, 90, 200))
    cards = [{"id": f"quokka{n}", "name": f"Quokka {n}", "copies": 4, "picture": scan} for n in range(3)]
    revise(catalogue, Pack, "quokka-snap", settings={"family": "snap"}, cards=cards)
    note = {"id": "quokka-note", "title": "Quokka note", "text": "Of quokkas", "behaviour": "cover"}
    revise(
        catalogue,
        Record,
        ID,
        title="Quokka first",
        number="I.7",
        place="Quokkaland",
        pack="quokka-snap",
        lent_until="2999-01-01",
        extra={"donor": "Mrs Quokka"},
        images=[{"id": "face", "file": old, "alt": "Quokka young", "rights": {"holder": "Quokka estate"}}],
        stories=[{"id": "quokka-life", "title": "Life", "passages": [{"id": "p", "text": "Quokka's life"}]}],
        notes=[note | {"targets": [{"kind": "card", "id": "quokka0"}]}],
        wordings=[{"audience": "young", "of": "title", "text": "Little Quokka"}],
    )
    for id in OTHERS:
        revise(catalogue, Record, id, title=id, place="Wales")
    revise(catalogue, Record, "r0", related=[{"id": "kin", "record": ID, "text": "Told by Quokka"}])
    translate(catalogue, Record, "r0", "related.kin.text", "Told by Quokka", "Dit par Quokka")
    translate(catalogue, Pack, "quokka-snap", "cards.quokka1.name", "Quokka 1", "Le quokka")
    revise(catalogue, Exhibition, "toys", records=["top", *OTHERS], priority=1)
    publish(catalogue)  # which has the mention, and not the record
    revise(catalogue, Exhibition, "toys", records=["top", ID, *OTHERS])
    stricter = [{"record": ID, "note": "quokka-note", "behaviour": "withhold"}]
    revise(
        catalogue,
        Exhibition,
        "school",
        title="School",
        records=[ID, "r1"],
        audience="young",
        stricter=stricter,
    )
    publish(catalogue)
    revise(catalogue, Record, ID, title="Quokka talks", images=[{"id": "face", "file": new}])
    translate(catalogue, Record, ID, "title", "Quokka talks", "Quokka parle")
    revise(catalogue, Record, "r2", title="Do not publish")
    sign_off.hold(catalogue, (Record, "r2"), "Wait for Quokka talks", author="ada")
    sign_off.sign(catalogue, (Record, ID), "ready", "Mrs Quokka agrees", author="ada")
    publish(catalogue)
    format_1.prepare(data, current_release(data))
    catalogue.media.thumbnail(new)
    kiosk, _ = Fleet(catalogue).enrol("Window")
    receive(catalogue, kiosk, report(batches=counts(), screenshot=photograph(), error=f"No {ID}"))
    return old, new, scan


def rows(catalogue):
    with catalogue.connection(write=False) as connection:
        tables = (*Row.metadata.tables, "search")
        return repr([connection.exec_driver_sql(f'SELECT * FROM "{each}"').all() for each in tables]).lower()


@pytest.fixture(autouse=True)
def no_fonts(monkeypatch):
    monkeypatch.setattr(checks, "missing_glyphs", lambda *_: ())


@pytest.mark.slow
def test_the_search_looks_inside_what_is_packed(catalogue, tmp_path):
    write(tmp_path / "packed", {"a": gzip.compress(back_up(catalogue)[0].read_bytes()), "b": "top"})
    assert found_in(tmp_path / "packed", "IT SPINS") == ["a"]


@pytest.mark.sampled("sqlite")
def test_nothing_is_left_and_no_restore_or_import_brings_it_back(database, catalogue, tmp_path):
    data, clean = catalogue.folder, back_up(catalogue)[0]
    files = fill(catalogue, tmp_path / "given")
    markers = "quokka", *(name[:64] for name in files)
    daily, elsewhere = back_up(catalogue)[0], back_up(catalogue, tmp_path / "away.zip")[0]
    places = {each.partition("/")[0] for each in found_in(data, *markers)}
    assert places >= {"backups", "cache", "ledgers", "media", "originals", "releases"}
    refusal = run_here(data, "withdraw", ID, "--erase")
    assert (refusal.returncode, "--yes" in refusal.stderr, ID in catalogue.ids(Record)) == (1, True, True)

    assert run_here(data, "withdraw", "I.9", "--erase", "--yes").returncode == 0
    said = run_here(data, "withdraw", ID, "--erase", "--yes").stdout
    assert [str(each) in said for each in (clean, daily, elsewhere)] == [False, True, True]
    assert " erased it on " in run_here(data, "withdraw", ID, "--erase", "--yes").stdout
    receive(
        catalogue, Fleet(catalogue).named("Window").id, report(batches=counts(), screenshot=photograph())
    )  # it has not yet heard
    back_up(catalogue)
    for _ in range(2):
        assert found_in(data, *markers) == [f"backups/{daily.name}"]
        assert "quokka" not in rows(catalogue)
        assert not (data / "cache/screenshots").exists()
        with catalogue.reading() as drafts:
            assert drafts.connection.scalar(select(func.sum(UsageDayRow.amount))) == 24
        for release in holdings.held(data):
            release.verify()
        restore(elsewhere, data)
    assert run_here(data, "import", tmp_path / "given/quokka.csv").returncode != 0
    with pytest.raises(Invalid, match="was erased"):
        revise(catalogue, Record, ID, title="Again")
    put_back(data, 3, author="ada")
    revise(catalogue, Record, "r3", title="Later")
    publish(catalogue)
    words = b"".join(shown(data).values())
    assert (b"Later" in words, b"Do not publish" in words) == (True, False)
    assert found_in(data, *markers) == [f"backups/{daily.name}"]


@pytest.mark.slow
def test_one_film_goes_with_its_words_and_what_is_shared_stays(catalogue):
    data = catalogue.folder
    film, said = (
        f"{sha256(each.encode()).hexdigest()}.{kind}" for each, kind in ((FILM, "mp4"), (SAID, "vtt"))
    )
    for name, content in ((film, FILM), (said, SAID)):
        write(catalogue.media.path(name).parent, {name: content})
    block = {"id": "film", "kind": "film", "file": film, "transcript": "Quokka speaks"}
    block["subtitles"] = [{"language": "en", "file": said}]
    note = {"id": "n", "title": "Note", "text": "Note", "behaviour": "cover"}
    revise(
        catalogue,
        Record,
        "hoop",
        title="Hoop",
        pack="animals",
        images=catalogue.get(Record, "top").images,
        stories=[{"id": "s", "title": "Story", "passages": [{"id": "p", "text": "It rolls"}, block]}],
        notes=[note | {"targets": [{"kind": "story", "id": "s"}]}],
    )
    translate(catalogue, Record, "hoop", "stories.s.passages.film.transcript", "Quokka speaks", "Quokka dit")
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"])
    publish(catalogue)
    erasing.erase(catalogue, "hoop", film, author="ada")
    assert found_in(data, "quokka") == []
    assert [each.text for each in catalogue.get(Record, "hoop").stories[0].passages] == ["It rolls"]
    assert plan(catalogue).changes == []
    revise(catalogue, Exhibition, "toys", introduction="Bowl the Hoop.")
    said = run_here(data, "withdraw", "hoop", "--erase", "--yes").stdout
    assert 'in their own words, which stay: exhibition "toys"' in said
    assert ['Kept the pack "animals"' in said, 'because the record "top"' in said] == [True, True]
    publish(catalogue)
    view = ExhibitionView(current_release(data))
    assert view.media(view.record("top", "en").images[0].file).exists()
    assert len(view.pack("top", "fr").cards) == 6


@pytest.mark.slow
def test_words_that_a_note_covered_go_with_the_last_record_that_has_them(catalogue):
    rhyme = [{"id": "p", "text": "A quokka rhyme"}]
    note = {
        "id": "n",
        "title": "N",
        "text": "N",
        "behaviour": "cover",
        "targets": [{"kind": "passage", "id": "p"}],
    }
    revise(catalogue, Record, "a", title="A", description=rhyme, notes=[note])
    revise(catalogue, Record, "b", title="B", description=rhyme)
    revise(catalogue, Exhibition, "toys", records=["top", "a", "b"])
    publish(catalogue)
    erasing.erase(catalogue, "a", author="ada")
    publish(catalogue)
    assert b"quokka" not in b"".join(shown(catalogue.folder).values())
    erasing.erase(catalogue, "b", author="ada")
    assert found_in(catalogue.folder, "quokka") == []


@pytest.mark.slow
def test_daily_backups_are_listed_wherever_they_are(catalogue, tmp_path):
    data = catalogue.folder
    revise(catalogue, Record, ID, title="Quokka")
    (disk := tmp_path / "disk").mkdir()
    daily_backups.send_to(data, disk)
    older = daily_backups.back_up(catalogue).file
    entry = erasing.erase(catalogue, ID, author="ada")
    assert list(erasing.older_backups(data, entry)) == [str(older)]
    disk.rename(tmp_path / "unplugged")
    assert list(erasing.older_backups(data, entry)) == [
        f"{older.parent} (it cannot be read from here, so it may)"
    ]
    assert daily_backups.back_up(catalogue).file.is_relative_to(data)
    assert found_in(data, "quokka") == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "step",
    [
        "publishing.release_store.point_at",
        "publishing.ledger.prune_ledgers",
        "backups.erased_rows.rewrite",
        "backups.erasing._empty_caches",
    ],
)
def test_the_next_command_finishes_one_that_was_stopped(catalogue, monkeypatch, step):
    def stop(*_):
        raise KeyboardInterrupt

    picture = catalogue.media.take(BytesIO(SVG.replace("<rect", '<rect id="quokka"').encode()))
    revise(catalogue, Record, ID, title="Quokka", images=[{"id": "face", "file": picture}])
    revise(catalogue, Exhibition, "toys", records=["top", ID])
    publish(catalogue)
    withdraw(catalogue, ID, author="ada")
    with monkeypatch.context() as patch:
        patch.setattr(f"collection.{step}", stop)
        with pytest.raises(KeyboardInterrupt):
            erasing.erase(catalogue, ID, author="ada")
    assert found_in(catalogue.folder, "quokka")
    with open_catalogue(catalogue.folder):
        assert found_in(catalogue.folder, "quokka") == []
    current_release(catalogue.folder).verify()
    assert numbers(catalogue.folder) == [1, 2, 3]


@pytest.mark.slow
def test_an_upgraded_museum_has_an_administrator_and_erases_from_format_1(tmp_path):
    with tarfile.open(Path(__file__).parents[1] / "released/7114d12/data.tar.xz") as archive:
        archive.extractall(tmp_path)
    data = tmp_path / "data"
    assert run_here(data, "user", "list").stdout.count("\tadministrator\t") == 1
    summary = json.loads(shown(data)["records/little-grey-rabbit/source.json"])["summary"]
    said = run_here(data, "withdraw", "little-grey-rabbit", "--erase", "--yes").stdout
    [left] = found_in(data, "little-grey-rabbit", summary)
    assert (left.startswith("backups/before-upgrade"), left in said) == (True, True)
    assert [each.manifest["format"] for each in holdings.held(data) if holdings.is_whole(each)] == [2, 1, 1]
    assert run_here(data, "publish", "--only", "punch-and-judy").returncode == 0
