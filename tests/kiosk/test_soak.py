import gc
import logging

import pytest

from collection.model.blocks import BLOCKS
from kiosk.tables.table import Table
from kiosk.tour import players
from kiosk.visit.idle import Idle
from kiosk.visit.screen import Screen
from kiosk.visit.state import Visit
from tests.games.packs import ONE_OF_EACH_FAMILY
from tests.kiosk import soaking
from tests.kiosk.guest import PUNCH, RABBIT, play_until
from tests.kiosk.soak_museum import publish_museum
from tests.kiosk.soaking import DeadEnd, Soak
from tests.kiosk.toy_museum import LANGUAGES


@pytest.fixture(scope="module")
def museum(copy_starter, tmp_path_factory):
    publish_museum(data := copy_starter(tmp_path_factory.mktemp("soak") / "data"), toys=2)
    return data


def alive():
    gc.collect()
    return sum(issubclass(type(each), Screen | Visit) for each in gc.get_objects())


def test_visits_to_every_family_and_block_leave_nothing_behind(arrive, museum):
    soak = Soak(arrive(museum), seed=1, party=100)
    of_each_family = {soak.host.exhibit(game).pack.settings.family: game for game in soak.games}
    assert (len(of_each_family), set(soak.blocks)) == (len(ONE_OF_EACH_FAMILY), set(BLOCKS))
    soak.reader("passage")
    before = alive()
    for game in of_each_family.values():
        soak.player(game)
    for kind in soak.blocks:
        soak.reader(kind)
    assert alive() == before


@pytest.mark.slow
def test_careless_visitors_meet_no_fault_or_dead_end(arrive, museum):
    soak = Soak(arrive(museum), seed=1)
    for game in soak.games:
        soak.careless(game, 30)
    soak.player(PUNCH, finishes=True)
    assert set(soak.covered["languages"]) == set(LANGUAGES)
    assert soak.covered["games finished"][PUNCH]
    assert {"upright", "table-top", "table", "home"} <= set(soak.covered["screens"])


def test_a_game_that_takes_no_move_is_a_dead_end(arrive, museum, monkeypatch):
    monkeypatch.setattr(Table, "_play", lambda *_: None)
    monkeypatch.setattr(soaking, "PATIENCE", 3)
    monkeypatch.setattr(players, "_MOST_TRIES", 2)
    with pytest.raises(DeadEnd, match="no touch makes a move"):
        Soak(arrive(museum), seed=1).player(PUNCH)


def test_a_half_made_move_is_no_dead_end(arrive, museum, monkeypatch):
    monkeypatch.setattr(soaking, "PATIENCE", 200)
    soak = Soak(guest := arrive(museum), seed=1)
    table = guest.sit_down(RABBIT)
    play_until(guest, "purse")
    guest.tap(
        table.wording.steps_to(table.match.pace.hint(table.active), table.game.view(table.active))[0].key
    )
    assert table.turn.chosen
    before = table.game.move_number
    soak._play(moves=1)
    assert table.game.move_number > before


def test_a_visit_that_never_ends_is_a_dead_end(arrive, museum, monkeypatch):
    monkeypatch.setattr(Idle, "advance", lambda *_: None)
    with pytest.raises(DeadEnd, match="left alone"):
        Soak(arrive(museum), seed=1).player(PUNCH)


def test_a_logged_warning_fails_the_soak(arrive, museum, monkeypatch, caplog):
    log, refresh = logging.getLogger("kiosk.tables"), Table.refresh
    monkeypatch.setattr(Table, "refresh", lambda table: (log.warning("Out of step"), refresh(table)))
    guest = arrive(museum)
    with pytest.raises(AssertionError, match="Out of step"):
        Soak(guest, seed=1).player(PUNCH)
    caplog.clear()
