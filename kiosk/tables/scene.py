"""A table as a place: its backdrop, who sits at it, and the marks that every game makes on it."""

from abc import abstractmethod
from typing import NamedTuple

from collection.design.colour import GOLD, INK, PAPER, WHITE, deepened
from kiosk.tables import seating
from kiosk.tables.seating import Layout
from kiosk.visit.cast import Character, Mood, cast_of
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards
from kiosk.widgets.confetti import Confetti
from kiosk.widgets.facing import Facing, Place
from kiosk.widgets.layer import Layer
from kiosk.widgets.scenery import Backdrop, Portrait
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import CAPTION, STRONG, Style

HOST = -2  # stands where a seat would for the character who only looks on


class _Bubble(NamedTuple):
    place: Place
    box: Box
    line: str
    measure: float
    is_after: bool  # the face of whoever speaks


class Scene(RecordScreen):
    """Cards lie between two layers, `marks` and `front`. Words always have paper behind them."""

    near_depths: tuple[float, float] = 1, 1  # how much of their most the near seats need: wide, then tall
    has_centrepiece = False  # such as a board: the middle gets most of the screen, and the seats are small
    layout: Layout

    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        self.match, self.pack = host.visit.matches[route.record], self.exhibit.pack
        # Someone who plays alone has the whole table facing them.
        self.table_top = host.seats_round_the_edges and len(self.match.people) > 1
        # Names would give a hand away to everyone round a table-top.
        self.by_name = host.needs.by_name and not self.table_top
        self.cast = cast_of(self.exhibit, self.words)
        self.active = self.match.near  # whose move is being made or shown
        self.listener = self.match.near  # the person who last had the turn
        self.speaking: tuple[int, Mood] | None = None
        self.is_overlaid = False
        self.panel(self.theme.room, deepened(self.accent, 9))
        self.scenery = self.add(Layer(self.theme))
        self.marks = self.add(Layer(self.theme))
        self.cards = self.add(Cards(self.theme))
        self.front = self.add(Layer(self.theme))
        self.confetti = self.add(Confetti(self.theme))
        self.set_out()

    @abstractmethod
    def near_seats(self) -> list[int]:
        """Those along the foot of an upright screen."""

    def lay_out(self, flip: bool) -> Layout:
        people = self.match.plan.people
        if self.table_top:
            plan = seating.round_a_centrepiece if self.has_centrepiece else seating.table_top
            return plan(self.theme, people, flip)
        if self.has_centrepiece:
            return seating.beside_a_centrepiece(self.theme, people)
        near = self.near_seats()
        far = [seat for n in range(len(people)) if (seat := (near[0] + n) % len(people)) not in near]
        return seating.upright(self.theme, near, far, self.near_depths[self.theme.portrait], flip)

    def set_out(self) -> None:
        """Work out where everything goes."""
        # Right-to-left mirrors the screen, but people stay where they are standing.
        self.layout = self.lay_out(self.theme.mirrored and (self.table_top or len(self.match.people) > 1))
        self.scenery.wipe()
        self.scenery.add(
            Backdrop(
                self.theme, self.exhibit.backdrop(self.theme.portrait), self.theme.room, self.layout.edge
            )
        )
        if self.has_centrepiece and not self.table_top:  # small seats stand close, so each has its own ground
            grounds = self.scenery.add(Layer(self.theme))
            for each in self.layout.seats.values():
                grounds.panel(each.place.area, INK, 24, alpha=0.42)
        boxes = {seat: each.portrait for seat, each in self.layout.seats.items()}
        boxes[HOST] = None if self.match.plan.computers else self.layout.host
        self._portraits: dict[int, Portrait] = {}
        for seat, box in boxes.items():
            layer = self.scenery.add(Facing(self.theme, self.place_of(seat)))
            if box and (character := self.character(seat)):
                self._portraits[seat] = layer.add(
                    Portrait(self.theme, character.picture, character.understudy, box)
                )
            elif box:
                disc = box.fitted(1).inset(box.w * 0.14).moved(0, box.h * 0.06)
                layer.panel(disc.inset(-5), PAPER, disc.w)
                layer.panel(disc, self.accent, disc.w)
                layer.icon("person", disc.inset(disc.w * 0.2), PAPER)

    def character(self, seat: int) -> Character | None:
        return self.cast[0] if seat == HOST else self.match.plan.character(seat, self.cast)

    def place_of(self, seat: int) -> Place:
        return self.layout.seats[seat].place if seat in self.layout.seats else Place(self.layout.middle)

    @property
    def turns_to_listener(self) -> int:
        return self.place_of(self.listener).turns

    def layers(self, place: Place) -> tuple[Facing, Facing]:
        """Below the cards and above them, both facing this place's player."""
        return self.marks.add(Facing(self.theme, place)), self.front.add(Facing(self.theme, place))

    def readable_layer(self, box: Box) -> Facing:
        """For words in the middle, which are never upside down for the person who is playing."""
        return self.layers(Place(box, 2 if self.turns_to_listener == 2 else 0))[1]

    def sized(self, style: Style) -> Style:
        return self.theme.enlarged(style)

    # The characters.

    def react(self, winner: int | None, glad: Mood = "pleased", sorry: Mood = "dismayed") -> None:
        """To a seat's success, or with None to the start. They all show it, and one of them speaks."""
        moods = {seat: glad if winner in (seat, None) or seat == HOST else sorry for seat in self._portraits}
        for seat, mood in moods.items():
            if character := self.character(seat):
                self._portraits[seat].show(character.looking(mood), hops=mood == glad)
        speakers = [seat for seat in moods if seat == winner] or list(moods)
        if speakers:
            seat = speakers[self.match.game.move_number % len(speakers)]
            self.speaking = seat, "greeting" if seat == HOST and winner is None else moods[seat]

    def wince(self, seat: int) -> None:
        """At its own bad luck, for which nobody else can take the credit."""
        if seat in self._portraits and (character := self.character(seat)):
            self._portraits[seat].show(character.looking("dismayed"))

    def calm(self) -> None:
        self.speaking = None
        for seat, portrait in self._portraits.items():
            if character := self.character(seat):
                portrait.show(character.picture)

    def advance_scene(self, seconds: float) -> None:
        self.cards.advance(seconds)
        self.confetti.advance(seconds)
        for portrait in self._portraits.values():
            portrait.advance(seconds)

    def _bubble(self) -> _Bubble | None:
        if not (self.speaking and (character := self.character(self.speaking[0]))):
            return None
        seat, mood = self.speaking
        place, face, style = self.place_of(seat), self._portraits[seat].box, self.sized(STRONG)
        room = place.box if self.table_top else self.theme.room.inset(12, 0)
        after, before = room.end - face.end, face.x - room.x
        most = min(26 * style.size, max(after, before)) - 48
        lines = set_lines(self.theme, character.lines[mood], style, most, centred=True)
        w, h, is_after = lines.w + 44, lines.h + 24, after >= min(before, lines.w + 48)
        box = Box(face.end - 8 if is_after else face.x + 8 - w, face.y + 4, w, h)
        if box.bottom > face.bottom - 30:
            return None
        return _Bubble(place, box, character.lines[mood], most, is_after)

    def is_under_bubble(self, area: Box) -> bool:
        bubble = self._bubble()
        return bubble is not None and bubble.place.on_screen(bubble.box).overlaps(area)

    def draw_bubble(self) -> None:
        if not (bubble := self._bubble()):
            return
        place, box, line, most, is_after = bubble
        layer = self.layers(place)[1]
        for size, away in ((22, 4), (13, 24)):
            x = box.x - away if is_after else box.end + away
            self.paper(layer, Box(x, box.bottom + away / 2 - 6, 0, 0).centred(size, size), WHITE, size)
        self.paper(layer, box, WHITE, 26)
        layer.text(line, self.sized(STRONG), box.centred(w=most), INK, "centre", "centre")

    # Marks.

    def paper(self, layer: Layer, box: Box, colour: str = PAPER, radius: float = 14) -> None:
        layer.panel(box.inset(-2).moved(0, 2), INK, radius + 2, alpha=0.55)
        layer.panel(box, colour, radius)

    def tag(
        self, layer: Layer, box: Box, name: str, figure: str = "", words: str = "", *, is_lit: bool = False
    ) -> None:
        """A name, and a figure in words or else alone. What has no room is left to speech and `describe`."""
        style, room = self.sized(CAPTION), box.w - 28

        def width(text: str) -> float:
            return set_lines(self.theme, text, style, 9999).w + 24 if text else 0

        for first, second in ((name, words), (name, figure), ("", figure)):
            if (first or second) and width(first) + width(second) <= room + 24:
                plate = box.centred(w=width(first) + width(second) + 12)
                if is_lit:
                    layer.panel(plate.inset(-5), PAPER, box.h / 2 + 5)
                self.paper(layer, plate, INK if is_lit else PAPER, box.h / 2)
                count, called = plate.inset(6).cut_end(width(second))
                if first:
                    layer.text(first, style, called, PAPER if is_lit else INK, "centre", "centre")
                if second:
                    layer.panel(count, PAPER if is_lit else self.accent, box.h / 2)
                    layer.text(second, style, count, INK if is_lit else PAPER, "centre", "centre")
                return

    def caption(self, name: str, box: Box) -> None:
        if not self.is_overlaid:
            self.tag(self.readable_layer(box), box, name)

    def glow(self, layer: Layer, box: Box, *, softly: bool = False) -> None:
        layer.panel(box.inset(-8 if softly else -12), GOLD, 22, line=6 if softly else 12)

    def beckon(self, layer: Layer, box: Box) -> None:
        """A pointing hand, for those who cannot read the prompt."""
        badge = Box(box.end - 56, min(box.bottom - 64, box.centre[1] + box.h / 6), 72, 72)
        self.paper(layer, badge, GOLD, 36)
        layer.icon("touch", badge.inset(12))

    def space(self, layer: Layer, box: Box) -> None:
        """Where cards could lie."""
        layer.panel(box, INK, 14, alpha=0.16)
        layer.panel(box, PAPER, 14, line=2, alpha=0.5)
