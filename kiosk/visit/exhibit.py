"""An object as one visitor may see it: its record, and its cards or its board, ready to draw."""

import logging
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import pyvips

from collection.content_notes import Cover, cover_over
from collection.design.boards import cells_of, places_on_picture
from collection.design.colour import QUIET
from collection.design.faces import Face
from collection.design.object_look import ObjectLook, cover_on
from collection.design.scans import is_drawing
from collection.errors import CollectionError
from collection.model.families.race import RaceSettings, Square
from collection.model.pack import Card
from collection.model.story import Story
from collection.releases.view import ExhibitionView
from kiosk.render.board import Board, drawn_board, pictured_board
from kiosk.visit.routes import Route
from kiosk.widgets.board import board_figure, square_figure
from kiosk.widgets.cards import card_figure
from kiosk.widgets.dice import dice_figure
from kiosk.widgets.layer import Figure

if TYPE_CHECKING:
    from collection.games.text import Lesson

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


class Exhibit(ObjectLook):
    @cached_property
    def board(self) -> Board | None:
        """Of a race. Ours stands in for a picture that is covered, missing or damaged."""
        pack = self._listed
        if not (pack and self.playable and isinstance(pack.settings, RaceSettings)):
            return None
        try:
            if (picture := self.picture(pack.board)) and (places := places_on_picture(pack)):
                return pictured_board(picture, places)
        except pyvips.Error as error:
            _complain(f"{picture} is damaged: {error.message}")
        return drawn_board(
            *cells_of(pack, self._words, self.picture), pack.settings.layout == "grid", self.accent
        )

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
        shown = (each for each in squares if not each.is_plain or cover_on(each))
        return {square.id: square for square in shown if square.number < len(self.board.centres)}

    def part(self, id: str) -> Card | Square:
        return self.parts[id]

    def figure(self, id: str) -> Figure:
        """Of a card in play, or a square."""
        if not (self.board and isinstance(square := self.part(id), Square)):
            return card_figure(self.face(id))
        if cover_on(square):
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

    def backdrop(self, is_tall: bool) -> Path | None:
        names = self.listed_pack.backdrop, self.listed_pack.tall_backdrop
        return self.picture(names[is_tall]) or self.picture(names[not is_tall])

    def picture(self, name: str) -> Path | None:
        return media(self._view, name)

    def fact_about(self, id: str) -> Story | None:
        """The story that a card in play or a square opens, if it has a sourced line of history."""
        if isinstance(part := self.part(id), Square) and cover_on(part):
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
            cover = cover_on(square)
            return note_route(cover) if cover else Route("square", self.record.id, id)
        cover = cover_over(self._played.card(id).name)
        return note_route(cover) if cover else Route("card", self.record.id, id)

    def fan(self) -> list[Face]:
        """A few different cards, with the one that the title names, or else the first, in the middle."""
        if self.board:
            return []
        cards = [
            card for card in self._played.cards if not (cover_over(card.name) or card.id in self._uncovered)
        ]
        singles = [card for card in cards if self._marks(card).is_typical] or cards
        different = list({card.name: card for card in singles}.values())
        different.sort(key=lambda card: card.name not in self.record.title)
        fan: list[Face] = []
        for index, card in enumerate(different[:: 5 if len(different) > 20 else 1][:_FAN]):
            fan.insert(0 if index % 2 else len(fan), self._front(card))
        return fan or [self.back] * _FAN
