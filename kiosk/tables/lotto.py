"""The lotto table: a bag, the card that has come out of it, and printed sheets whose spaces fill."""

import math
from dataclasses import replace
from typing import NamedTuple

from collection.design.colour import GOLD, PAPER, WHITE, deepened
from collection.games.lotto.rules import Claimed, Drawn, LottoView
from collection.games.lotto.text import LottoText
from collection.games.rules import Event
from collection.paths import bundled
from kiosk.tables import seating
from kiosk.tables.panel_seating import facing_a_panel, near_seat, side_by_side, tag_height, within_reach
from kiosk.tables.seating import GAP, Layout
from kiosk.tables.spots import Spot
from kiosk.tables.table import LOOKING, THINKING, UNTIL_DRAWN, Script, Table
from kiosk.tables.zones import Held, Stock, Zone
from kiosk.widgets.box import Box
from kiosk.widgets.facing import Place
from kiosk.widgets.sprite import CARD_SHAPE, TRAVEL, Pose
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import CAPTION, PROMPT, STRONG, Style

HELD_UP = Zone("held-up")
_CLUE_STYLES = Style(60, 1.1, bold=True), Style(44, 1.1, bold=True), PROMPT, STRONG, CAPTION
_MEASURED = 3  # the longest clues, which decide the size of type for a sheet
_BORDER, _RULE = 20, 6  # round a sheet, and between its spaces


class Sheet(NamedTuple):
    """A seat's sheet, divided for the room that it has."""

    place: Place
    box: Box
    heading: Box | None
    cells: list[Box]  # fewer than its spaces if they would be too small: it is then shown a part at a time
    style: Style | None  # None if it is too small to read


class LottoTable(Table[LottoView]):
    wording: LottoText
    _centre: Box | None = None  # where the people take turns to have their sheet, if their seats lack room

    def lay_out(self, flip: bool) -> Layout:
        self._sheets: dict[tuple[int, bool], Sheet] = {}
        self._sought: dict[int, int] = {}  # by seat: a space that must be on show
        people = self.match.people
        if self.table_top or len(people) <= 2:
            layout = self._seated(people, flip)
            if len(people) == 1 or all(self._is_whole(seat, layout.seats[seat].things) for seat in people):
                return layout
        return self._seated([], flip)

    def _seated(self, near: list[int], flip: bool) -> Layout:
        """With nobody near, one sheet at a time lies in the middle."""
        theme, tag, seats = self.theme, tag_height(self.theme), {}
        if self.table_top:
            layout = seating.table_top(theme, self.match.plan.people, flip, 284 if near else 190)
            middle = self._drawing = layout.middle
            if not near:
                self._drawing, self._centre = (middle.cut_start if middle.w > middle.h else middle.cut_top)(
                    240, GAP
                )
            return layout
        far = [seat for seat in range(self.game.players) if seat not in near]
        layout = facing_a_panel(theme, far, 2, not self.match.plan.computers)
        if theme.portrait:
            sheets = within_reach(theme, layout.middle.cut_bottom(layout.middle.h * 0.62)[0])
            self._drawing = layout.middle.cut_bottom(sheets.h + tag * theme.needs.low_reach, GAP + 8)[1]
            if theme.needs.low_reach:  # the bag must be reached too
                sheets = sheets.cut_start(200, GAP)[1]
        else:
            self._drawing, sheets = layout.middle.cut_start(250 if len(near) == 2 else 470, 2 * GAP)
        for seat, cell in side_by_side(near, sheets, flip).items():
            plate, things = cell.cut_top(tag, 8)
            if theme.needs.low_reach:
                things = within_reach(theme, cell)
                things = things.cut_top(max(0, tag + 8 - (things.y - cell.y)) * (not theme.portrait))[1]
                plate = plate._replace(y=things.y - tag - 8)
            seats[seat] = near_seat(plate, things)
        self._centre = None if near else within_reach(theme, sheets)
        is_above = theme.portrait and theme.needs.text_size == 1  # so the sheet stays in sight
        overlay = self._drawing if is_above else layout.middle.cut_top(tag + 8)[1]
        if theme.needs.reflow:
            overlay = layout.overlay.cut_bottom(theme.screen.h * 0.3 * theme.portrait)[1]
        elif not theme.portrait:
            overlay = overlay._replace(x=sheets.x, w=sheets.w)
        return replace(layout, seats=dict(sorted((layout.seats | seats).items())), overlay=overlay)

    def stock(self) -> Stock:
        view = self.view
        stock: dict[Zone, Held] = {HELD_UP: [view.drawn] if view.drawn else []}
        for seat, laid in enumerate(view.laid):
            stock |= {Zone("space", seat, slot): [card] for slot, card in enumerate(laid) if card}
        return stock

    def poses(self, zone: Zone, held: Held) -> list[Pose]:
        if zone == HELD_UP:
            place, _, card = self._bag_and_card()
            return place.poses([Pose.filling(card)] * len(held))
        sheet = self._sheet(zone.seat)
        cell = self._on_show(zone.seat).get(zone.slot)
        pose = (
            Pose.filling(cell.inset(min(4, cell.h / 12)))
            if cell
            else Pose(*sheet.box.centre, 24, buried=True)
        )
        return sheet.place.poses([pose] * len(held))

    def deal(self) -> Script:
        self._lately.clear()
        self.narration = self.about.goal
        yield UNTIL_DRAWN
        self.host.play("deal")

    def announce(self, seat: int) -> Script:
        if not self.view.drawn:
            self.narrate(self.words.say("{player} reaches into the bag.", player=self.name_of(seat)))
        yield THINKING

    def begin_turn(self, seat: int) -> None:
        view = self.view
        self.listener = seat
        if view.drawn:
            self._sought[seat] = view.spaces[seat].index(self.wording.first_fit(seat))
        self.wording.on_show = {view.spaces[seat][slot] for slot in self._on_show(seat)}
        super().begin_turn(seat)

    def animate(self, event: Event) -> Script:
        match event:
            case Drawn(_, card):
                self.calm()
                place, bag, _ = self._bag_and_card()
                mouth = Pose(bag.centre[0], bag.y + bag.h / 4, 24, -20)
                self.zones.fill({HELD_UP: [card]}, place.poses([mouth])[0])
                self.host.play("card")
                yield TRAVEL if self.match.is_person(self.game.turn) else 1.4 * LOOKING
            case Claimed(seat, card, space):
                slot = self._sought[seat] = self.view.spaces[seat].index(space)
                self.zones.shift(HELD_UP, Zone("space", seat, slot), [card])
                yield from self.pay_off(seat, [card])

    def spots(self) -> dict[str, Spot]:
        spots: dict[str, Spot] = {}
        for seat in self.layout.seats:
            sheet = self._sheet(seat)
            is_hidden = self.is_overlaid and sheet.place.area.overlaps(self.layout.overlay)
            self._draw_sheet(seat, sheet, is_worded=not is_hidden)
            if seat == self.active and self.match.is_person(seat):
                for slot, cell in self._on_show(seat).items():
                    space = self.view.spaces[seat][slot]
                    spots[f"space:{space}"] = Spot(
                        sheet.place, cell, self.wording.space_name(space), glows=False
                    )
            elif self.turn:
                spots[f"space:sheet-{seat}"] = Spot(sheet.place, sheet.box, self._title(seat))
        place, bag, _ = self._bag_and_card()
        under = self.layers(place)[0]
        under.picture(bundled("assets") / "pieces" / "bag.svg", bag)
        return spots | {"bag": Spot(place, bag, self.words.say("The bag"))}

    # Where things lie.

    def _bag_and_card(self) -> tuple[Place, Box, Box]:
        place = Place(self._drawing, self.turns_to_listener)
        box, theme = place.box, self.theme
        if theme.portrait and theme.needs.low_reach:
            low = within_reach(theme, self.layout.middle)
            return place, low.cut_start(190)[0].inset(8).fitted(1), box.fitted(CARD_SHAPE)
        if box.w > 1.2 * box.h:
            bag, card = box.centred(w=min(box.w, 1.8 * box.h)).cut_start(min(box.h, box.w * 0.55), GAP)
            return place, bag.inset(12).fitted(1), card.inset(4).fitted(CARD_SHAPE)
        if box.w > 0.6 * box.h:
            side = min(box.w * 0.62, box.h * 0.48)  # the card rises from the bag's mouth
            bag, card = box.cut_bottom(side)[0].cut_start(side)[0], box.cut_end(box.w * 0.56)[0]
            return place, bag, card.cut_top(box.h - side * 0.6)[0].fitted(CARD_SHAPE)
        bag, card = box.centred(h=min(box.h, 2.6 * box.w)).cut_bottom(min(box.w, box.h * 0.38), GAP)
        return place, bag.inset(8).fitted(1), card.fitted(CARD_SHAPE)

    def _sheet(self, seat: int) -> Sheet:
        is_person = self.match.is_person(seat)
        centre = self._centre if is_person and seat == self.listener else None
        if (key := (seat, bool(centre))) not in self._sheets:
            place = Place(centre, self.turns_to_listener) if centre else self.place_of(seat)
            box = place.box if centre else self.layout.seats[seat].things
            is_touched = bool(centre) or (is_person and not self._centre)
            self._sheets[key] = self._divided(seat, place, box, is_touched)
        return self._sheets[key]

    def _is_whole(self, seat: int, box: Box) -> bool:
        return len(self._divided(seat, Place(box), box, True).cells) == len(self.view.spaces[seat])

    def _divided(self, seat: int, place: Place, box: Box, is_touched: bool) -> Sheet:
        spaces = self.view.spaces[seat]
        clues = sorted(filter(None, map(self._words_on, spaces)), key=len, reverse=True)[:_MEASURED]
        shape = 1.3 if max(map(len, clues), default=0) <= 6 else 2.2
        box = box.centred(w=min(box.w, box.h * (4 if is_touched else 3)))
        inside, heading = box.inset(min(_BORDER, box.h / 14)), None
        title, style = self._title(seat), self.sized(STRONG)
        if inside.h > 8 * style.size and set_lines(self.theme, title, style, 9999).w < inside.w:
            heading, inside = inside.cut_top(style.size * 1.5, 4)
        parts = 1
        while True:
            cells = _grid(inside, math.ceil(len(spaces) / parts), shape if clues else 0.9)
            legible = self._clue_style(clues, cells[0])
            is_usable = legible and min(cells[0].w, cells[0].h) >= self.theme.target
            if is_usable or not is_touched:
                return Sheet(place, box, heading, cells, legible)
            if len(cells) <= 2:
                return Sheet(place, box, heading, cells, self.sized(CAPTION))
            parts += 1

    def _clue_style(self, clues: list[str], cell: Box) -> Style | None:
        room = cell.inset(6, 2)

        def fits(style: Style) -> bool:
            # Setting type is slow, so what plainly has no room is not tried.
            letters = max([2, *map(len, clues)])
            if min(room.w, room.h) < style.size or room.w * room.h < 0.4 * letters * style.size**2:
                return False
            set_out = (set_lines(self.theme, clue, style, room.w, centred=True) for clue in clues)
            h = min(room.h, 1.9 * style.size) if style.size > self.sized(PROMPT).size else room.h  # one line
            return all(lines.h <= h and lines.w <= room.w * 0.94 for lines in set_out)

        styles = [self.sized(style) for style in _CLUE_STYLES]
        return next(filter(fits, styles)) if fits(styles[-1]) else None

    def _on_show(self, seat: int) -> dict[int, Box]:
        """By each space's place on the sheet."""
        cells = self._sheet(seat).cells
        first = self._sought.get(seat, 0) // len(cells) * len(cells)
        return dict(zip(range(first, len(self.view.spaces[seat])), cells, strict=False))

    # Drawing.

    def _title(self, seat: int) -> str:
        return self.pack.group(self.view.sheets[seat]).name

    def _words_on(self, space: str) -> str:
        """Empty if it shows a picture."""
        card = self.pack.card(space)
        return card.clue or ("" if self.exhibit.face(space).picture else card.name)

    def _draw_sheet(self, seat: int, sheet: Sheet, *, is_worded: bool) -> None:
        layer = self.layers(sheet.place)[0]
        ink = deepened(self.pack.group(self.view.sheets[seat]).colour or self.accent, 7.5)
        self.paper(layer, sheet.box, PAPER, 10)
        layer.panel(sheet.box.inset(min(10, sheet.box.h / 30)), ink, 7)

        def shows(box: Box) -> bool:
            return is_worded and not self.is_under_bubble(sheet.place.on_screen(box))

        if sheet.heading and shows(sheet.heading):
            layer.text(self._title(seat), self.sized(STRONG), sheet.heading, PAPER, "centre", "centre")
        for slot, cell in self._on_show(seat).items():
            space = self.view.spaces[seat][slot]
            if self.zones[Zone("space", seat, slot)]:
                layer.panel(cell, PAPER, 10, line=2, alpha=0.5)
                if is_worded and cell.h > 100:  # or a laid card could pass for a printed picture
                    over, badge = self.layers(sheet.place)[1], Box(cell.end - 54, cell.bottom - 54, 48, 48)
                    self.paper(over, badge, GOLD, 24)
                    over.icon("tick", badge.inset(6))
                continue
            layer.panel(cell, WHITE, min(8, cell.h / 8))
            if min(cell.w, cell.h) > 150:
                layer.panel(cell.inset(5), ink, 10, line=1.5, alpha=0.5)
            if words := self._words_on(space):
                if sheet.style and shows(cell):
                    layer.text(words, sheet.style, cell.inset(6, 2), ink, "centre", "centre")
            elif picture := self.exhibit.face(space).picture:
                layer.picture(picture, cell.inset(min(4, cell.h / 10)))


def _grid(box: Box, count: int, shape: float) -> list[Box]:
    """Cells that fill the box, as near to this shape and with as few left over as can be."""
    gap = min(_RULE, box.h / 30)

    def merit(rows: int) -> float:
        w, h = box.w / math.ceil(count / rows), box.h / rows
        return min(w / shape, h) * math.sqrt(w * h) * (1 if count % rows else 1.25)

    rows = max(range(1, count + 1), key=merit)
    across = math.ceil(count / rows)
    strips = box.rows(math.ceil(count / across), gap)
    w = strips[0].columns(across, gap)[0].w
    return [
        cell
        for n, strip in enumerate(strips)
        for cell in strip.columns(min(across, count - n * across), gap, w)
    ]
