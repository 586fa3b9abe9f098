"""One part of a game, picked up: the box, the pack or the rules."""

from dataclasses import replace

from collection.design.colour import PAPER, QUIET, mix
from collection.design.scans import is_drawing
from kiosk.screens.object_parts import lid_of, lid_prop, part_name, rules_prop
from kiosk.screens.object_sheets import RecordSheet
from kiosk.tables.starting import about
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards, heap
from kiosk.widgets.control import RADIUS, Control, filled
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.prop import Prop
from kiosk.widgets.reading import Block, Paragraph
from kiosk.widgets.sprite import Pose, Sprite
from kiosk.widgets.theme import BUTTON, LEAD, SMALL

_LEANS = (4, -2, 1)  # degrees, for the cards that have been turned


class PartSheet(RecordSheet):
    figure_share = 0.52

    def draw(self) -> None:
        say, part = self.words.say, self.route.detail
        self.turned = 0
        box = self.lay(part_name(self.theme, part), 1500, 1500)
        is_tall = box.h > box.w
        frame, box = box.cut_top(box.h * 0.6, 28) if is_tall else box.cut_start(box.w * 0.58, 44)
        self.illustrate(Figure(self._hold, 1.1), frame)
        foot, words = box.cut_bottom(0 if part == "box" else 2 * BUTTON + 40, 16)
        self.read(words, self._words())
        if part == "box":
            return
        main, other = foot.cut_top(BUTTON + 24, 16)
        name = say("Turn over a card") if part == "cards" else say("Turn it over")
        self.button("turn-over", name, main, self._turn, filled(self.accent), "turn").mark("main")
        name, icon = (say("See all the cards"), "eye") if part == "cards" else (say("Read the rules"), "book")
        sheet = self.content.opener(
            self.route._replace(name="cards" if part == "cards" else "rules", detail="")
        )
        self.button("read-on", name, other, sheet, icon=icon)

    def advance(self, seconds: float) -> None:
        self.held.advance(seconds)

    def _words(self) -> list[Block]:
        """The record's own line about this part or, where its parts are not told apart, about them all."""
        say, part, pack = self.words.say, self.route.detail, self.exhibit.pack
        own = [each for each in self.record.parts if part in each.id.split("-")]
        blocks = [
            replace(each, style=LEAD) if isinstance(each, Paragraph) else each
            for each in self.content.passages(own)
        ] or self.content.section(say("In the box"), self.content.passages(self.record.parts))
        lid, drawn = lid_of(self.exhibit), say("A new drawing, not the original object.")
        if part == "cards":
            count = self.words.count("{n} card", "{n} cards", sum(card.copies for card in pack.cards))
            blocks, drawn = blocks or [Paragraph(count)], pack.provenance
        elif part == "rules":
            blocks.append(Paragraph(about(self.words, pack).goal, say("How to play")))
            drawn = say("A new drawing with our own words, not the original object.")
        elif not (lid and is_drawing(lid)):
            drawn = pack.credit
        return [*blocks, *([Paragraph(drawn, style=SMALL, colour=QUIET)] if drawn else [])]

    def _hold(self, layer: Layer, box: Box) -> None:
        theme, exhibit, part = layer.theme, self.exhibit, self.route.detail
        layer.panel(box, mix(self.accent, "#000000", 0.25), RADIUS)
        room = box.inset(20)
        self.held: Prop | Cards
        if part == "cards":
            layer.panel(Pose.filling(room.columns(2)[1].inset(14)).box.inset(20), PAPER, 22, line=3)
            self._hold_the_pack(layer.add(Cards(theme)), room)
        else:
            lid = lid_of(exhibit) if part == "box" else None
            prop = lid_prop(theme, exhibit, lid, room, -2) if lid else rules_prop(theme, exhibit, room, -2)
            self.held = layer.add(prop)
            prop.slide_from(prop.pose._replace(y=prop.pose.y + room.h / 6, w=prop.pose.w / 2, angle=8))
        if part != "box":
            name = self.words.say("Turn it over")
            layer.add(Control(theme, "held", name, box, self._turn)).mark("extra")

    def _hold_the_pack(self, cards: Cards, room: Box) -> None:
        self.held = cards
        self._pile, self._beside = (Pose.filling(each.inset(14)) for each in room.columns(2))
        self._face_up: list[Sprite] = []
        back = self.exhibit.back
        for pose in heap(3, self._pile):
            self._top = cards.put(back, Pose(room.centre[0], room.centre[1] + room.h / 5, pose.w / 2, 8))
            cards.send(self._top, pose, back)
        cards.lift(cards.sprites)

    def _turn(self) -> None:
        if isinstance(self.held, Prop):
            self.held.turn_over()
            lines = [lesson.line for lesson in about(self.words, self.exhibit.pack).lessons]
            self.host.news += lines if self.held.side else [self.words.say("Rules")]
        else:
            faces = list(dict.fromkeys(self.exhibit.in_play(card.id) for card in self.exhibit.pack.cards))
            face, cards = faces[self.turned % len(faces)], self.held
            card, self._top = self._top, cards.put(self.exhibit.back, self._top.goal)
            cards.lift([card])
            cards.send(card, self._beside._replace(angle=_LEANS[self.turned % len(_LEANS)]), face)
            self._face_up.append(card)
            if len(self._face_up) > len(_LEANS):
                cards.take(self._face_up.pop(0))
            self.host.news.append(face.name)
        self.turned += 1
        self.host.play("card")
