"""The keypad and the switch: which control has the focus, and the ring that shows it."""

from kiosk.access.keypad import Key
from kiosk.host import Host
from kiosk.render.colour import GOLD, INK
from kiosk.visit import ATTRACT, IDLE
from kiosk.widgets.control import Control
from kiosk.widgets.layer import Layer
from kiosk.widgets.stage import Stage, Surface

_ORDER = {"paging": 1, "main": 2, "aside": 3}
_SLOWER = 2
_MOST_PLACES = 32


class Focus:
    """It is kept as a key, because screens draw their controls again and again."""

    def __init__(self, host: Host, stage: Stage, scan_seconds: float) -> None:
        self._host, self._stage, self._scan_seconds = host, stage, scan_seconds
        self.forget()

    def forget(self) -> None:
        self.is_shown = False
        self.moves = 0  # how often it has been put somewhere
        self._key = ""
        self._place: object = None
        self._cue = self._rested = 0.0
        self._left_at: dict[object, str] = {}
        self._ringed: Control | None = None
        self._stage.focus_ring.clear_widgets()

    def order(self) -> list[Control]:
        return [control for surface in self._stage.surfaces[-2:] for control in _in_order(surface)]

    @property
    def control(self) -> Control | None:
        return next((each for each in self.order() if each.key == self._key), None) if self.is_shown else None

    def press(self, key: Key) -> None:
        host, needs = self._host, self._host.needs
        was_shown, was_scanning = self.is_shown, needs.scanning
        self.is_shown, needs.scanning, self._rested = True, key == "switch", 0
        if not needs.keypad:
            # Whoever cannot see the screen cannot find the button for speech.
            needs.keypad, needs.read_aloud = True, needs.read_aloud or key != "switch"
            host.redraw()
        if host.visit.route == ATTRACT:
            host.home()
        elif IDLE in host.visit.sheets:
            host.close()
        elif not was_shown or needs.scanning != was_scanning:
            self.moves += 1
        elif key in ("next", "previous"):
            self._step(1 if (key == "next") != host.theme.mirrored else -1)
        elif key == "menu":
            page, bar = map(_in_order, self._stage.surfaces[-2:])
            self._put(_likeliest(page or bar) if self.control in bar else _language_or_first(bar))
        elif key != "repeat" and (control := self.control):
            control.action()

    def hide(self) -> None:
        """A finger has taken over."""
        self.is_shown = self._host.needs.scanning = False

    def _scan(self, seconds: float) -> None:
        needs = self._host.needs
        if not needs.scanning or self._host.voice.is_speaking or self._stage.surfaces[-2].is_being_watched:
            return
        self._rested += seconds
        if self._rested >= self._scan_seconds * (_SLOWER if needs.more_time else 1):
            self._step(1)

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
                ring.panel(control.area.inset(-12), INK, 26, line=14)
                ring.panel(control.area.inset(-8), GOLD, 22, line=6)
                self._stage.focus_ring.add_widget(ring)

    def _settle(self) -> None:
        surface, visit = self._stage.surfaces[-2], self._host.visit
        page, place = _in_order(surface), (visit.sheets or visit.trail)[-1]
        by_key = {each.key: each for each in self.order()}
        if place != self._place:
            if len(self._left_at) > _MOST_PLACES:
                self._left_at.clear()
            self._left_at[self._place] = self._key
            held = by_key.get(self._key)
            earlier = held if held and held.role == "tab" else by_key.get(self._left_at.get(place, ""))
            is_fresh = earlier not in page or surface.cue > 0
            self._put(earlier if earlier and not is_fresh else _likeliest(page or self.order()))
        elif surface.cue != self._cue:
            held = by_key.get(self._key)
            stays = held and held.role == "plain" and held in page
            stays = stays and held and (held.is_suggested or not any(each.is_suggested for each in page))
            self._put(held if held and stays else _likeliest(page))
        elif self._key not in by_key:
            self._put(_likeliest(page or self.order()))
        self._place, self._cue = place, surface.cue

    def _step(self, step: int) -> None:
        order = self.order()
        keys = [each.key for each in order]
        self._put(order[(keys.index(self._key) + step) % len(order)])

    def _put(self, control: Control) -> None:
        self._key, self._rested = control.key, 0
        self.moves += 1


def _in_order(surface: Surface) -> list[Control]:
    reachable = (each for each in surface.controls() if each.role != "extra")
    return sorted(reachable, key=lambda each: _ORDER.get(each.role, 0))


def _likeliest(controls: list[Control]) -> Control:
    """What a glance would pick out: what glows, else the way on, else the first."""

    def unlikeliness(control: Control) -> int:
        if control.is_suggested or (control.role == "main" and control.key != "close"):
            return 0
        return 2 if control.key in ("previous", "reveal") else 1  # nobody uncovers a thing by accident

    return min(controls, key=unlikeliness)


def _language_or_first(bar: list[Control]) -> Control:
    """Someone who cannot follow the speech needs the languages before anything else."""
    return next((each for each in bar if each.key.startswith("language")), bar[0])
