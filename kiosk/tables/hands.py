"""Tables where each player holds a hand of cards."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from collection.design.colour import GOLD, INK, PAPER
from collection.games.rules import HandView
from kiosk.tables.spots import Spot
from kiosk.tables.table import THINKING, Script, Table
from kiosk.tables.zones import Held, Zone
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.widgets.box import Box, Point
from kiosk.widgets.cards import fan, held_fan
from kiosk.widgets.control import RADIUS, Button, Control, filled
from kiosk.widgets.facing import Facing
from kiosk.widgets.sprite import Pose
from kiosk.widgets.theme import CAPTION, HEADING, PROMPT, Theme

V = TypeVar("V", bound=HandView)
_RAISED = 22


class HandsTable(Table[V]):
    """People who keep secrets pass the turn behind a cover or, on a table-top, each hold a button to look."""

    def __init__(self, host: Host, route: Route) -> None:
        self._holding: set[int] = set()
        if (match := host.visit.matches[route.record]).viewer != match.game.turn:
            match.viewer = None
        super().__init__(host, route)
        for seat in match.people if self.wording.discreet else ():
            self._add_hold(seat)

    def near_seats(self) -> list[int]:
        return [self.match.near]

    def needs_to_look(self) -> bool:
        """Whether the step that is due depends on the player's cards."""
        return True

    def sees(self, seat: int) -> bool:
        if not self.match.keeps_secrets:
            return self.match.is_person(seat)
        return seat in self._holding if self.table_top else seat == self.match.viewer

    @property
    def is_concealed(self) -> bool:
        return not (self.is_busy or self.sees(self.active)) and self.needs_to_look()

    def held(self, seat: int) -> Held:
        return self.game.view(seat).hand if self.sees(seat) else [None] * self.view.hand_sizes[seat]

    def shares(self, seat: int) -> tuple[Box, Box | None]:
        """A seat's room for its hand, and for what it has laid down unless that goes in the middle."""
        spots = self.layout.seats[seat]
        box, is_open = (
            spots.things,
            self.match.is_person(seat) and (self.table_top or not self.match.keeps_secrets),
        )
        if not (spots.is_far or self.table_top):
            return box, None
        if self.table_top and is_open and box.w < 1200:
            laid, hand = box.cut_top(box.h * 0.3, 24)
            return hand, laid
        if box.w < 1.3 * box.h:
            return box.cut_top(box.h * 0.55, 8)
        return box.cut_start(box.w * (0.66 if is_open else 0.4), 16)

    def hand_places(self, seat: int, count: int) -> list[tuple[Pose, Box]]:
        box = self.shares(seat)[0]
        if self.sees(seat) or (self.match.is_person(seat) and not self.layout.seats[seat].is_far):
            return fan(count, box.inset(16 * self.theme.portrait, 0), 320 if self.game.players == 2 else 250)
        return [(pose, pose.box) for pose in held_fan(count, box)]

    def hand_poses(
        self, seat: int, count: int, raised: Callable[[int], bool] = lambda _: False
    ) -> list[Pose]:
        poses = [
            pose._replace(y=pose.y - _RAISED * raised(n))
            for n, (pose, _) in enumerate(self.hand_places(seat, count))
        ]
        return self.place_of(seat).poses(poses)

    def hand_spots(self) -> dict[str, Spot]:
        """The cards of whoever is to move."""
        seat, sprites = self.active, self.zones[Zone("hand", self.active)]
        if self.is_busy or (self.is_concealed and not self.table_top):
            return {}
        names = [sprite.face.name or self.words.say("Hidden card") for sprite in sprites]
        return {
            f"hand:{n}": Spot(self.place_of(seat), box, names[n], [sprites[n]], glows=False)
            for n, (_, box) in enumerate(self.hand_places(seat, len(sprites)))
        }

    def announce(self, seat: int) -> Script:
        self.end_look()
        yield THINKING

    def end_look(self) -> None:
        """Hide a shared screen's open hand before anyone else's move is shown."""
        viewer, self.match.viewer = self.match.viewer, None
        if viewer is not None:
            self._hide(viewer)

    def begin_turn(self, seat: int) -> None:
        if self.match.viewer != seat:
            self.end_look()
        if not self.table_top and self.match.near != seat:
            self.match.near = seat
            self.set_out()
        super().begin_turn(seat)

    def refresh(self) -> None:
        super().refresh()
        if self.is_concealed and self.table_top:
            self.glow(self.layers(self.place_of(self.active))[0], self._hold_box(self.active).inset(3))
        elif self.is_concealed:
            self._draw_cover()

    def touch(self, key: str) -> None:
        if self.is_concealed and not self.table_top:
            self.hint()
        else:
            super().touch(key)

    def prompt(self) -> str:
        say, player = self.words.say, self.name_of(self.active)
        if self.is_concealed and self.table_top:
            return say("{player}: hold the gold button to look at your cards.", player=player)
        if self.is_concealed:
            return say("Pass the turn to {player}.", player=player)
        if self.match.is_you(self.active) or self.match.keeps_secrets:
            return super().prompt()
        return say("{player}: {instruction}", player=player, instruction=super().prompt())

    def briefing(self) -> list[str]:
        if self.by_name and self.is_concealed:
            return [self.words.say("Everyone else, look away and cover your ears!")]
        is_needed = self.by_name and self.sees(self.active) and self.needs_to_look()
        return self.wording.hand(self.game.view(self.active)) if is_needed else []

    def _draw_cover(self) -> None:
        box, say = self.place_of(self.active).area.inset(-8, -4), self.words.say
        self.paper(self.front, box, PAPER, 18)
        heading, button = (
            box.inset(24, 12).centred(h=min(box.h - 24, 260 * self.theme.needs.text_size)).rows(2, 12)
        )
        self.front.text(
            say("Everyone else, look away!"),
            self.sized(HEADING if box.w < 1200 or box.h > 300 else PROMPT),
            heading,
            INK,
            "centre",
            "centre",
        )
        name = say("{player}: show my cards", player=self.name_of(self.active))
        button = button.centred(w=min(button.w, 720 * self.theme.needs.text_size))
        self.front.add(
            Button(
                self.theme,
                "uncover",
                name,
                button,
                self._uncover,
                filled(self.accent),
                "eye",
                self.sized(PROMPT),
            )
        ).mark(suggested=True)

    def _uncover(self) -> None:
        self.match.viewer = self.active
        self.host.play("card")
        self.zones.name(Zone("hand", self.active), self.held(self.active))
        self.host.tell(*self.briefing())
        self.point_out("")

    def _hide(self, seat: int) -> None:
        hand = Zone("hand", seat)
        for sprite in self.zones[hand]:
            sprite.card = None
        self.zones.arrange(hand, at_once=True)

    def _hold_box(self, seat: int) -> Box:
        box = self.layout.seats[seat].buttons
        assert box is not None
        return box.cut_top(self.theme.target + 8, 8)[1]

    def _add_hold(self, seat: int) -> None:
        # Kept apart from what `refresh` draws again, because a finger stays on it.
        box, name = self._hold_box(seat), self.words.say("Hold to look")
        layer = self.add(Facing(self.theme, self.place_of(seat)))
        hold = layer.add(Hold(self.theme, f"hold:{seat}", name, box, partial(self._look, seat)))
        hold.panel(box, GOLD, RADIUS)
        icon, words = box.inset(6).centred(h=min(box.h - 12, 136)).cut_top(42)
        hold.icon("eye", icon)
        hold.text(name, CAPTION, words, INK, "centre", "centre")

    def _look(self, seat: int, holding: bool) -> None:
        hand = Zone("hand", seat)
        if not holding:
            self._holding.discard(seat)
            self._hide(seat)
        else:
            self._holding.add(seat)
            # In mid-animation the rules may be a step ahead of the table; the cards then show as it settles.
            if len(self.zones[hand]) == len(held := self.held(seat)):
                self.zones.name(hand, held)
        self.refresh()


class Hold(Control):
    """Does something for only as long as a finger is on it."""

    def __init__(self, theme: Theme, key: str, name: str, box: Box, switch: Callable[[bool], None]) -> None:
        super().__init__(theme, key, name, box, lambda: None)
        self._switch = switch
        self._fingers: set[int] = set()

    def press(self, finger: int, point: Point) -> None:
        super().press(finger, point)
        self._fingers.add(finger)
        self._switch(True)

    def abandon(self, finger: int) -> None:
        if finger in self._fingers:
            self._fingers.remove(finger)
            if not self._fingers:
                super().abandon(finger)
                self._switch(False)
