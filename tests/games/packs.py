"""The packs that the tests play with."""

import tomllib
from functools import cache
from pathlib import Path
from string import ascii_lowercase

from collection.model.families.race import NEEDS
from collection.model.pack import Pack
from collection.paths import bundled

STARTER = bundled("assets") / "starter"


@cache
def starter(name):
    return Pack.model_validate(tomllib.loads((STARTER / "packs" / f"{name}.toml").read_text("utf-8")))


def made(family, cards, groups=(), **settings):
    """A pack from each card's id and its other fields."""
    data = {
        "id": "test",
        "settings": {"family": family, **settings},
        "cards": [{"id": card, "name": card.title(), **fields} for card, fields in cards.items()],
    }
    if groups:
        data["groups"] = [{"id": group, "name": group.title()} for group in groups]
    return Pack.model_validate(data)


def families(*sizes):
    """Families a, b, c and so on, whose cards are a1, a2..."""
    groups = dict(zip(ascii_lowercase, sizes, strict=False))
    cards = {f"{group}{n + 1}": {"group": group} for group, size in groups.items() for n in range(size)}
    return made("happy-families", cards, groups)


def lotto(*sizes):
    """Sheets a, b, c and so on. Every other space has a clue."""
    sheets = dict(zip(ascii_lowercase, sizes, strict=False))
    cards = {
        f"{sheet}{n + 1}": {"group": sheet, "clue": f"{ord(sheet)}{n:02}" * (n % 2)}
        for sheet, size in sheets.items()
        for n in range(size)
    }
    return made("lotto", cards, sheets)


def race(length, effects, **settings):
    """A square's effects are written as words: "pay 1, go 12"."""

    def effect(deed, number=None):
        return {"do": deed} | ({NEEDS[deed]: int(number)} if number else {})

    squares = [
        {"number": number, "effects": [effect(*each.split()) for each in words.split(",")]}
        for number, words in effects.items()
    ]
    settings = {"family": "race", "length": length, "dice": [6]} | settings
    return Pack.model_validate({"id": "test", "settings": settings, "squares": squares})


def goose(maze=39, **settings):
    hazards = {6: "go 12", 19: "miss 1", 31: "wait", 42: f"go {maze}", 52: "wait", 58: "go 0"}
    effects = dict.fromkeys((5, 9, 14, 18, 23, 27, 32, 36, 41, 45, 50, 54, 59), "repeat")
    effects |= {square: f"pay 1, {effect}" for square, effect in hazards.items()}
    first = [{"dice": [3, 6], "to": 26}, {"dice": [4, 5], "to": 53}]
    return race(63, effects, dice=[6, 6], finish="count-back", first_throws=first, **settings)


RUMMY = starter("punch-and-judy")
COUNTERS = starter("little-grey-rabbit")
FAMILIES = families(*[4] * 11)
SNAP = made("snap", {picture: {"copies": 4} for picture in ascii_lowercase[:11]})
OLD_MAID = made(
    "old-maid", {"maid": {"odd": True}} | {picture: {"copies": 2} for picture in ascii_lowercase[:16]}
)
RACE = goose(occupied="swap", counters=12, stake=1)
LOTTO = lotto(*[14] * 8)
QUESTIONS = made(
    "questions",
    {
        f"q{n}": {"question": f"What is twice {n}?", "answer": f"{2 * n}"}
        | ({} if n % 3 else {"wrong_1": f"{2 * n + 1}"})
        for n in range(100, 152)
    },
)
ONE_OF_EACH_FAMILY = [RUMMY, COUNTERS, FAMILIES, SNAP, OLD_MAID, RACE, LOTTO, QUESTIONS]

# The manual's examples are fixtures, so that they cannot go stale.
EXAMPLES = {
    file.stem: file.read_text("utf-8")
    for file in sorted((Path(__file__).parents[2] / "docs/examples").glob("*.toml"))
}
