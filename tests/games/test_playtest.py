"""The playtest's figures, on packs whose answers can be worked out by hand."""

import re

import pytest

from collection.errors import CollectionError
from collection.games.playtest import playtest
from tests.games.packs import COUNTERS, FAMILIES, OLD_MAID, RUMMY, SNAP, families, made, race


def snap(turns):
    return made("snap", {card.id: {"copies": 4} for card in SNAP.cards}, turns=turns)


def test_a_game_of_one_card_takes_the_deal_and_a_turn_and_is_drawn():
    report = playtest(snap(1), games=10, level="sharp")
    assert [trial.players for trial in report.trials] == [2, 3, 4]
    two = report.trials[0]
    assert (two.minutes, two.slow_minutes) == pytest.approx((6.4 / 60, 6.4 / 60))
    assert (two.games, two.drawn, two.advantages) == (10, 1, (0, 0))
    assert report.seconds == {"deal": 4, "turn_up": 2.4}
    assert "With 2, 3 or 4 players, more than a third of games have no single winner." in report.warnings


def test_a_game_that_the_first_player_always_wins_is_called_unfair():
    report = playtest(made("rummy", {"cat": {"copies": 8}}, deal={2: 3}), games=30)
    assert (report.trials[0].advantages, report.trials[0].drawn) == ((0.5, -0.5), 0)
    assert report.warnings == (
        "With 2 players, the seat that plays first takes 100% of the wins, where 50% would be fair.",
    )


def test_happy_families_for_two_is_called_unfair():
    assert any(
        "With 2 players, the seat that plays first" in w for w in playtest(FAMILIES, games=12).warnings
    )


def test_the_default_snap_lasts_about_two_minutes_and_a_long_one_is_warned_of():
    usual = playtest(SNAP, games=20)
    assert all(1.8 < trial.minutes < 2.6 for trial in usual.trials)
    assert not any("Too long" in warning for warning in usual.warnings)
    assert (
        playtest(snap(300), games=3, level="sharp")
        .warnings[0]
        .startswith("Too long for a gallery with 2, 3 or 4 players")
    )
    assert playtest(SNAP, games=3, limit_minutes=1).warnings[0].startswith("Too long")


def test_the_short_game_is_timed_apart_from_the_whole():
    """A piece moves one square a throw, in 4 seconds, and the short game has time for 39."""
    alone, two = playtest(race(100, {}, dice=[1]), games=2).trials[:2]
    assert (alone.minutes, alone.short_minutes) == pytest.approx((404 / 60, 160 / 60))
    assert (two.advantages, two.drawn) == ((0.5, -0.5), 0)


@pytest.mark.slow
def test_a_pack_that_would_take_hours_is_cut_short():
    report = playtest(families(*[20] * 10), games=6, level="random")
    assert (report.trials[-1].games, report.trials[-1].abandoned) == (1, 1)
    assert any("abandoned after 120 minutes" in warning for warning in report.warnings)


def test_only_as_many_as_a_screen_seats_are_tried():
    assert [trial.players for trial in playtest(COUNTERS, games=1).trials] == list(range(2, 9))
    crowd = playtest(made("rummy", {card: {"copies": 20} for card in "ab"}, deal={9: 3}))
    assert (crowd.trials, crowd.warnings[0][:24]) == ((), "A screen seats at most 8")


def test_an_unplayable_pack_is_refused():
    with pytest.raises(CollectionError, match="The deal is empty"):
        playtest(made("rummy", {"cat": {"copies": 8}}, deal={}))


def test_the_command_prints_each_table_size_and_says_that_it_estimates(command):
    status, out, err = command("playtest", RUMMY.id, "--games", 5, "--minutes", 0.1)
    assert (status, re.findall(r"^ +(\d) +5 ", out, re.MULTILINE)) == (0, list("2345678"))
    assert "an estimate" in out
    assert "draw 2.5" in " ".join(out.split())
    assert "Warning: Too long for a gallery" in err


@pytest.mark.parametrize(
    ("option", "words"),
    [("--games=0", "1 or more"), ("--level=clever", "Choose from"), ("--minutes=0", "no time to play")],
)
def test_a_bad_request_is_explained(command, option, words):
    status, out, err = command("playtest", RUMMY.id, option)
    assert (status, out) == (1, "")
    assert words in err


def test_a_game_that_finds_one_loser_is_not_drawn():
    report = playtest(OLD_MAID, games=4)
    assert {trial.players: trial.drawn for trial in report.trials} == dict.fromkeys(range(2, 7), 0)
    assert not any("single winner" in warning for warning in report.warnings)
