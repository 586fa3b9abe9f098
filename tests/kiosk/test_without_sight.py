"""Someone who cannot see the screen. They have five keys, and know only what has been spoken."""

import re
from random import Random

import pytest

from kiosk.devices.keypad import Keypad
from tests.kiosk.guest import PUNCH, SNAP
from tests.kiosk.listener import Listener


def rummy(me, said):
    if "Your turn. Take a card" in said:
        me.hand = re.split(r",? and |, ", re.findall(r"In your hand: (.*)\.", said)[-1])
        thrown = re.findall(r"Mr Punch puts a card back: (.*)\.", "\n".join(me.everything))[-1:]
        return me.choose("^Take the discard" if thrown and thrown[0] in me.hand else "^Take from the stack")
    if re.search("[Yy]ou have a set", said):
        return me.choose("^Lay down a set")
    if "You can add a card" in said:
        return me.choose("^Add ")
    if "Choose one card that you do not need" in said:
        hand = re.split(r",? and |, ", re.findall(r"In your hand: (.*)\.", said)[-1])
        me.choose(f"^{min(hand, key=lambda card: (card in ('Punch', 'Judy'), hand.count(card)))}$")
        return me.choose("^Put this card back")
    return None


def counters(me, said):
    if "Which card has the same picture" in said:
        return me.choose("^The same picture$")
    if re.search("Turn up your next card|Do what the card says|Put the card down", said):
        return me.choose(r"^(Turn up a card|Pay |Collect |Give a card|Take a card|Put the card down)")
    return None


def happy_families(me, said, rng=Random(1)):  # noqa: B008
    if "Which family do you want" in said:
        me.choose(rng.choice([f"^{each[0]}$" for each in me.buttons() if re.match(r"\d+ cards?$", each[-1])]))
        me.choose(
            f"^{rng.choice([each[0] for each in me.buttons() if re.match('M(r|iss|aster)', each[0])])}$"
        )
        if "Who do you think has" in "\n".join(me.heard):
            return me.choose(rng.choice([f"^{e[0]}$" for e in me.buttons() if re.match(r"\d+ famil", e[-1])]))
        return me.heard
    return None


def snap(me, said):
    if tops := re.findall(r"On top: (.*)\. Are two the same\?", said):
        cards = re.split(r",? and |, ", tops[-1])
        return me.choose("^Snap!$" if len(set(cards)) < len(cards) else "^No match$")
    if "Turn up your next card" in said:
        return me.choose("^Turn up a card$")
    return None


@pytest.mark.slow("Jaques")
@pytest.mark.parametrize(
    ("title", "answer"),
    [
        ("Punch and Judy", rummy),
        ("Little Grey Rabbit", counters),
        ("Woodland Happy Families", happy_families),
        ("Jaques Happy Families", happy_families),
        ("Woodland Snap", snap),
    ],
)
def test_a_game_is_finished_with_the_keypad_from_what_was_spoken(arrive, title, answer):
    guest = arrive(table_top=answer is rummy)  # even where others would hold a button to look
    me = Listener(guest)
    me.sit_down(title)
    result = me.play(answer)
    ((record, match),) = guest.visit.matches.items()
    assert match.is_over
    assert re.match(r"You win!|.* wins!|A shared win!|Nobody wins", result[0])
    assert any(
        line.startswith(guest.kiosk.host.exhibit(record).pack.characters[0].name) and line.endswith(".")
        for line in me.everything
    )
    assert not re.search("Jim Crow|[Tt]ouch|glow", "\n".join(me.everything))
    if answer is snap:
        assert match.game.winners == (0,)
        assert "Hint" not in me.everything
        assert not any(line.startswith("No match!") for line in me.everything)


def test_the_first_key_starts_speech_and_explains_the_keys(guest):
    guest.key("next")
    heard = guest.hears()
    assert heard[0].startswith("The left and right keys")
    assert heard[3] == "Pick a Card!"
    guest.key("menu")
    assert guest.hears() == ["English", "Language"]
    guest.key("choose", "next", "next", "choose")
    title = guest.kiosk.release.exhibition("fr").title
    assert [line.language for line in guest.ears.heard if line == title] == ["fr"]


def test_the_notes_are_read_before_the_object_and_covers_stay_on(guest):
    me = Listener(guest)
    me.press("choose")
    said = me.choose("^Punch and Judy$")
    assert said[:2] == ["Content notes", "The original pack has a racist character"]
    assert said[-1] == "Just me"
    for tab in ("Stories", "Cards", "Rules", "Details"):
        me.choose(f"^{tab}$")
        while ["Next"] in me.buttons():
            me.choose("^Next$")
    assert "Jim Crow" not in "\n".join(me.everything)
    assert "Touch to" not in "\n".join(me.everything)
    me.choose("^Cards$")
    me.choose("^Covered card$")
    me.choose("^Show what is covered$")
    assert "Jim Crow" in [said[0] for said in me.buttons()]


def test_the_up_key_gives_the_hand_the_table_and_the_last_moves(guest):
    guest.key("choose")
    guest.sit_down(PUNCH)
    guest.tap("stack", "hand:0", "discard")
    guest.wait_for_turn()
    guest.key("next")
    guest.hears()
    guest.key("repeat")
    heard = "\n".join(guest.hears())
    assert all(name in re.search("In your hand: .*", heard)[0] for name in guest.dealt(0))
    assert re.search(r"Mr Punch puts a card back: (.*)\.\n(.|\n)*On top of the discards: \1\.", heard)
    assert re.search(r"Mr Punch: \d cards", heard)


def test_speech_keeps_hands_secret_where_people_share(arrive):
    for table_top in (False, True):
        guest = arrive(table_top=table_top)
        guest.ask_for("need:read-aloud")
        guest.sit_down(PUNCH, "PP")
        if table_top:
            guest.press("hold:0", finger=2)
        guest.hears()
        guest.tap("repeat", "hint")
        heard = "\n".join(guest.hears())
        assert "Player 1: 7 cards" in heard
        assert not any(name in heard for name in guest.dealt(0))


def test_one_switch_plays_a_game_by_scanning(guest):
    def pick(*keys):
        guest.wait_until(
            lambda: (
                guest.at == "end" or (getattr(guest.kiosk.focus.control, "key", "") in keys and not waiting())
            )
        )
        guest.key("switch")

    def waiting():
        return guest.table and guest.table.is_busy

    guest.key("switch")
    pick(f"object:{SNAP}")
    pick("play")
    game = guest.table.game
    while game.winners is None:
        guest.wait_until(
            lambda: game.winners or (not waiting() and {"go-on", "pile:0"} & set(guest.offered()))
        )
        if "go-on" in guest.offered():
            pick("snap:0" if game.view(0).matching else "go-on")
        elif guest.table.match.pace.wants_a_card:
            pick("pile:0")
        else:
            guest.wait(0.25)
    assert game.winners == (0,)
    assert guest.hears() == []


def test_scanning_visits_every_control_and_an_abandoned_scan_ends(guest):
    guest.key("switch")
    visited = set()
    for _ in range(30):
        visited.add(guest.kiosk.focus.control.key)
        guest.wait(1)
    assert visited == set(guest.offered())
    for _ in range(40):
        guest.kiosk.step(10)
    assert (guest.at, guest.kiosk.focus.control) == ("attract", None)


def test_keys_can_be_remapped_and_a_held_key_does_not_repeat(arrive):
    guest = arrive(keypad=Keypad(next=("F13",), choose=("Keypad 5",)))
    guest.key("choose", "next")
    assert guest.at == "attract"
    guest.key_event("Keypad 5", down=True)
    guest.key_event("Keypad 5", down=False)
    guest.wait(0.25)
    first = guest.kiosk.focus.control
    for down in (True, True, True, False):
        guest.key_event("F13", down=down)
    guest.wait(0.25)
    assert guest.kiosk.focus.order().index(guest.kiosk.focus.control) == 1 + guest.kiosk.focus.order().index(
        first
    )


def test_a_second_press_can_be_ignored(arrive):
    guest = arrive(keypad=Keypad(same_key_seconds=0.5))
    guest.key("choose", "choose")
    assert guest.at == "home"
    guest.wait(0.5)
    guest.key("choose")
    assert guest.at != "home"


def test_a_refused_move_is_explained_aloud(guest):
    guest.ask_for("need:read-aloud")
    guest.sit_down(PUNCH)
    guest.hears()
    guest.tap("discard")
    assert guest.hears() == ["There is no discard to take yet. Take from the stack."]


def test_speech_can_always_be_had_back(guest):
    guest.key("switch", "next")
    assert "Pick a Card!" in guest.hears()
    me = Listener(guest)
    me.choose("^Access$")
    assert me.choose("^Read aloud$") == ["Read aloud", "Off"]
    assert me.press("next") == []
    assert "Make it suit you" in me.press("repeat")


def test_keys_are_not_silent_while_the_computer_plays(guest):
    me = Listener(guest)
    me.sit_down("Punch and Judy")
    guest.wait_until(lambda: not guest.table.is_overlaid)
    me.wait()
    assert guest.table.is_busy
    assert me.press("next") == ["Rules"]


def test_each_choice_of_a_set_up_comes_with_its_question_and_a_shared_hand_with_a_warning(guest):
    me = Listener(guest)
    me.press("choose")
    me.choose("^Punch and Judy$")
    assert me.choose("^More ways to play$") == ["Punch and Judy", "How many players?", "2", "Chosen"]
    assert ["Who is playing?", "You", "Person"] in me.buttons()
    me.choose("^Computer$")
    me.choose("^Start the game$")
    while "Player 1: show my cards" not in me.heard:
        me.wait()
    assert me.heard[0] == "Everyone else, look away and cover your ears!"
    assert me.press("choose")[0].startswith("In your hand")
    me.choose("^Access$")
    assert me.choose("^More time$") == ["More time", "On"]


def test_snap_suggests_neither_answer(guest):
    me = Listener(guest)
    me.sit_down("Woodland Snap")
    while not me.heard[-1].endswith("Are two the same?"):
        me.press("choose") if me.heard[-1] == "Turn up a card" and not guest.table.is_busy else me.wait()
    moves = guest.table.game.move_number
    assert me.press("choose") == ["Snap!"]
    assert me.press("next") == ["No match"]
    assert guest.table.game.move_number == moves


def test_a_stray_key_does_not_spoil_a_table_top_game(arrive):
    guest = arrive(table_top=True)
    guest.sit_down(SNAP, "PPPP")
    guest.key("next")
    assert not guest.table.table_top
    guest.tap("hint", "hint", "hint")
    assert guest.table.table_top
    assert not guest.visit.needs.no_races
    guest.key("next")
    guest.tap("hint", "hint", "home")  # the screen changes under this last finger
    assert guest.at == "home"


def test_a_finger_hears_what_it_switches(guest):
    guest.tap("access", "need:read-aloud")
    guest.hears()
    guest.tap("need:more-time")
    assert guest.hears() == ["More time", "On"]
