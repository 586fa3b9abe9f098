"""The settings file, the data folder and the link to the studio."""

import os
import shutil
from datetime import datetime
from pathlib import Path

from collection.updates.connection import Unreachable
from collection.updates.offer import BadRelease, read_pointer
from collection.updates.sources import Absent, opened
from collection.updates.trust import Trust
from kiosk.operations.doctor.result import Finding
from kiosk.operations.settings import Settings, Studio, settings_path, usable_settings

FULL, LOW = 50_000_000, 1_000_000_000  # free bytes
_PATIENCE = 5  # seconds


def settings_file(settings: Settings) -> Finding:
    path = settings_path()
    if faults := usable_settings(path)[1]:
        return Finding("fault", "\n".join(faults))
    now = datetime.now().astimezone()
    found = (
        f"{f'{path} is sound' if path.exists() else f'There is no {path}, so the defaults apply'}. "
        f"It is {now:%A %H:%M %Z}, and the gallery is {'open' if settings.hours.is_open(now) else 'closed'}."
    )
    if not settings.staff.pin:
        return Finding("warning", found, "The staff menu is off until you set staff.pin.")
    return Finding("ok", found)


def disk(data: Path) -> Finding:
    folder = next(each for each in (data, *data.parents) if os.path.exists(each))  # noqa: PTH110
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        remedy = "Let the kiosk's user write there, or set KIOSK_DATA to another folder."
        return Finding("fault", f"Nothing can be saved in {data}.", remedy)
    free = shutil.disk_usage(folder).free
    found = f"{free // 10**6:,} MB are free for {data}."
    if free < LOW:
        return Finding(
            "fault" if free < FULL else "warning", found, "Make room, or new releases cannot come."
        )
    return Finding("ok", found)


def studio(settings: Studio, data: Path) -> Finding:
    """Asks for the current release, because a report would overwrite what the fleet page shows."""
    if not settings.address:
        if settings.token:
            return Finding("warning", "There is a token but no address.", "Set studio.address.")
        return Finding("ok", "None is set, so new releases come by USB stick or are published here.")
    try:
        with opened(settings.server(_PATIENCE)) as read:
            pointer = read_pointer(read, settings.address)
    except (Unreachable, Absent) as error:
        return Finding("warning", str(error), "Meanwhile the kiosk shows what it has.")
    except BadRelease:
        return Finding(
            "fault", f"{settings.address} answers, but not with releases.", "Check studio.address."
        )
    Trust(data, settings.key).check(pointer.seal, pointer.format, settings.address, from_server=True)
    return Finding("ok", f"{settings.address} offers release {pointer.number} to this kiosk.")
