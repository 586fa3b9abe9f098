"""Sheets about one object: a story, a card, a content note, the rules, a picture."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from collection.content_notes import Cover, cover_over
from collection.design.colour import QUIET
from collection.design.faces import Face
from collection.model.families.race import Square
from collection.model.language import InLanguage
from collection.model.pack import Card
from collection.model.record import Note
from kiosk.render import images
from kiosk.screens.content import Content
from kiosk.screens.object_label import draw_code, label_lines
from kiosk.screens.sheet import Sheet
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.box import Box
from kiosk.widgets.cards import card_figure
from kiosk.widgets.control import Action, Button, filled
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.reading import Block, Inset, Paragraph
from kiosk.widgets.sprite import CARD_SHAPE
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import BUTTON, HEADING, LEAD, SMALL, STRONG
from kiosk.widgets.zoom import Zoom

_ZOOM_STEP = 1.6
ZOOM_BUTTONS = 3 * 112 + 32  # their width


class RecordSheet(Sheet, RecordScreen):
    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        self.content = Content(self)
        self._is_listening = host.voice.is_playing_recording
        self.draw()

    def advance(self, seconds: float) -> None:
        if self._is_listening != self.host.voice.is_playing_recording:
            self.host.overlays_are_stale = True  # for its Listen button

    def draw(self) -> None:
        raise NotImplementedError

    def lay_text(self, title: str, blocks: Sequence[Block]) -> None:
        super().lay_text(*self._headed(title, blocks))

    def _headed(self, title: str, blocks: Sequence[Block]) -> tuple[str, list[Block]]:
        """A title too long for the head of a sheet is given whole at the start of its text."""
        start = (
            "" if self.theme.needs.reflow else set_lines(self.theme, title, HEADING, 740, BUTTON).shortened
        )
        if not start:
            return title, list(blocks)
        return InLanguage(start, getattr(title, "language", self.words.language)), [
            Paragraph("", title),
            *blocks,
        ]

    def lay_illustrated(self, title: str, blocks: list[Block], shape: float) -> Box:
        """Lay the sheet out with its text, and give the room for an illustration of this shape."""
        title, blocks = self._headed(title, blocks)
        if self.place.box.h > self.place.box.w:
            box = self.lay(title, 940, self.height_for(blocks, 844) + 492)
            frame, box = box.cut_top(460, 32)
        else:
            box = self.lay(title, 1380, max(self.height_for(blocks, 844), 184 + min(610, 392 / shape)))
            frame, box = box.cut_start(392, 48)
            frame = frame.cut_top(min(frame.h, 392 / shape))[0]
        self.read(box, blocks)
        return frame

    def lay_zoom(self, path: Path, name: str, box: Box) -> None:
        def paint(layer: Layer, frame: Box) -> None:
            self.zoom = layer.add(Zoom(layer.theme, path, name, frame))

        self.illustrate(Figure(paint, images.aspect(path)), box)

    def zoom_buttons(self, buttons: Box) -> None:
        say = self.words.say
        # Lambdas, because a reflowed page draws the picture again.
        moves: tuple[tuple[str, str, str, Action], ...] = (
            ("zoom-out", say("Zoom out"), "minus", lambda: self.zoom.step(1 / _ZOOM_STEP)),
            ("zoom-in", say("Zoom in"), "plus", lambda: self.zoom.step(_ZOOM_STEP)),
            ("zoom-move", say("Another part"), "move", lambda: self.zoom.move_on()),
        )
        for (key, name, icon, action), cell in zip(moves, buttons.columns(3, 16), strict=True):
            self.button(key, name, cell, action, icon=icon, style=None)

    def credit_for(self, card: Card) -> str:
        same = (image.credit for image in self.record.images if image.file == card.picture)
        return self.exhibit.credit(card) or next(same, "")

    def story_of(self, card: Card | Square) -> list[Block]:
        stories = self.exhibit.listed_pack.stories if self.exhibit.playable else ()
        return next((self.content.story(story) for story in stories if story.id == card.story), [])


class StorySheet(RecordSheet):
    def draw(self) -> None:
        story = next(story for story in self.record.stories if story.id == self.route.detail)
        picture = self.exhibit.picture(story.picture)
        if picture:
            frame = self.lay_illustrated(story.title, self.content.story(story), images.aspect(picture))
            self.picture(picture, frame)
        else:
            self.lay_text(story.title, self.content.story(story))


class CardSheet(RecordSheet):
    figure_share = 0.34

    def draw(self) -> None:
        card, say = self.exhibit.listed_pack.card(self.route.detail), self.words.say
        face = self.exhibit.listed(card)
        if note := cover_over(card.name):
            self.lay_text(face.name, [Inset(108, partial(self.content.cover, note, card.id))])
            return
        blocks: list[Block] = [
            Paragraph(line, style=LEAD) for line in (card.subtitle, card.instruction) if line
        ]
        scan = self.exhibit.is_scan(card)
        if scan:
            standing = self.credit_for(card)
        elif card.attested:
            standing = say("The original pack has a card with this name.")
        else:
            standing = say("This card is our reconstruction. It is not known from the original pack.")
        lines = standing, "" if scan else self.exhibit.credit(card)
        blocks += [Paragraph(line, style=SMALL, colour=QUIET) for line in lines if line]
        frame = self.lay_illustrated(face.name, [*blocks, *self.story_of(card)], CARD_SHAPE)
        self.illustrate(card_figure(face), frame)
        if scan:
            self.content.magnifier(f"card:{card.id}", self, frame.fitted(CARD_SHAPE).inset(-40, -24))


class SquareSheet(RecordSheet):
    figure_share = 0.34

    def draw(self) -> None:
        square = self.exhibit.part(self.route.detail)
        assert isinstance(square, Square)
        lines = (
            (self.words.say("Square {n}", n=square.number) if square.name else "", SMALL),
            (square.text, LEAD),
        )
        blocks: list[Block] = [Paragraph(line, style=style) for line, style in lines if line]
        frame = self.lay_illustrated(
            self.exhibit.name_in_play(square.id), [*blocks, *self.story_of(square)], 1
        )
        self.illustrate(self.exhibit.figure(square.id), frame)


class CardsSheet(RecordSheet):
    def draw(self) -> None:
        self.content.card_list(self.lay(self.content.invitation))


class RulesSheet(RecordSheet):
    figure_share = 0

    def draw(self) -> None:
        self.content.rules(self.lay(self.words.say("Rules"), h=1600))


class LabelSheet(RecordSheet):
    def draw(self) -> None:
        self.lay_text(self.record.title, label_lines(self)[1:])


class CodeSheet(RecordSheet):
    figure_share = 0.62

    def draw(self) -> None:
        side = max(560, images.qr_least_side(self.exhibit.link) / self.theme.unit)
        box = self.lay(self.words.say("Scan to take this record home"), 940, side + 170)
        self.illustrate(Figure(partial(draw_code, self.exhibit.link), 1), box)


class ProvenanceSheet(RecordSheet):
    def draw(self) -> None:
        unknown = self.words.say("Some of these cards are not known from the original pack.")
        is_attested = all(card.attested or self.exhibit.is_scan(card) for card in self.exhibit.pack.cards)
        told = self.exhibit.pack.provenance or (self.exhibit.standing if is_attested else unknown)
        self.lay_text(self.content.provenance_title, [Paragraph(told)])


class NoteSheet(RecordSheet):
    figure_share = 0  # the stand-in is kept away from the title, which is not about that card

    def draw(self) -> None:
        cover = Cover(self.record.id, self.route.detail)
        note = self.exhibit.note(cover)
        blocks = [Paragraph(note.text), *self.below(cover, note)]
        if note.stand_in and self.record.pack and (face := self.exhibit.stand_in(cover)):
            blocks += [Inset(132, partial(self._stand_in, face)), *self.story_of(note.stand_in)]
        self.lay_text(note.title, blocks)

    def below(self, cover: Cover, note: Note) -> list[Block]:
        """What follows a note's own words."""
        blocks: list[Block] = [Inset(BUTTON, partial(self.choice, cover))] if note.can_be_lifted else []
        if note.behaviour == "withhold":
            said = self.words.say("We do not show it in this exhibition.")
            blocks.append(Paragraph(said, style=STRONG, colour=QUIET))
        return [*blocks, *self.content.sources(note.sources)]

    def _stand_in(self, face: Face, layer: Layer, box: Box) -> None:
        layer.panel(box, self.exhibit.ground, 14)
        frame, words = box.inset(20, 8).cut_start(80, 24)
        name = self.words.say("Our stand-in: {card}", card=face.name)
        layer.text(name, HEADING, words, down="centre").is_label = True
        layer.illustrate(card_figure(face), frame)

    def choice(self, cover: Cover, layer: Layer, box: Box) -> None:
        lifted = cover in self.host.visit.lifted
        name = self.words.say("Cover it again") if lifted else self.words.say("Show what is covered")
        key, icon = ("conceal", "covered") if lifted else ("reveal", "eye")
        switch = partial(self.host.lift, cover, False) if lifted else partial(self._reveal, cover)
        layer.add(Button(self.theme, key, name, box.cut_start(480)[0], switch, filled(self.accent), icon))

    def _reveal(self, cover: Cover) -> None:
        """Where no cover lies behind this sheet, go on to the story or card that was hidden."""
        host, visit = self.host, self.host.visit
        host.lift(cover, True)
        if visit.sheets or (visit.route.name == "object" and visit.route.detail):
            return
        here, noted = host.exhibit(visit.route.record), host.exhibit(cover.record).record
        shown = [
            Route("story", here.record.id, each.id)
            for each in here.record.stories
            if each.title and each in noted.stories
        ]
        if here.playable and here.record.pack == noted.pack:
            shown += [Route("card", here.record.id, each.id) for each in here.listed_pack.cards if each.name]
        targets = {(target.kind, target.id) for target in here.note(cover).targets}
        if hidden := [each for each in shown if (each.name, each.detail) in targets]:
            host.open(hidden[0])


class NotesSheet(NoteSheet):
    def draw(self) -> None:
        blocks: list[Block] = []
        for cover, note in self.exhibit.notes.items():
            blocks += [Paragraph(note.text, note.title), *self.below(cover, note)]
        self.lay_text(self.words.say("Content notes"), blocks)


class StateSheet(RecordSheet):
    """The table in words."""

    def draw(self) -> None:
        say, match = self.words.say, self.host.visit.matches[self.record.id]
        wording = match.text(self.exhibit, self.words)
        goal = wording.about(self.words, self.exhibit.pack).goal  # which a crowded table has no room for
        lines = [*wording.describe(match.game.view(match.reader)), goal]
        foot, box = self.lay(say("The table"), 940).cut_bottom(BUTTON, 16)
        links = (
            ("rules", say("Rules"), "book", Route("rules")),
            ("cards", self.exhibit.parts_name, "eye", Route("cards")),
        )
        self.read(box, [Paragraph(line) for line in lines])
        for (key, name, icon, route), cell in zip(links, foot.columns(2, 16), strict=True):
            self.button(key, name, cell, self.content.opener(route), icon=icon).mark("tab")


class ZoomSheet(RecordSheet):
    figure_share = 0.62

    def draw(self) -> None:
        say, (file, alt, credit) = self.words.say, self._shown()
        foot, box = self.lay(say("Look closer"), 1400, 1400).cut_bottom(BUTTON, 16)
        if not (path := self.exhibit.picture(file)):
            return
        buttons, beside = foot.cut_end(ZOOM_BUTTONS, 24)
        told = Paragraph(credit, style=SMALL, colour=QUIET)
        if told.height(self.theme, beside.w) > beside.h:
            beside, box = box.cut_bottom(min(240, told.height(self.theme, box.w / 2 - 28) + 8), 12)
        self.lay_zoom(path, alt or self.record.title, box)
        if credit:
            self.read(beside, [told])
        self.zoom_buttons(buttons)

    def _shown(self) -> tuple[str, str, str]:
        """The file, its alt text and its credit."""
        if self.route.detail.startswith("card:"):
            card = self.exhibit.listed_pack.card(self.route.detail.removeprefix("card:"))
            return card.picture, card.name, self.credit_for(card)
        if self.route.detail == "pack:board":
            return self.exhibit.pack.board, self.words.say("The board"), self.exhibit.pack.credit
        image = next(image for image in self.record.images if image.id == self.route.detail)
        return image.file, image.alt, image.credit
