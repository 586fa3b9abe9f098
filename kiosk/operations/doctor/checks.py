"""Every check, in the order that a technician should mend them."""

import logging
from collections.abc import Callable
from pathlib import Path

from collection.errors import CollectionError
from kiosk.operations.doctor import content, devices, screen, setup
from kiosk.operations.doctor.result import Finding, Result
from kiosk.operations.settings import Settings

log = logging.getLogger(__name__)


def run_checks(settings: Settings, data: Path) -> list[Result]:
    """Never raises, and changes nothing. It waits on the disk and the network: call it off the frame loop."""
    checks: dict[str, Callable[[], Finding]] = {
        "Settings": lambda: setup.settings_file(settings),
        "Display": lambda: screen.display(settings.screen),
        "Touch": screen.touch,
        "Size": lambda: screen.physical_size(settings.screen),
        "Keypad": lambda: devices.keypad(settings.keypad),
        "Sound": devices.sound,
        "Content": lambda: content.releases(settings, data),
        "Fonts": lambda: content.fonts(data),
        "Speech": lambda: content.speech(data),
        "Disk": lambda: setup.disk(data),
        "Studio": lambda: setup.studio(settings.studio, data),
    }
    return [Result(name, *_guarded(name, check)) for name, check in checks.items()]


def _guarded(name: str, check: Callable[[], Finding]) -> Finding:
    try:
        return check()
    except CollectionError as error:
        return Finding("fault", str(error))
    except Exception as error:  # one broken check must not hide the others
        log.debug("The %s check failed", name, exc_info=True)
        return Finding("fault", f"The check failed: {error!r}.", "Install the program again.")
