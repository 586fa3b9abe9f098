"""Asking the X server about screens and touchscreens, by its own tools, so that any thread may ask."""

import os
import re
import subprocess
from dataclasses import dataclass

from collection.errors import CollectionError

_PATIENCE = 10  # seconds
_OUTPUT = re.compile(
    r"^(?P<name>\S+) (?P<state>connected|disconnected|unknown connection)(?P<primary> primary)?"
    r"(?: (?P<w>\d+)x(?P<h>\d+)\+\d+\+\d+)?(?: (?P<turn>left|right|inverted))?"
    r"(?:.* (?P<mm_w>\d+)mm x (?P<mm_h>\d+)mm)?",
    re.MULTILINE,
)
_POINTER = re.compile(r"\W*(?P<name>.*?)\s*\tid=(?P<id>\d+)\t\[slave +pointer")
_DIRECT = re.compile(r"Touch mode: direct\s+Max number of touches: (?P<most>\d+)")


@dataclass(frozen=True)
class Output:
    name: str
    connected: bool
    primary: bool
    size: tuple[int, int] | None  # None when it shows nothing
    turn: str  # as xrandr names it
    millimetres: tuple[int, int]  # as the screen claims, or zeros


@dataclass(frozen=True)
class Touchscreen:
    id: str
    name: str
    multi_touch: bool


def ask(*command: str) -> str:
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, errors="replace", timeout=_PATIENCE, env=environment
        )
    except OSError as error:
        raise CollectionError(f"Cannot run {command[0]}: {error.strerror}. Run deploy/setup.") from error
    except subprocess.TimeoutExpired as error:
        raise CollectionError("The X server does not answer.") from error
    if done.returncode:
        reason = done.stderr.strip().partition("\n")[0].rstrip(". ")
        raise CollectionError(f"{command[0]} failed: {reason}.")
    return done.stdout


def outputs() -> list[Output]:
    """The one for visitors comes first. `--current` spares the screens a probe, which can drop frames."""
    return read_outputs(ask("xrandr", "--current"))


def read_outputs(listing: str) -> list[Output]:
    found = [
        Output(
            line["name"],
            line["state"] == "connected",
            bool(line["primary"]),
            (int(line["w"]), int(line["h"])) if line["w"] else None,
            line["turn"] or "normal",
            (int(line["mm_w"] or 0), int(line["mm_h"] or 0)),
        )
        for line in _OUTPUT.finditer(listing)
    ]
    return sorted(found, key=lambda output: (not output.connected, not output.primary))


def touchscreens() -> list[Touchscreen]:
    """Older ones take one finger, and pass for a mouse that gives absolute positions."""
    found = []
    for device in re.split(r"\n(?=[^\t\n])", ask("xinput", "list", "--long")):
        pointer = _POINTER.match(device)
        direct = _DIRECT.search(device)
        if pointer and (direct or "Mode: absolute" in device):
            multi_touch = direct is not None and direct["most"] != "1"  # 0 is a number that X does not know
            found.append(Touchscreen(pointer["id"], pointer["name"], multi_touch))
    return found
