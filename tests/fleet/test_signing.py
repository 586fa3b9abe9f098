"""What a kiosk takes and refuses, and how a studio's key outlives restores and losses."""

import json
import shutil
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from typer.testing import CliRunner

from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.cli import app
from collection.errors import CollectionError
from collection.fleet import signing
from collection.fleet.enrolment import Fleet
from collection.fleet.receiving import receive
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.publishing.release_store import numbers, put_back
from collection.publishing.usb_stick import copy_to_stick
from collection.publishing.withdrawing import withdraw
from collection.releases import layout, signatures
from collection.releases.holdings import STICK_FOLDER
from collection.releases.signatures import LostKey, studio_key
from collection.updates.connection import Server
from collection.updates.fetching import fetch_release
from collection.updates.hearing import hear_withdrawals
from collection.updates.offer import BadRelease
from collection.updates.trust import Trust, Untrusted, accept
from tests.catalogue.workshop import catalogue, folder, revise, snapshot
from tests.fleet.gallery import KEY, NEW, OLD, report, shelve, shelve_in_store, shown, static_server

__all__ = ["catalogue", "folder"]
FORGED = OLD | {"records/top/source.json": b"forged"}


@pytest.fixture
def server(tmp_path):
    with static_server(tmp_path / "server") as (address, _):
        yield Server(address, timeout=300)


@pytest.fixture
def keyless(tmp_path):
    """Its starter is signed by a key of its own."""
    signatures.studio_key(tmp_path / "keyless")
    return shelve(tmp_path / "keyless", 1, OLD).parent


@pytest.fixture
def offer(tmp_path):
    """Gives what a kiosk that has the key does with a new stick from a studio, and the stick."""

    def carry(data, key):
        (stick := tmp_path / f"stick-{len(list(tmp_path.glob('stick-*')))}").mkdir()
        copy_to_stick(data, stick)
        return fetch_release(stick / STICK_FOLDER, tmp_path / "door", key=key).outcome, stick / STICK_FOLDER

    return carry


def retitle(catalogue, title):
    revise(catalogue, Record, "top", title=title)
    return publish(catalogue).number


def key_command(data, *options):
    given = {"env": {"KIOSK_DATA": str(data)}, "catch_exceptions": False}
    return CliRunner().invoke(app, ["kiosk", "key", *map(str, options)], **given).stdout.strip()


def change_pointer(data, **changes):
    file = layout.pointer_file(data)
    file.write_text(json.dumps(json.loads(file.read_bytes()) | changes))


@pytest.mark.parametrize("by_stick", [True, False])
@pytest.mark.parametrize("forgery", ["not signed", "altered since", "another studio's key"])
def test_a_forgery_with_fresh_hashes_is_refused_and_shuts_out_nothing(
    kiosk, server, tmp_path, by_stick, forgery
):
    data, before = tmp_path / "server", snapshot(kiosk)
    source = data / "releases" if by_stick else server
    seal = json.loads((shelve(tmp_path / "true", 2, NEW) / "current.json").read_bytes())
    studio_key(data)
    late = {"published": "2099-01-01T00:00:00+00:00", "turn": (2**52, 0)}
    shelve_in_store(data, 9999, FORGED, signed=forgery == "another studio's key", **late)
    if forgery == "altered since":
        change_pointer(data, **{each: seal[each] for each in ("era", "serial", "key", "signature")})
    with pytest.raises(Untrusted, match=forgery):
        fetch_release(source, kiosk)
    assert snapshot(kiosk) == before
    assert (fetch_release(tmp_path / "true/releases", kiosk).outcome, shown(kiosk)) == ("switched", NEW)


def test_a_true_release_displaces_a_forgery_that_was_taken_before_the_upgrade(keyless, server, tmp_path):
    shelve(tmp_path / "server", 9999, FORGED, signed=False, published="2099-01-01T00:00:00+00:00")
    fetch_release(server, keyless)
    change_pointer(keyless, carried=True)
    shelve(tmp_path / "server", 2, OLD, signed=False)
    assert fetch_release(server, keyless).outcome == "older"
    assert fetch_release(shelve(tmp_path / "stick", 2, NEW), keyless, key=KEY).outcome == "switched"


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"era": 99}, Untrusted),
        ({"serial": 99}, Untrusted),
        ({"key": "x"}, BadRelease),
        ({"era": -1}, BadRelease),
    ],
)
def test_no_part_of_a_seal_can_be_changed(kiosk, tmp_path, change, refusal):
    change_pointer(shelve(tmp_path / "stick", 2, NEW).parent, **change)
    with pytest.raises(refusal):
        fetch_release(tmp_path / "stick/releases", kiosk)


def test_a_kiosk_with_no_key_takes_no_stick_not_even_one_signed_by_its_own(keyless, tmp_path):
    twin = shelve(shutil.copytree(keyless, tmp_path / "twin"), 2, FORGED, day=9)
    for stick, key in ((twin, studio_key(keyless)), (shelve(tmp_path / "stick", 2, NEW), KEY)):
        with pytest.raises(Untrusted, match="no studio's key yet") as refusal:
            fetch_release(stick, keyless)
        assert (refusal.value.acceptable, shown(keyless), Trust(keyless).key) == (key, OLD, "")
    accept(keyless, KEY)
    assert fetch_release(stick, keyless).outcome == "switched"


@pytest.mark.parametrize("damage", [None, b"{"])
def test_it_keeps_the_first_key_that_its_server_offers(keyless, server, tmp_path, damage):
    data = tmp_path / "server"
    shelve_in_store(data, 2, FORGED, signed=False)
    with pytest.raises(Untrusted, match="not signed"):  # format 2 always is
        fetch_release(server, keyless)
    shelve(data, 2, NEW)
    fetch_release(server, keyless)
    if damage:
        (keyless / signatures.TRUSTED).write_bytes(damage)
    signatures.keep_key(data, signatures.new_key())
    for is_signed in (False, True):
        shelve(data, 3, FORGED, day=9, signed=is_signed)
        with pytest.raises(Untrusted):
            fetch_release(server, keyless)
    assert (Trust(keyless).key, shown(keyless)) == (KEY, NEW)


def test_a_key_in_the_settings_is_the_only_one(kiosk, server, tmp_path):
    shelve(tmp_path / "server", 2, NEW)
    with pytest.raises(Untrusted, match="in the kiosk's settings") as refusal:
        fetch_release(server, kiosk, key=studio_key(tmp_path / "other"))
    assert (refusal.value.acceptable, "staff menu" in str(refusal.value)) == ("", False)


@pytest.mark.parametrize(
    "spoilt", [None, "releases/current.json", "releases/3/media/a.svg", signatures.TRUSTED]
)
def test_a_server_cannot_replay_an_earlier_release_even_to_a_damaged_kiosk(kiosk, server, tmp_path, spoilt):
    shelve(tmp_path / "server", 2, FORGED, day=2)
    fetch_release(stick := shelve(tmp_path / "stick", 3, NEW, day=3), kiosk)
    if spoilt:
        (kiosk / spoilt).write_text("{")
    if spoilt == "releases/current.json":
        with pytest.raises(Untrusted, match="has had a later one"):
            fetch_release(server, kiosk, mend=True)
    else:
        assert fetch_release(server, kiosk, mend=True).outcome == "older"
    fetch_release(stick, kiosk, mend=True)
    assert shown(kiosk) == NEW


def test_an_earlier_release_returns_when_it_is_put_back_or_restored(catalogue, offer, tmp_path):
    data, key, door = catalogue.folder, studio_key(catalogue.folder), tmp_path / "door"
    (backup, _), first, (_, oldest) = back_up(catalogue), shown(data), offer(data, key)
    for go_back in (lambda: put_back(data, 1, author="ada"), lambda: restore(backup, data)):
        retitle(catalogue, f"Top {len(numbers(data))}")
        _, later = offer(data, key)
        assert fetch_release(oldest, door).outcome == "older"
        go_back()
        assert (offer(data, key)[0], fetch_release(later, door).outcome) == ("switched", "older")
        assert shown(door) == first


def test_a_backup_holds_the_key_and_it_outranks_a_new_computer_s_whatever_its_clock(
    catalogue, folder, offer, tmp_path, monkeypatch
):
    key, (backup, warnings) = studio_key(catalogue.folder), back_up(catalogue)
    retitle(catalogue, "Lost with the computer")
    _, stick = offer(catalogue.folder, key)
    monkeypatch.setattr(signing, "time", SimpleNamespace(time=lambda: 0))
    with open_catalogue(new := tmp_path / "new", starter=folder):
        assert studio_key(new) != key
    restore(backup, new)
    assert (studio_key(new), offer(new, key)[0], warnings) == (key, "switched", [])
    assert [each.stat().st_mode & 0o777 for each in (backup, new / signatures.PRIVATE_KEY)] == [0o600] * 2
    secret = (new / signatures.PRIVATE_KEY).read_bytes().splitlines()[1]
    assert secret not in b"".join((snapshot(stick) | snapshot(new / "releases")).values())


def test_a_studio_whose_disk_was_rolled_back_hears_how_far_its_kiosks_have_got(catalogue, offer, tmp_path):
    data, key = catalogue.folder, studio_key(catalogue.folder)
    restore(back_up(catalogue)[0], tmp_path / "rehearsal")
    offer(tmp_path / "rehearsal", key)
    retitle(catalogue, "Passed over")
    id, seal = Fleet(catalogue).enrol("Door")[0], Trust(tmp_path / "door").latest
    receive(catalogue, id, report(seal=seal.model_copy(update={"era": seal.era + 1})))  # not signed so
    retitle(catalogue, "Passed over too")
    receive(catalogue, id, report(seal=seal))
    assert offer(data, key)[0] == "older"  # until a curator acts
    retitle(catalogue, "Taken")
    assert offer(data, key)[0] == "switched"


@pytest.mark.parametrize("loss", ["file", "folder", "damage"])
def test_a_lost_key_stops_publishing_until_it_is_taken_from_a_backup(catalogue, offer, tmp_path, loss):
    data, key, (backup, _) = catalogue.folder, studio_key(catalogue.folder), back_up(catalogue)
    offer(data, key)
    file = data / signatures.PRIVATE_KEY
    {
        "file": file.unlink,
        "folder": lambda: shutil.rmtree(file.parent),
        "damage": lambda: file.write_text("x"),
    }[loss]()
    for stopped in (lambda: retitle(catalogue, "Kept as a draft"), lambda: Fleet(catalogue).enrol("Door")):
        with pytest.raises(LostKey, match="--from BACKUP"):
            stopped()
    without, [warning] = back_up(catalogue)
    assert (numbers(data), Fleet(catalogue).kiosks(), "key is lost" in warning) == ([1], [], True)
    assert signatures.PRIVATE_KEY not in ZipFile(without).namelist()
    for wrong, complaint in ((without, "holds no signing key"), (layout.pointer_file(data), "not a backup")):
        with pytest.raises(CollectionError, match=complaint):
            key_command(data, "--from", wrong)
    assert (key_command(data, "--from", backup), publish(catalogue).number) == (key, 2)
    assert offer(data, key)[0] == "switched"


def test_with_no_backup_a_new_key_is_the_way_on_and_no_restore_undoes_it(catalogue, offer, tmp_path):
    data, old, (backup, _) = catalogue.folder, studio_key(catalogue.folder), back_up(catalogue)
    _, stale = offer(data, old)
    revise(catalogue, Record, "hoop", title="Hoop")
    withdraw(catalogue, "hoop", author="ada")
    shutil.rmtree(data / signatures.FOLDER)
    new = key_command(data, "--new")
    with pytest.raises(Untrusted, match="another studio's key"):
        offer(data, "")
    accept(tmp_path / "door", new)
    assert (offer(data, "")[0], hear_withdrawals(data / "releases", tmp_path / "door")) == ("unchanged", True)
    retitle(catalogue, "Under the new key")
    assert offer(data, "")[0] == "switched"
    with pytest.raises(Untrusted, match="another studio's key"):
        fetch_release(stale, tmp_path / "door")
    restore(backup, data)
    assert (key_command(data), offer(data, "")[0]) == (new, "switched")
