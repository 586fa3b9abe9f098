"""The keypad and the switch: which control has the focus, the order that it follows, and its ring."""

from collection.design.colour import INK
from kiosk.devices.keypad import Key
from kiosk.render.colour import FOCUS
from kiosk.visit.host import Host
from kiosk.visit.routes import ATTRACT, IDLE
from kiosk.widgets.control import Control
from kiosk.widgets.layer import Layer
from kiosk.widgets.stage import Stage, Surface

_SLOWER = 2
_MOST_PLACES = 32
_TOUCHES_TO_LEAVE = 3
_BETWEEN = ""  # the focus rests on nothing, where any answer would be a prompt to give it
_ORDER = {"paging": 1, "main": 2, "aside": 3}


class Focus:
    """It is kept as a key, because screens draw their controls again and again."""

    def __init__(self, host: Host, stage: Stage, scan_seconds: float) -> None:
        self._host, self._stage, self._scan_seconds = host, stage, scan_seconds
        self.forget()

    def forget(self) -> None:
        self.is_shown = False
        self.moves = 0  # how often it has been put somewhere
        self.was_moved_by_hand = False
        self._key = _BETWEEN
        self._place: object = None
        self._cue = self._touches = 0
        self._rested = 0.0
        self._has_started_speech = self._has_gone_round = False
        self._left_at: dict[object, str] = {}
        self._ringed: Control | None = None
        self._stage.focus_ring.clear_widgets()

    def order(self) -> list[Control]:
        return [control for surface in self._stage.surfaces[-2:] for control in in_order(surface)]

    @property
    def control(self) -> Control | None:
        return next((each for each in self.order() if each.key == self._key), None) if self.is_shown else None

    def press(self, key: Key) -> None:
        host, needs = self._host, self._host.needs
        if not needs.keypad:
            self.forget()
            needs.keypad = True
            host.redraw()
        is_arriving = not self.is_shown or needs.scanning != (key == "switch")
        self.is_shown, needs.scanning, self._rested, self._touches = True, key == "switch", 0, 0
        # Whoever cannot see the screen cannot find the button for speech.
        if not needs.read_aloud and (key == "repeat" or not (self._has_started_speech or needs.scanning)):
            needs.read_aloud = self._has_started_speech = True
            host.redraw()
        self.moves += key != "repeat"
        self.was_moved_by_hand = key in ("next", "previous", "menu")
        if host.visit.route == ATTRACT:
            host.home()
        elif IDLE in host.visit.sheets:
            host.close()
        elif not is_arriving and key != "repeat":
            self._act(key)

    def finger_landed(self) -> None:
        """One stray key must not keep a table-top game upright for everyone who is touching it."""
        needs = self._host.needs
        self.is_shown = needs.scanning = False
        self._touches += 1
        if needs.keypad and self._host.table_top and self._touches >= _TOUCHES_TO_LEAVE:
            needs.keypad, needs.read_aloud = False, needs.read_aloud and not self._has_started_speech
            self._host.redraw()

    def catch_up(self, seconds: float) -> None:
        if self.is_shown:
            self._settle()
            self._scan(seconds)
        control = self.control
        if control is not self._ringed:
            self._ringed = control
            self._stage.focus_ring.clear_widgets()
            if control:
                ring = Layer(control.theme)
                ring.panel(control.area.inset(-16), INK, 30, line=18)
                ring.panel(control.area.inset(-12), FOCUS, 26, line=10)
                self._stage.focus_ring.add_widget(ring)

    def _act(self, key: Key) -> None:
        page, bar = map(in_order, self._stage.surfaces[-2:])
        if key in ("next", "previous"):
            self._step(1 if (key == "next") != self._host.theme.mirrored else -1)
        elif key == "menu":
            self._put(likeliest(page or bar) if self.control in bar else language_or_first(bar))
        elif control := self.control:
            control.action()
        else:
            self._step(1)

    def _scan(self, seconds: float) -> None:
        needs, surface = self._host.needs, self._stage.surfaces[-2]
        is_listening = self._host.voice.is_speaking or self._host.voice.is_playing_recording
        if not needs.scanning or is_listening or surface.is_being_watched:
            return
        self._rested += seconds
        if self._rested < self._scan_seconds * (_SLOWER if needs.more_time else 1):
            return
        # In a game, the moves come round twice before the long way through everything else.
        moves = [each for each in in_order(surface) if each.role == "plain"]
        if surface.cue and moves and self.control is moves[-1] and not self._has_gone_round:
            self._has_gone_round = True
            self._put(moves[0])
        else:
            self._step(1)

    def _settle(self) -> None:
        surface, visit = self._stage.surfaces[-2], self._host.visit
        page, place = in_order(surface), (visit.sheets or visit.trail)[-1]
        by_key = {each.key: each for each in self.order()}
        held = by_key.get(self._key)
        if place != self._place and not surface.cue:
            self._remember(place)
            earlier = held if held and held.role == "tab" else by_key.get(self._left_at.get(place, _BETWEEN))
            self._put(earlier if earlier and earlier in page else likeliest(page or self.order()))
        elif (place, surface.cue) != (self._place, self._cue):
            self._remember(place)
            self._has_gone_round = self.was_moved_by_hand = False
            is_apt = held and held.role == "plain" and held in page
            if surface.asks_an_open_question:
                self._put(None)
            elif held and is_apt and (held.is_suggested or not any(each.is_suggested for each in page)):
                self._put(held)
            else:
                self._put(likeliest(page or self.order()))
        elif not (held or (self._key == _BETWEEN and surface.asks_an_open_question)):
            self.was_moved_by_hand = False
            self._put(successor(self._key, page or self.order()))
        self._place, self._cue = place, surface.cue

    def _remember(self, place: object) -> None:
        if len(self._left_at) > _MOST_PLACES:
            self._left_at.clear()
        if place != self._place:
            self._left_at[self._place] = self._key

    def _step(self, step: int) -> None:
        order = self.order()
        if control := self.control:
            self._put(order[(order.index(control) + step) % len(order)])
        else:
            self._put(([each for each in order if each.role == "plain"] or order)[0 if step > 0 else -1])

    def _put(self, control: Control | None) -> None:
        self._key, self._rested = control.key if control else _BETWEEN, 0
        self.moves += 1


def in_order(surface: Surface) -> list[Control]:
    reachable = (each for each in surface.controls() if each.role != "extra")
    return sorted(reachable, key=lambda each: _ORDER.get(each.role, 0))


def likeliest(controls: list[Control]) -> Control:
    """What a glance would pick out: what glows, a choice to change, the way on, or else the first."""

    def unlikeliness(control: Control) -> int:
        if control.is_suggested:
            return 0
        if control.is_chosen and control.role == "plain":
            return 1
        if control.role == "main" and control.key != "close":
            return 2
        return 4 if control.key in ("previous", "reveal") else 3  # nobody uncovers a thing by accident

    return min(controls, key=unlikeliness)


def successor(key: str, controls: list[Control]) -> Control:
    """For a control that has gone, another of its kind: after a letter, a letter and not Delete."""
    kind = key.rpartition(":")[0]
    kin = (each for each in controls if kind and each.key.rpartition(":")[0] == kind)
    return next(kin, None) or likeliest(controls)


def language_or_first(bar: list[Control]) -> Control:
    """Someone who cannot follow the speech needs the languages before anything else."""
    return next((each for each in bar if each.key.startswith("language")), bar[0])
