"""An object as one visitor may see it: its record, and its cards or its board, ready to draw."""

import logging
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import pyvips

from collection.content_notes import Cover, cover_over
from collection.errors import CollectionError
from collection.interface.words import Words
from collection.model.families.race import RaceSettings, Square
from collection.model.pack import Card, Pack
from collection.model.record import Note
from collection.model.story import Story
from collection.releases.view import ExhibitionView, standing_in
from kiosk.render.board import Board
from kiosk.render.colour import INK, QUIET, WHITE, contrast, deepened, lightened
from kiosk.render.faces import Face, Printing
from kiosk.render.motifs import INKS
from kiosk.render.scans import is_drawing, looks_scanned
from kiosk.visit.boards import board_on, our_board
from kiosk.visit.routes import Route
from kiosk.widgets.board import board_figure, square_figure
from kiosk.widgets.cards import card_figure
from kiosk.widgets.dice import dice_figure
from kiosk.widgets.layer import Figure

if TYPE_CHECKING:
    from collection.games.text import Lesson, Marks

log = logging.getLogger(__name__)

_FAN = 5


def media(view: ExhibitionView, name: str) -> Path | None:
    """A file that is missing or damaged is done without, so that play goes on."""
    try:
        path = view.media(name)
    except CollectionError as error:
        _complain(str(error))
        return None
    if path and not path.is_file():
        _complain(f"{path} has gone.")
        return None
    return path


@lru_cache(maxsize=256)
def _complain(once: str) -> None:
    log.warning("Carrying on without a file. %s", once)


def note_route(cover: Cover) -> Route:
    return Route("note", cover.record, cover.note)


def note_key(cover: Cover, record: str) -> str:
    """What its control is known by on a record's page. Two records' notes may have one id."""
    return cover.note if cover.record == record else f"{cover.record}:{cover.note}"


class Exhibit:
    def __init__(self, view: ExhibitionView, record: str, words: Words, stark: bool) -> None:
        self._view, self._words = view, words
        self.record = view.record(record, words.language)
        self.cover = view.over_record(record)  # with one, the record is empty but for its notes
        self._listed = view.pack(record, words.language)
        self.playable = bool(self._listed and not self.cover)
        self._is_stark = stark
        chosen = self._listed.colours.model_dump(exclude_defaults=True) if self._listed else {}
        colours = view.exhibition(words.language).colours.model_copy(update=chosen)
        self._depth = 7.5 if stark else 6
        self.accent, self.ground = deepened(colours.accent, self._depth), lightened(colours.ground)
        self._in_play: dict[str, Face] = {}

    @cached_property
    def notes(self) -> dict[Cover, Note]:
        return self._view.notes(self.record.id, self._words.language)

    @property
    def listed_pack(self) -> Pack:
        """The historic cards, for the card list."""
        assert self._listed is not None
        return self._listed

    @cached_property
    def pack(self) -> Pack:
        """The cards in play, with a name for every card and family."""
        pack, say = self._played, self._words.say
        cards = (card.model_copy(update={"name": self._name(card, pack)}) for card in pack.cards)
        groups = (
            group.model_copy(update={"name": group.name or say("Family {n}", n=n)})
            for n, group in enumerate(pack.groups, 1)
        )
        return pack.model_copy(update={"cards": tuple(cards), "groups": tuple(groups)})

    @cached_property
    def board(self) -> Board | None:
        """Of a race. Ours stands in for a picture that is covered, missing or damaged."""
        pack = self._listed
        if not (pack and self.playable and isinstance(pack.settings, RaceSettings)):
            return None
        try:
            if (picture := self.picture(pack.board)) and (board := board_on(picture, pack)):
                return board
        except pyvips.Error as error:
            _complain(f"{picture} is damaged: {error.message}")
        return our_board(pack, self._words, self.picture, self.accent)

    @property
    def board_picture(self) -> Path | None:
        return self.board.source if self.board and isinstance(self.board.source, Path) else None

    @property
    def parts_name(self) -> str:
        return self._words.say("Squares") if self.board else self._words.say("Cards")

    @cached_property
    def parts(self) -> dict[str, Card | Square]:
        """By id, what a visitor can meet in play: the cards, or the squares that are not plain."""
        if not self.board:
            return {card.id: card for card in self.pack.cards}
        squares = sorted(self.pack.squares, key=lambda square: square.number)
        shown = (each for each in squares if not each.is_plain or _cover_on(each))
        return {square.id: square for square in shown if square.number < len(self.board.centres)}

    def part(self, id: str) -> Card | Square:
        return self.parts[id]

    def figure(self, id: str) -> Figure:
        """Of a card in play, or a square."""
        if not (self.board and isinstance(square := self.part(id), Square)):
            return card_figure(self.face(id))
        if _cover_on(square):
            return Figure(lambda layer, box: layer.icon("covered", box.fitted(1).inset(box.h / 5), QUIET), 1)
        return square_figure(self.board, square.number, self.picture(square.picture))

    def lesson_picture(self, lesson: "Lesson") -> list[Face] | Figure:
        if not (board := self.board):
            return [self.face(card) for card in lesson.cards]
        settings = self.pack.settings_as(RaceSettings)
        if lesson.icon == "touch":
            return dice_figure(settings.dice, settings.teetotum, self.accent)
        eventful = (square.number for square in self.pack.squares if square.effects)
        at = settings.length if lesson.icon == "flag" else min(eventful, default=1)
        region = board.around(board.centres[at], 3.6 * board.pitch, 1.1)
        return board_figure(board, region, [at if lesson.icon == "flag" else at - 1])

    @cached_property
    def back(self) -> Face:
        picture = self.picture(self.listed_pack.back)
        is_scan = _is_scan(picture, self.listed_pack.picture_is, either_way_up=True)
        return Face("back", self.accent, picture, printing=self._printing, is_scan=is_scan)

    @property
    def counter(self) -> Face:
        return Face("counter", self.accent, self.picture(self.listed_pack.counter))

    @cached_property
    def standing(self) -> str:
        """How far the pack is the real one, in two or three words. It claims only what is known."""
        pack, say = self.listed_pack, self._words.say
        if self.board:
            picture = self.board_picture
            if not picture or is_drawing(picture):
                return say("Reconstructed")
            return say("The museum’s board") if pack.picture_is == "scan" else say("About this board")
        if any(not card.attested and card.name and not self.is_scan(card) for card in pack.cards):
            return say("Reconstructed")
        shown = [card for card in pack.cards if card.name]
        is_vouched_for = all(
            card.attested or (card.picture_is or pack.picture_is) == "scan" for card in shown
        )
        if shown and is_vouched_for and all(map(self.is_scan, shown)):
            return say("The museum’s pack")
        pictures = [self.picture(card.picture) for card in shown]
        if shown and is_vouched_for and all(picture and is_drawing(picture) for picture in pictures):
            return say("Redrawn")
        return say("About this pack")

    def is_scan(self, card: Card) -> bool:
        """Whether its picture is the whole card. The pack does not answer for a stand-in's."""
        usual = "" if cover_over(card.name) else self.listed_pack.picture_is
        return _is_scan(self.picture(card.picture), card.picture_is or usual)

    def credit(self, card: Card) -> str:
        if not self.picture(card.picture):
            return ""
        return card.credit or ("" if cover_over(card.name) else self.listed_pack.credit)

    def backdrop(self, is_tall: bool) -> Path | None:
        names = self.listed_pack.backdrop, self.listed_pack.tall_backdrop
        return self.picture(names[is_tall]) or self.picture(names[not is_tall])

    def picture(self, name: str) -> Path | None:
        return media(self._view, name)

    def note(self, cover: Cover) -> Note:
        return self._view.note(cover, self._words.language)

    def listed(self, card: Card) -> Face:
        """One of `listed_pack`."""
        return self._face(card, self.listed_pack)

    def stand_in(self, cover: Cover) -> Face | None:
        note = self.note(cover)
        replaced = {target.id for target in note.targets if target.kind == "card"}
        card = next((card for card in self.listed_pack.cards if card.id in replaced), None)
        if card and note.stand_in and note.stand_in.name and note.behaviour == "replace":
            return self._face(standing_in(note.stand_in, card, cover), self.listed_pack)
        return None

    def stand_ins(self) -> dict[Cover, Face]:
        replaced = ((cover_over(card.name), card) for card in self._played.cards if card.name)
        return {cover: self.in_play(card.id) for cover, card in replaced if cover}

    def in_play(self, card_id: str) -> Face:
        if card_id not in self._in_play:
            self._in_play[card_id] = self._face(self._played.card(card_id), self._played)
        return self._in_play[card_id]

    def face(self, card_id: str | None) -> Face:
        """Of a card in play, or with None its back."""
        return self.back if card_id is None else self.in_play(card_id)

    def fact_about(self, id: str) -> Story | None:
        """The story that a card in play or a square opens, if it has a sourced line of history."""
        if isinstance(part := self.part(id), Square) and _cover_on(part):
            return None
        stories = (story for story in self.pack.stories if story.id == part.story)
        return next(
            (story for story in stories if story.fact and story.sources and story.sources[0].label), None
        )

    def name_in_play(self, id: str) -> str:
        if isinstance(square := self.parts.get(id), Square):
            return square.name or self._words.say("Square {n}", n=square.number)
        return self.in_play(id).name

    def route_to(self, id: str) -> Route:
        """The sheet of a card in play or a square, or of the note that covers or replaces it."""
        if isinstance(square := self.part(id), Square):
            cover = _cover_on(square)
            return note_route(cover) if cover else Route("square", self.record.id, id)
        cover = cover_over(self._played.card(id).name)
        return note_route(cover) if cover else Route("card", self.record.id, id)

    def fan(self) -> list[Face]:
        """A few different cards, with the one that the title names, or else the first, in the middle."""
        if self.board:
            return []
        cards = [card for card in self._played.cards if not cover_over(card.name)]
        singles = [card for card in cards if self._marks(card).is_typical] or cards
        different = list({card.name: card for card in singles}.values())
        different.sort(key=lambda card: card.name not in self.record.title)
        fan: list[Face] = []
        for index, card in enumerate(different[:: 5 if len(different) > 20 else 1][:_FAN]):
            fan.insert(0 if index % 2 else len(fan), self._front(card))
        return fan or [self.back] * _FAN

    @cached_property
    def _played(self) -> Pack:
        pack = self._view.pack_in_play(self.record.id, self._words.language)
        assert pack is not None
        return pack

    def _name(self, card: Card, pack: Pack) -> str:
        if card.name:
            return card.name
        nameless = [each.id for each in pack.cards if not each.name]
        if len(nameless) == 1:
            return self._words.say("Covered card")
        return self._words.say("Covered card {n}", n=nameless.index(card.id) + 1)

    @cached_property
    def _printing(self) -> Printing:
        pack = self.listed_pack
        stock, ink = ("#ffffff", "#000000") if self._is_stark else (pack.stock or WHITE, pack.ink or INK)
        if contrast(ink, stock) < 4.5:
            ink = max("#000000", "#ffffff", key=lambda each: contrast(each, stock))
        return Printing(pack.lettering, pack.frame, stock, ink)

    def _marks(self, card: Card) -> "Marks":
        from collection.games.texts import text_of  # all the rules, so not before the first frame

        return text_of(self.listed_pack).marks(self._words, card)

    def _face(self, card: Card, pack: Pack) -> Face:
        if not card.name:
            quiet = deepened(QUIET, self._depth)
            return Face("covered", quiet, None, self._name(card, pack), printing=self._printing)
        face = self._front(card)
        if cover_over(card.name):  # the label takes the tag's place, so the tag moves up
            label = self._words.say("Stand-in")
            return replace(face, tag=label, subtitle=face.tag or face.subtitle, is_stand_in=True)
        return face

    def _front(self, card: Card) -> Face:
        pack, marks = self.listed_pack, self._marks(card)
        face = Face(
            "front",
            self.accent,
            self.picture(card.picture),
            card.name,
            marks.tag,
            printing=self._printing,
            subtitle=card.subtitle or marks.gloss,
            instruction=marks.instruction,
            is_wild=marks.is_wild,
            is_scan=self.is_scan(card),
            is_translated=any(
                getattr(text, "language", pack.language) != pack.language
                for text in (card.name, card.subtitle, marks.instruction)
                if text
            ),
        )
        if face.picture:
            return face
        motif = self._kinds.index(marks.kin)
        group = next((group for group in pack.groups if group.id == card.group), None)
        colour = deepened(group.colour if group and group.colour else INKS[motif % len(INKS)], self._depth)
        return replace(face, colour=colour, motif=motif)

    @cached_property
    def _kinds(self) -> list[str]:
        return list(dict.fromkeys(self._marks(card).kin for card in self.listed_pack.cards))


def _cover_on(square: Square) -> Cover | None:
    return cover_over(square.name, square.text, square.picture)


def _is_scan(picture: Path | None, declared: str, either_way_up: bool = False) -> bool:
    if not picture:
        return False
    return declared == "scan" if declared else looks_scanned(picture, either_way_up=either_way_up)
