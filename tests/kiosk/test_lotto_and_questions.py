"""The lotto, questions and Old Maid tables, with the manual's packs and with packs at the limits."""

import re

import pytest
import pyvips

from collection.model import declared
from collection.model.families.lotto import LottoCard
from collection.model.families.questions import QuestionsCard
from kiosk.tour.players import play_to_the_end
from tests.games.packs import EXAMPLES
from tests.kiosk.guest import play_until, publish
from tests.kiosk.listener import Listener

WORDS = "which remarkable market town stood beside the longest river crossing when mail coaches ran " * 3
LARGE_AND_LOW = "text:2", "need:low-reach"


def longest(field, n):
    limit = declared.longest(LottoCard if field == "clue" else QuestionsCard, field)
    return f"{n} {WORDS}"[: limit - 1] + "x"


def pack(family, cards, more=""):
    tables = "".join(
        f'[[cards]]\nid = "c{n}"\n' + "".join(f'{key} = "{value}"\n' for key, value in card.items())
        for n, card in enumerate(cards)
    )
    return f'format = 2\nprovenance = "Ours."\n{more}\n[settings]\nfamily = "{family}"\n{tables}'


def lotto(clue):
    cards = [{"name": f"Card {n}", "group": f"g{n // 30}", "clue": clue(n)} for n in range(90)]
    return pack("lotto", cards, "".join(f'[[groups]]\nid = "g{n}"\nname = "Sheet {n}"\n' for n in range(3)))


def quiz(count, **more):
    return [{"name": f"Name {n}", "question": f"Q{n}?", "answer": f"A{n}", **more} for n in range(count)]


PACKS = {
    "sums": EXAMPLES["sums-lotto"].replace('title = "Sums Lotto"', ""),
    "maid": pack(
        "old-maid", [{"name": f"Pair {n}", "copies": 2} for n in range(5)] + [{"name": "Sock"}]
    ).replace('"2"', "2")
    + "odd = true\n",
    "dates": lotto(lambda n: 1100 + n),
    "wordy": lotto(lambda n: longest("clue", n)),
    "quiz": pack("questions", quiz(4, picture="clue.png", picture_is="illustration")),
    "scans": pack("questions", quiz(4, picture="clue.png", picture_is="scan")),
    "ties": pack("questions", quiz(16)),
    "long": pack(
        "questions",
        [{"name": "N", "question": longest("question", n), "answer": longest("answer", n)} for n in range(8)],
    ),
}


@pytest.fixture(scope="module")
def games(copy_starter, tmp_path_factory):
    data, folder = copy_starter(tmp_path_factory.mktemp("data")), tmp_path_factory.mktemp("packs")
    pyvips.Image.xyz(90, 140)[0].cast("uchar").write_to_file(folder / "clue.png")
    files = {f"packs/{name}.toml": f'id = "{name}"\n{text}' for name, text in PACKS.items()}
    files |= {f"records/{name}.toml": f'id = "{name}"\ntitle = "{name}"\npack = "{name}"' for name in PACKS}
    listed = ", ".join(f'"{name}"' for name in PACKS)
    exhibition = f'id = "own"\ntitle = "Own"\nrecords = [{listed}]\nlanguages = ["en", "ar"]'
    publish(data, folder, files | {"exhibitions/own.toml": exhibition})
    return data


def sums(me, said):
    if clue := re.findall(r"Find the space for this card: .* · (\d+)\.", said):
        return me.choose(f"^{clue[-1]}$")
    return me.choose("^Draw a card$") if "Draw a card from the bag.\nDraw a card" in said else None


def questions(me, said):
    if "Choose your answer." in said:
        number = re.findall(r"Q(\d+)\?", said)[-1]
        return me.choose(f"^A{number}$")
    return None


def old_maid(me, said):
    return me.choose("^Pick card 1$") if "Pick one!" in said else None


@pytest.mark.parametrize(("title", "answer"), [("sums", sums), ("quiz", questions), ("maid", old_maid)])
def test_a_game_is_finished_with_the_keypad_from_what_was_spoken(arrive, games, title, answer):
    guest = arrive(games)
    me = Listener(guest)
    me.press("choose")
    me.choose(f"^{title}$")
    me.choose("^Just me$")
    result = me.play(answer)
    assert guest.visit.matches[title].is_over
    assert re.match(r"You win!|.* wins!|A shared win!", result[0])
    assert not re.search("[Tt]ouch|glow|Look again", "\n".join(me.everything))
    if answer is questions:
        assert me.everything.count("Right! You win a counter.") >= 2
        assert "You pay a counter." not in "\n".join(me.everything)


@pytest.mark.parametrize("name", ["quiz", "scans"])
def test_a_card_is_not_named_until_its_question_is_answered_and_a_wrong_answer_is_put_right(
    arrive, games, name
):
    guest = arrive(games)
    guest.ask_for("need:read-aloud")
    table = guest.sit_down(name)
    view = table.view
    card, right = table.pack.card(view.card), view.answers.index(view.card)
    assert card.question in guest.reads()
    assert "Name" not in guest.reads() + "".join(guest.hears())
    assert "cards" not in guest.offered()
    assert (table.exhibit.face(card.id).picture in guest.pictures()) == (name == "quiz")

    guest.tap(f"answer:{(right + 1) % 4}")
    assert all(
        each in guest.reads() for each in ("Not this time. You pay a counter.", card.name, card.question)
    )
    assert f"The answer is: {card.answer}" in guest.hears()
    assert (table.view.counters[0], table.view.kitty) == (2, 21)


def test_a_tie_break_is_explained_and_decides_the_game(arrive, games):
    guest = arrive(games)
    table = guest.sit_down("ties", "PP")

    def answer(is_right):
        guest.wait_for_turn()
        guest.tap(f"answer:{(table.view.answers.index(table.view.card) + (not is_right)) % 4}")

    for _ in range(12):
        answer(True)
    guest.wait_until(lambda: table.line == "Tie-break!")
    assert "one more question each" in guest.reads()
    assert guest.faults() == []
    answer(False)
    answer(True)
    guest.wait_until(lambda: guest.at == "end")
    assert table.view.counters == (9, 10)
    assert all(each in guest.reads() for each in ("Player 2 wins!", "Our tie-break decided it."))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seats", "needs", "table_top"),
    [("PCCCCCCC", LARGE_AND_LOW, False), ("PPPP", ("need:high-contrast",), False), ("PPPPPPPP", (), True)],
)
def test_the_longest_question_and_answers_are_whole(arrive, games, seats, needs, table_top):
    guest = arrive(games, table_top=table_top)
    guest.ask_for(*needs)
    table = guest.sit_down("long", seats)
    card = table.pack.card(table.view.card)
    assert card.question in guest.reads()
    guest.tap("hint")
    assert guest.control(table.turn.pointed_at).name == card.answer
    assert guest.faults() == []
    guest.tap(table.turn.pointed_at)
    assert guest.faults() == []


@pytest.mark.parametrize(
    ("name", "seats", "needs", "table_top"),
    [("dates", "PPP", (), True), ("dates", "PC", (), False), ("wordy", "PP", LARGE_AND_LOW, False)],
)
def test_a_sheet_of_thirty_can_be_touched_and_a_wrong_space_costs_nothing(
    arrive, games, name, seats, needs, table_top
):
    guest = arrive(games, table_top=table_top)
    guest.ask_for(*needs)
    table = guest.sit_down(name, seats, "way:whole")
    play_until(guest, "space")
    seat, drawn, spaces = table.active, table.view.drawn, [each.key for each in table.turn.step.choices]
    assert guest.faults() == []
    assert set(spaces) <= set(guest.offered())
    assert len(spaces) == 30 if name == "dates" else len(spaces) > 1
    guest.tap(next(key for key in spaces if key != f"space:{drawn}"))
    assert "Look again!" in guest.reads()
    guest.tap(f"space:{drawn}")
    assert drawn in table.view.laid[seat]


def test_lotto_is_played_right_to_left(arrive, games):
    guest, faults = arrive(games, "ar"), []
    guest.sit_down("sums", "PPC")
    play_to_the_end(guest, lambda moment: moment == "space" and faults.extend(guest.faults()))
    assert (guest.at, faults) == ("end", [])


def covered_quiz(count):
    targets = ", ".join(f'{{ kind = "card", id = "c{n}" }}' for n in range(3))
    note = (
        f'[[notes]]\nid = "note"\ntitle = "A note"\ntext = "Why."\nbehaviour = "cover"\ntargets = [{targets}]'
    )
    return {
        "packs/old.toml": pack("questions", quiz(count), 'id = "old"'),
        "records/old.toml": f'id = "old"\ntitle = "Old"\npack = "old"\n{note}',
        "exhibitions/one.toml": 'id = "one"\ntitle = "One"\nrecords = ["old"]',
    }


def test_too_few_uncovered_questions_offer_no_game_until_the_cover_is_lifted(arrive, data, tmp_path):
    publish(data, tmp_path / "files", covered_quiz(4))
    guest = arrive(data)
    guest.open("old")
    assert not {"play", "play-two", "setup"} & set(guest.offered())
    assert "Too many cards are covered" in guest.reads()
    guest.tap("tab:rules", "note:note", "reveal", "play")
    assert guest.at == "table"


def test_a_game_goes_on_when_a_cover_is_put_back(arrive, data, tmp_path):
    publish(data, tmp_path / "files", covered_quiz(6))
    guest = arrive(data)
    guest.open("old")
    guest.tap("tab:rules", "note:note", "reveal", "play")
    guest.open("old")
    guest.tap("tab:rules", "note:note", "conceal", "play")
    seen = []
    play_to_the_end(guest, lambda _: seen.append(guest.reads()))
    assert guest.at == "end"
    assert "Covered card" in "".join(seen)
    assert not re.search(r"\b[QA][012]\b", "".join(seen))
