"""Every game, from the Play button to the end screen, by touch."""

from itertools import chain

import pytest

from kiosk.tour.players import play_to_the_end
from tests.kiosk.guest import JAQUES, PUNCH, RABBIT, SNAP, WOODLAND, plain

UPRIGHT = [(PUNCH, "PC"), (PUNCH, "PPPPPPPP"), (RABBIT, "PC"), (RABBIT, "PPCPPPCP")]
UPRIGHT += [(WOODLAND, "PCPCPP"), (JAQUES, "CPC"), (SNAP, "PC"), (SNAP, "PPCP")]
TABLE_TOP = [(PUNCH, "PP"), (PUNCH, "CPCCPCCP"), (RABBIT, "PPPPPPPP")]
TABLE_TOP += [(WOODLAND, "PCP"), (JAQUES, "PPP"), (SNAP, "PPPP")]


@pytest.mark.parametrize(
    ("record", "seats", "table_top"),
    [(*seating, False) for seating in UPRIGHT] + [(*seating, True) for seating in TABLE_TOP],
)
@pytest.mark.sampled(
    "punch-and-judy", "little-grey-rabbit-PC-", "woodland-happy-families-PCP-", "woodland-snap-PC-"
)
def test_a_game_is_played_to_its_end(arrive, record, seats, table_top):
    guest = arrive(table_top=table_top)
    choices = ["level:sharp"] if "C" in seats and record != RABBIT else []
    table = guest.sit_down(record, seats, *choices, *(["way:whole"] if record == JAQUES else []))
    faults = {}
    with guest.watching(False):
        play_to_the_end(guest, lambda moment: moment in faults or faults.update({moment: guest.faults()}))
    assert guest.at == "end"
    assert [*chain(*faults.values()), *guest.faults()] == []
    assert table.game.players == len(seats)
    if len(table.game.winners) > 1:
        assert "A shared win!" in guest.reads()
    else:
        name = plain(table.name_of(table.game.winners[0]))
        assert ("You win!" if name == "You" else f"{name} wins!") in guest.reads()
    assert table.record.keepsake in guest.reads()


@pytest.mark.slow
@pytest.mark.parametrize("record", [PUNCH, WOODLAND, SNAP])
def test_computers_alone_finish_a_game(guest, record):
    guest.sit_down(record, "CCC", "level:sharp")
    guest.wait_until(lambda: guest.at == "end")
    assert guest.visit.matches[record].is_over


@pytest.mark.slow
def test_a_game_for_points_runs_over_several_hands(guest):
    table = guest.sit_down(PUNCH, "PP", "way:points-10")
    play_to_the_end(guest, lambda _: None)
    view = table.game.view(None)
    assert view.hand_number > 1
    assert max(view.scores) >= 10


def test_play_again_keeps_the_seats_and_deals_afresh(guest):
    first = guest.sit_down(PUNCH, "PCCP")
    play_to_the_end(guest, lambda _: None)
    guest.tap("again")
    assert guest.table.match.plan == first.match.plan
    assert guest.table.game.opening != first.game.opening
    guest.tap("back")
    assert guest.at == "object"
