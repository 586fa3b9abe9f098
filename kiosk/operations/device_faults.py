"""What is wrong with the glass, the keys, the sound or the graphics of a kiosk that is running."""

import logging
import os
from pathlib import Path

from kiosk.devices.mixer import mixer
from kiosk.devices.software_gl import is_drawn_in_software
from kiosk.operations.doctor.result import Result
from kiosk.operations.station import Station
from kiosk.operations.systemd import is_managed

log = logging.getLogger(__name__)

GRAPHICS_CARDS = Path("/dev/dri")
_NO_SOUND = "The sound device has dropped out, so there is no sound or speech. Check its cable."


class DeviceFaults:
    """Use it on the frame loop. `findings` and `fault` may be read from any thread."""

    def __init__(self, station: Station) -> None:
        self._station = station
        is_installed = is_managed() and os.environ.get("SDL_VIDEODRIVER") == "x11"
        self._graphics = [_software_drawing()] if is_installed and is_drawn_in_software() else []
        self.findings: list[Result] = []

    @property
    def fault(self) -> str:
        """For the studio, which hears of a warning only once, from the log."""
        return " ".join(each.message for each in self.findings if each.level == "fault")

    def look(self) -> None:
        faults = {
            "Touch and keys": self._station.stuck.fault,
            "Sound": _NO_SOUND if mixer().has_lost_its_device() else "",
        }
        findings = [
            *(Result(name, "fault", fault) for name, fault in faults.items() if fault),
            *self._graphics,
        ]
        for each in findings:
            if each not in self.findings:
                log.warning("%s: %s", each.name, each.message)
        self.findings = findings


def _software_drawing() -> Result:
    found = "The picture is drawn in software, which is slow."
    if any(GRAPHICS_CARDS.glob("renderD*")):
        return Result("Graphics", "fault", found, "The graphics card is not in use: restart the computer.")
    return Result("Graphics", "warning", found, "If there is a graphics card, install its firmware.")
