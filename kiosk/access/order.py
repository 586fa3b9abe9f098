"""The order in which the focus meets controls, and where it starts."""

from kiosk.widgets.control import Control
from kiosk.widgets.stage import Surface

_ORDER = {"paging": 1, "main": 2, "aside": 3}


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
