"""All that is needed to play a game on paper, and where it lies on the sheets. Lengths are in millimetres."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple, TypeVar, assert_never

from collection.design.colour import deepened
from collection.design.faces import CARD_HEIGHT, Face
from collection.design.motifs import INKS
from collection.design.object_look import ObjectLook
from collection.games.families import MOST_SEATS, player_range
from collection.games.questions.rules import offered_answers
from collection.interface.words import Words
from collection.model.families.counters import CountersSettings
from collection.model.families.happy_families import HappyFamiliesSettings
from collection.model.families.lotto import LottoSettings
from collection.model.families.old_maid import OldMaidSettings
from collection.model.families.questions import QuestionsSettings
from collection.model.families.race import RaceSettings, Square
from collection.model.families.rummy import RummySettings
from collection.model.families.snap import SnapSettings
from collection.model.pack import Card
from collection.publishing import take_home

T = TypeVar("T")

MOST_COUNTERS = 240
_CARD, _LOTTO_CARD = 54, 36  # across. Nine of the first fit on either paper, with room for cut marks
_SPACES = 16  # of a lotto sheet, on one page
_MARGIN = 12
_SQUARE = 22  # the least that a board's squares are apart, so that a piece can stand on one
_UNDER_A_BOARD = 20


class Paper(NamedTuple):
    name: str
    width: float
    height: float


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("Letter", 215.9, 279.4)}


class PrintedCard(NamedTuple):
    face: Face
    card: Card
    answers: Sequence[str] = ()  # to choose among


class Grid(NamedTuple):
    """In the middle of its sheet, so that it is in the same place on both sides."""

    across: int
    down: int
    width: float  # of one card
    height: float
    left: float
    top: float

    @staticmethod
    def on(paper: Paper, width: float) -> "Grid":
        height = round(width * CARD_HEIGHT, 2)
        across, down = int((paper.width - 2 * _MARGIN) // width), int((paper.height - 2 * _MARGIN) // height)
        left, top = (paper.width - across * width) / 2, (paper.height - down * height) / 2
        return Grid(across, down, width, height, left, top)

    def place(self, n: int, is_back: bool) -> tuple[float, float]:
        """A sheet is turned on its long edge, so the backs run from the other side."""
        row, column = divmod(n, self.across)
        column = self.across - 1 - column if is_back else column
        return self.left + column * self.width, self.top + row * self.height


class LottoSheet(NamedTuple):
    name: str
    colour: str
    spaces: Sequence[PrintedCard]
    across: int


class Tiling(NamedTuple):
    """A board, cut into equal parts."""

    board: take_home.Board
    width: float
    height: float
    across: int
    down: int


@dataclass
class Kit:
    grid: Grid
    setting_out: list[str]
    cards: list[PrintedCard] = field(default_factory=list)
    counters: int = 0
    lotto_sheets: list[Sequence[LottoSheet]] = field(default_factory=list)  # by page
    tiling: Tiling | None = None
    squares: list[list[Square]] = field(default_factory=list)  # those that are alike, together
    pieces: int = 0
    teetotums: Sequence[int] = ()  # by their sides

    @property
    def sheets_of_cards(self) -> list[Sequence[PrintedCard]]:
        return _batches(self.cards, self.grid.across * self.grid.down)


def kit_for(look: ObjectLook, words: Words, paper: Paper) -> Kit:
    pack, say, count = look.pack, words.say, words.count
    players = player_range(pack)
    most = min(players[-1], MOST_SEATS)
    kit = Kit(Grid.on(paper, _CARD), [say("Players: {fewest} to {most}", fewest=players[0], most=most)])
    cards = [PrintedCard(look.in_play(card.id), card) for card in pack.cards]
    dealt = [each for each in cards for _ in range(each.card.copies)]

    def counters(each: int, others: int = 0) -> None:
        kit.counters = min(MOST_COUNTERS, each * most + others)
        if each:
            line = count(
                "Each player starts with {n} counter.", "Each player starts with {n} counters.", each
            )
            kit.setting_out.append(line)

    match settings := pack.settings:
        case SnapSettings() | OldMaidSettings():
            kit.cards = dealt
        case RummySettings():
            kit.cards = dealt
            kit.setting_out += _rummy_lines(settings, words)
        case HappyFamiliesSettings():
            families = {group.id: group.name for group in pack.groups}
            kit.cards = [_tagged(each, families.get(each.card.group or "", "")) for each in dealt]
            for id, family in families.items():  # or nobody could ask for a card that they had not seen
                members = words.listed([card.name for card in pack.cards if card.group == id])
                kit.setting_out.append(say("{name}: {details}", name=family, details=members))
        case CountersSettings():
            kit.cards = dealt
            counters(settings.counters, settings.owl_counters)
            held = count("{n} counter", "{n} counters", settings.owl_counters)
            held = words.listed([held, count("{n} card", "{n} cards", settings.owl_cards)])
            owls = (card.name for card in pack.cards if card.kind == "owl")
            kit.setting_out += [say("{name}: {details}", name=owl, details=held) for owl in owls]
        case QuestionsSettings():
            offered = offered_answers(pack, Random(pack.id))
            kit.cards = [
                each._replace(answers=offered[each.card.id]) for each in cards if each.card.id in offered
            ]
            counters(settings.counters, settings.kitty)
            kit.setting_out += [
                count("The kitty has {n} counter.", "The kitty has {n} counters.", settings.kitty),
                say("Another player reads the question aloud, and keeps the answer hidden."),
            ]
        case LottoSettings():
            kit.grid, kit.cards = Grid.on(paper, _LOTTO_CARD), cards
            sizes = Counter(card.group for card in pack.cards).values()
            kit.lotto_sheets = _batches(
                list(_lotto_sheets(look, cards)), 2 if max(sizes) <= _SPACES / 2 else 1
            )
            if (least := min(sizes)) < max(sizes):
                line = count("The first to fill {n} space wins.", "The first to fill {n} spaces wins.", least)
                kit.setting_out.append(line)
        case RaceSettings():
            kit.tiling, kit.squares = _tiling(take_home.board_of(look, words), paper), _alike(pack.squares)
            kit.pieces, kit.teetotums = most, settings.dice
            counters(settings.counters)
            kit.setting_out += _race_lines(settings, words)
        case _:
            assert_never(settings)
    return kit


def _batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[at : at + size] for at in range(0, len(items), size)]


def _tagged(card: PrintedCard, family: str) -> PrintedCard:
    """On the kiosk a hand is sorted into its families. On paper the card must say."""
    return card if card.face.tag else card._replace(face=replace(card.face, tag=family))


def _rummy_lines(settings: RummySettings, words: Words) -> Iterator[str]:
    by_size: dict[int, list[str]] = defaultdict(list)
    for players, size in sorted(settings.deal.items()):
        by_size[size].append(words.number(players))
    for size, numbers in by_size.items():
        yield words.count(
            "Deal {n} card each. Players: {players}",
            "Deal {n} cards each. Players: {players}",
            size,
            players=", ".join(numbers),
        )
    yield words.say(
        "Cards in a set: {fewest} to {most}", fewest=settings.smallest_set, most=settings.largest_set
    )


def _race_lines(settings: RaceSettings, words: Words) -> Iterator[str]:
    if settings.stake:
        yield words.count(
            "Each player puts {n} counter in the pool.",
            "Each player puts {n} counters in the pool.",
            settings.stake,
        )
    for throw in settings.first_throws:
        dice = words.listed(list(map(words.number, throw.dice)))
        yield words.say("A first throw of {dice} goes straight to square {n}.", dice=dice, n=throw.to)


def _lotto_sheets(look: ObjectLook, cards: list[PrintedCard]) -> Iterator[LottoSheet]:
    """One that is too large for a page is in several parts."""
    for n, group in enumerate(look.pack.groups):
        colour = deepened(group.colour or INKS[n % len(INKS)])
        for spaces in _batches([each for each in cards if each.card.group == group.id], _SPACES):
            yield LottoSheet(group.name, colour, spaces, 3 if len(spaces) <= 6 else 4)


def _tiling(board: take_home.Board, paper: Paper) -> Tiling:
    """On the fewest sheets that give the squares their room, and as large as those allow."""
    room_across, room_down = paper.width - 2 * _MARGIN, paper.height - 2 * _MARGIN - _UNDER_A_BOARD
    least = _SQUARE / board.pitch
    across, down = math.ceil(least / room_across), math.ceil(least * board.height / room_down)
    width = min(across * room_across, down * room_down / board.height)
    return Tiling(board, width, width * board.height, across, down)


def _alike(squares: Sequence[Square]) -> list[list[Square]]:
    found: dict[object, list[Square]] = defaultdict(list)
    for square in sorted(squares, key=lambda each: each.number):
        is_relative = any(
            effect.do == "move" for effect in square.effects
        )  # so its words name another square
        if square.name or square.text or square.effects:
            found[square.name, square.text, square.effects, is_relative and square.number].append(square)
    return list(found.values())


def teetotum(sides: int) -> Iterator[tuple[int, float, float]]:
    """Each face's number, the angle to it, and the tangent of half its own. Few sides are repeated."""
    faces = sides * math.ceil(4 / sides)
    return ((n % sides + 1, 360 * n / faces, math.tan(math.pi / faces)) for n in range(faces))
