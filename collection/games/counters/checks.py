"""Whether a counters pack can be played, and by how many."""

from collections.abc import Iterator

from collection.games.checks import card_problem, gives_another_amount, on_cards, repeated_ids
from collection.model.families.counters import CountersSettings
from collection.model.pack import Card, Pack
from collection.model.problems import Code, Items, Problem

OPPOSITE_KIND = {"give": "receive", "receive": "give"}
_MOVE_NO_COUNTERS = ("owl", "give_owl_card", "take_owl_card")

NO_OWL = Code(
    "no-owl",
    "The pack has no owl to sit in the middle. Give one card the kind 'owl'.",
    "The pack has no owl to sit in the middle. Open a card and make it the owl.",
)
SEVERAL_OWLS = Code("several-owls", "The pack has {count} owl cards: {cards}. Keep just one as the owl.")
TOO_FEW_CARDS = Code(
    "too-few-for-owl",
    "There are too few cards for the deal: the owl takes {taken} and two players need one each, "
    "but there are {count}. Give the owl fewer, or add cards.",
)
NOT_SINGLE = Code(
    "not-single",
    "The card {card} has {copies} copies, but each card in this game is single. List them one by one.",
)
NO_KIND = Code(
    "no-kind",
    "The card {card} does not say what its player must do. Give it a kind.",
    "The card {card} does not say what its player must do. Open the card and choose.",
)
NO_AMOUNT = Code(
    "no-amount", "The card {card} does not say how many counters change hands. Give it an amount."
)
NEEDLESS_OPPOSITE = Code(
    "needless-opposite",
    "The card {card} names an opposite, which only Give and Receive cards have. "
    "Remove it, or change what the card does.",
)
NO_OPPOSITE = Code(
    "no-opposite", "The card {card} is a {kind} card with no opposite. Name its {wanted} card."
)
ABSENT_OPPOSITE = Code(
    "absent-opposite",
    "The card {card} has the opposite {other}, which is not in the pack. Add it, or correct the name.",
)
WRONG_OPPOSITE = Code(
    "wrong-opposite",
    "The card {card} has the opposite {other}, which is not a {wanted} card. Pair it with one.",
)
ONE_SIDED = Code(
    "one-sided-opposite",
    "The card {card} has the opposite {other}, which does not name it in return. Make each name the other.",
)
NO_INSTRUCTION = Code("no-instruction", "No instruction for the player to read: {cards}.")
UNLIKE_OPPOSITE = Code("unlike-opposite", "Not the same picture as its opposite: {cards}.")
UNEQUAL = Code(
    "unequal-opposite",
    "The card {card} gives {given}, but its opposite {other} receives {received}. Make them agree.",
)
OTHER_AMOUNT = Code("other-amount", "The card {card} moves {amount}, but its words say “{words}”.")
OTHER_NAME = Code("other-name", "The words of the card {card} do not name “{name}”. They say “{words}”.")


def player_range(pack: Pack) -> range:
    """As many may play as can be dealt a card each."""
    return range(
        2, sum(card.kind != "owl" for card in pack.cards) - pack.settings_as(CountersSettings).owl_cards + 1
    )


def problems(pack: Pack) -> list[Problem]:
    found = repeated_ids(pack)
    owls = tuple(card.id for card in pack.cards if card.kind == "owl")
    if not owls:
        found.append(NO_OWL.at("cards"))
    elif owls[1:]:
        found.append(SEVERAL_OWLS.at(f"cards.{owls[1]}.kind", count=len(owls), cards=Items("cards", owls)))
    if not player_range(pack):
        taken = pack.settings_as(CountersSettings).owl_cards
        found.append(TOO_FEW_CARDS.at("settings.owl_cards", taken=taken, count=len(pack.cards) - len(owls)))
    cards = {card.id: card for card in pack.cards}
    return found + [problem for card in pack.cards for problem in _card_problems(card, cards)]


def advice(pack: Pack) -> Iterator[Problem]:
    silent = (card for card in pack.cards if card.kind != "owl" and not card.instruction)
    yield from on_cards(NO_INSTRUCTION, "instruction", silent)
    giving = (card for card in pack.cards if card.kind == "give")
    unlike = (card for card in giving if card.opposite and pack.card(card.opposite).picture != card.picture)
    yield from on_cards(UNLIKE_OPPOSITE, "picture", unlike)
    worded = [card for card in pack.cards if card.instruction]
    for card in worded:
        if card.kind not in _MOVE_NO_COUNTERS and gives_another_amount(card, card.instruction, pack.language):
            yield card_problem(OTHER_AMOUNT, card, "instruction", amount=card.amount, words=_quoted(card))
    cards = {card.id: card for card in pack.cards}
    own = [(card, card.name) for card in worded]
    opposite = [(card, cards[card.opposite].name) for card in worded if card.opposite in cards]
    for named in (own, opposite):
        unnamed = [(card, name) for card, name in named if not _names(card.instruction, name, pack)]
        if 2 * len(unnamed) <= len(named):  # or this pack's cards are not worded that way
            for card, name in unnamed:
                yield card_problem(OTHER_NAME, card, "instruction", name=name, words=_quoted(card))


def _quoted(card: Card) -> str:
    return card.instruction.rstrip(".")


def _names(words: str, name: str, pack: Pack) -> bool:
    """Another card's longer name does not count: “Water Rat” is not “Rat”."""
    words, name = words.casefold(), name.casefold()
    for other in {card.name.casefold() for card in pack.cards} - {name}:
        words = words.replace(other, "") if name in other else words
    return name in words


def _card_problems(card: Card, cards: dict[str, Card]) -> Iterator[Problem]:
    if card.copies > 1:
        yield card_problem(NOT_SINGLE, card, "copies", copies=card.copies)
    if card.kind is None:
        yield card_problem(NO_KIND, card, "kind")
        return
    if card.amount == 0 and card.kind not in _MOVE_NO_COUNTERS:
        yield card_problem(NO_AMOUNT, card, "amount")
    wanted, named = OPPOSITE_KIND.get(card.kind), Items("cards", (card.opposite or "",))
    if wanted is None:
        if card.opposite is not None:
            yield card_problem(NEEDLESS_OPPOSITE, card, "opposite")
    elif card.opposite is None:
        yield card_problem(NO_OPPOSITE, card, "opposite", kind=card.kind.title(), wanted=wanted.title())
    elif (other := cards.get(card.opposite)) is None:
        yield card_problem(ABSENT_OPPOSITE, card, "opposite", other=named)
    elif other.kind != wanted:
        yield card_problem(WRONG_OPPOSITE, card, "opposite", other=named, wanted=wanted.title())
    elif other.opposite != card.id:
        yield card_problem(ONE_SIDED, card, "opposite", other=named)
    elif card.kind == "give" and other.amount != card.amount:  # one side only, to say it once
        yield card_problem(UNEQUAL, card, "amount", other=named, given=card.amount, received=other.amount)
