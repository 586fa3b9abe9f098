"""Withdrawing a record or a file: what goes, what stays, and what cannot bring it back."""

import json
from io import BytesIO

import pytest
from pypdf import PdfReader

from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.catalogue import withdrawals
from collection.content_notes import cover_over
from collection.errors import CollectionError
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing import checks, format_1, sign_off
from collection.publishing.publish import plan, publish
from collection.publishing.release_store import opened, put_back
from collection.publishing.usb_stick import copy_to_stick
from collection.publishing.withdrawing import withdraw
from collection.releases import holdings, layout, signatures, withdrawn
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from collection.updates.fetching import fetch_release
from collection.updates.hearing import hear_withdrawals
from tests.catalogue.workshop import SVG, revise
from tests.commands import run_here
from tests.fleet.gallery import shown
from tests.releases.test_choosing import COVERED, SECRET

OTHERS = [f"r{n}" for n in range(13)]  # enough for an index


@pytest.fixture
def museum(catalogue, monkeypatch):
    monkeypatch.setattr(checks, "missing_glyphs", lambda *_: ())
    revise(catalogue, Record, "talk", title="Quokka talks", number="I.7", place="Quokkaland")
    for id in OTHERS:
        revise(catalogue, Record, id, title=id, place="Wales")
    revise(catalogue, Record, "r0", related=[{"id": "kin", "record": "talk", "text": "Told by Quokka"}])
    revise(catalogue, Exhibition, "toys", records=["top", "talk", *OTHERS])
    publish(catalogue)
    return catalogue


def published(data):
    return b"".join(shown(data).values()).decode().casefold()


def listed(release):
    return ExhibitionView(release).exhibition("en").records


@pytest.mark.sampled("sqlite")
def test_it_publishes_nothing_else_and_no_publish_put_back_or_restore_undoes_it(database, museum):
    data, before = museum.folder, current_release(museum.folder)
    backup, _ = back_up(museum)
    revise(museum, Record, "r1", title="Do not publish")
    sign_off.hold(museum, (Record, "r1"), "Not yet", author="ada")
    revise(museum, Record, "r2", title="A draft")
    assert "quokka" in published(data)
    assert withdraw(museum, "talk", author="ada") == withdraw(museum, "talk", author="bob")
    assert [e for e in ("quokka", "do not publish", "a draft") if e in published(data)] == []
    assert listed(before) == listed(current_release(data)) == ("top", *OTHERS)
    assert [each.id for each in plan(museum).changes] == ["r2"]

    revise(museum, Record, "talk", title="Quokka again")
    publish(museum)
    assert [e for e in ("quokka", "do not publish", "a draft") if e in published(data)] == ["a draft"]
    put_back(data, before.number, author="ada")
    assert [e for e in ("quokka", "a draft") if e in published(data)] == []
    assert restore(backup, data).release == current_release(data).number
    assert "quokka" not in published(data)
    publish(museum)
    assert "quokka" not in published(data)


@pytest.mark.slow
def test_a_backup_takes_withdrawals_to_a_new_studio(museum, tmp_path):
    withdraw(museum, "talk", author="ada")
    restore(back_up(museum)[0], tmp_path / "new")
    with open_catalogue(tmp_path / "new") as new:
        put_back(new.folder, 2, author="ada")
        publish(new)
    assert "quokka" not in published(new.folder)


@pytest.mark.slow
def test_a_file_goes_from_everywhere_and_its_card_still_plays(museum):
    data, scan = museum.folder, museum.media.take(BytesIO(f"{SVG}<!-- scan -->".encode()))
    cards = [{"id": f"c{n}", "name": f"Card {n}", "copies": 4, "picture": scan} for n in range(6)]
    revise(museum, Pack, "animals", cards=cards)
    revise(museum, Record, "r3", images=[{"id": "face", "file": scan, "alt": "A wombat"}])
    revise(museum, Exhibition, "toys", logo=scan)
    publish(museum)
    view = ExhibitionView(current_release(data))
    assert view.media(scan)
    refusal = run_here(data, "withdraw", "r3", "--file", "back")
    assert (refusal.returncode, "Choose from: images.face.file." in refusal.stderr) == (1, True)
    assert run_here(data, "withdraw", "r3", "--file", "face").returncode == 0
    later = view.on(view._permissions.day)
    assert (later.media(scan), later.record("r3", "en").images, later.exhibition("en").logo) == (None, (), "")
    for _ in range(2):
        assert [each for each in (scan, "wombat") if each in published(data)] == []
        assert len(ExhibitionView(current_release(data)).pack_in_play("top", "en").cards) == 6
        told = [each.code.name for each in publish(museum).warnings]
        revise(museum, Record, "r3", summary="Edited")
    assert "withdrawn-file" in told


def test_what_its_note_covered_elsewhere_is_withheld(museum):
    data = museum.folder
    revise(museum, Record, "talk", **COVERED)
    revise(museum, Record, "r4", description=SECRET)
    publish(museum)
    before = current_release(data)
    entry = withdraw(museum, "talk", author="ada")
    for release in (before, current_release(data)):
        view = ExhibitionView(release)
        [(cover, note)] = view.notes("r4", "en").items()
        assert (note.title, note.can_be_lifted) == ("Not shown", False)
        assert cover_over(view.lifting([cover]).record("r4", "en").description[0].text)
    revise(museum, Exhibition, "toys", records=OTHERS)
    for title in ("One", "Two"):  # in full, and then from the last release
        revise(museum, Record, "r4", title=title)
        publish(museum)
        assert "cruel rhyme" not in published(data)
    withdrawals.write(data, entry.model_copy(update={"covers": {}}))
    publish(museum)
    assert "cruel rhyme" in published(data)


@pytest.mark.slow
def test_the_next_command_finishes_one_that_was_killed(museum):
    withdrawals.write(museum.folder, withdrawals.Entry(author="ada", record="talk"))
    with open_catalogue(museum.folder):
        assert "quokka" not in published(museum.folder)
    assert (museum.folder / "releases" / withdrawn.OFFERED).exists()


def test_an_old_stick_brings_nothing_back_and_a_forged_one_takes_nothing_down(museum, tmp_path):
    data, kiosk, key = museum.folder, tmp_path / "kiosk", signatures.studio_key(museum.folder)
    old, new = (tmp_path / name / holdings.STICK_FOLDER for name in ("old", "new"))
    old.mkdir(parents=True), new.mkdir(parents=True)
    copy_to_stick(data, old.parent)
    withdraw(museum, "talk", author="ada")
    copy_to_stick(data, new.parent)
    assert not hear_withdrawals(new, kiosk)  # it has no key yet

    genuine = json.loads((new / withdrawn.OFFERED).read_bytes())
    forged = genuine["listed"].replace(layout.opaque("talk"), layout.opaque("top"))
    theirs = {"listed": forged, "signature": signatures.sign(tmp_path, withdrawn.PURPOSE, forged.encode())}
    for fields in (genuine | {"listed": forged}, genuine | theirs, {"listed": forged}, []):
        (old / withdrawn.OFFERED).write_text(json.dumps(fields))
        with pytest.raises(CollectionError, match="was refused"):
            hear_withdrawals(old, kiosk, key)
    (old / withdrawn.OFFERED).write_text(json.dumps(theirs | {"key": signatures.studio_key(tmp_path)}))
    assert not (hear_withdrawals(old, kiosk, key))
    assert not (withdrawn.known(kiosk / "releases"))

    assert [hear_withdrawals(new, kiosk, key) for _ in range(2)] == [True, False]
    assert listed(fetch_release(old, kiosk, key=key).release) == ("top", *OTHERS)


@pytest.mark.slow
def test_a_kiosk_that_cannot_write_takes_it_down_all_the_same(museum, tmp_path):
    kiosk, source, key = tmp_path / "kiosk", museum.folder / "releases", signatures.studio_key(museum.folder)
    release = fetch_release(source, kiosk, key=key).release
    withdraw(museum, "talk", author="ada")
    (kiosk / withdrawn.FOLDER).touch()
    with pytest.raises(FileExistsError):
        hear_withdrawals(source, kiosk, key)
    assert "talk" not in listed(release)
    (kiosk / withdrawn.FOLDER).unlink()
    hear_withdrawals(source, kiosk, key)
    assert layout.opaque("talk") in (kiosk / "releases/.withdrawn").read_text()


@pytest.mark.slow
def test_with_its_last_record_withdrawn_an_earlier_kiosk_is_given_a_notice(catalogue):
    data = catalogue.folder
    withdraw(catalogue, "top", author="ada")
    format_1.prepare(data, current_release(data))
    assert sorted(opened(format_1.manifest_file(data, 2).parent).hashes) == [
        "exhibitions/toys/source.json",
        "records/closed/source.json",
    ]
    assert "has closed" in run_here(data, "site", data / "site").stderr


@pytest.mark.slow
def test_the_site_and_print_lack_it(museum, tmp_path):
    data, site = museum.folder, tmp_path / "site"

    def on_the_site():
        assert run_here(data, "site", site).returncode == 0
        return any(b"Quokka" in each.read_bytes() for each in site.rglob("*.html"))

    revise(museum, Record, "talk", pack="animals", **COVERED)
    revise(museum, Record, "r4", description=SECRET)
    publish(museum)
    assert on_the_site()
    assert "Withdrew" in run_here(data, "withdraw", "i.7").stdout
    assert not on_the_site()
    assert not any(b"cruel" in each.read_bytes() for each in site.rglob("*.html"))
    assert run_here(data, "print", "pack", "talk", "--out", tmp_path / "pack.pdf").returncode == 1
    assert run_here(data, "print", "labels", "--out", tmp_path / "labels.pdf").returncode == 0
    words = "".join(page.extract_text() for page in PdfReader(tmp_path / "labels.pdf").pages)
    assert ["Café top" in words, "Quokka" in words] == [True, False]
