"""The technician's settings. deploy/kiosk.toml explains each one. Absent text is an empty string."""

import os
import reprlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, ValidationError

from collection.errors import CollectionError
from collection.model.fields import Id, Model
from collection.paths import data_folder
from collection.text_files import decoded, read_toml
from kiosk.devices.keypad import KEYS, Keypad
from kiosk.operations.hours import DAYS, Hours

if TYPE_CHECKING:
    from collection.updates.connection import Server

MAX_BYTES = 32_000
ALLOWED = {
    "exhibition": 'an exhibition\'s id (lower-case letters, digits and hyphens) in quotes, or ""',
    "screen.diagonal": "a number of inches from 7 to 120, without quotes",
    "screen.mounting": '"upright" or "table-top"',
    "screen.rotation": "0, 90, 180 or 270, without quotes",
    "studio.address": 'an address such as "https://studio.example.org", with no password, ? or #, or ""',
    "studio.token": "the token from the studio's fleet page, in quotes, with no spaces",
    "studio.key": 'the 64 letters and digits that `collection kiosk key` prints, in quotes, or ""',
    "studio.ca_file": 'a full path such as "/etc/gallery-kiosk/ca.pem", or ""',
    "studio.proxy": 'an address such as "http://proxy.example.org:3128", with no path, or ""',
    "usb.folder": 'a full path such as "/media/gallery-kiosk"',
    "staff.pin": '4 to 12 digits in quotes, or "" for no staff menu',
    "staff.teacher_pin": '4 to 12 digits in quotes, or "" for none',
    "keypad.scan_seconds": "a number of seconds from 0.5 to 20",
    "keypad.same_key_seconds": "a number of seconds from 0 to 2",
    **{f"keypad.{key}": 'a list of key names, such as ["Return", "F13"]' for key in KEYS},
    **{
        f"hours.{day}": '"closed", or opening and closing times that differ, such as "10:00-17:30", '
        '"18:00-01:00" or "10:00-13:00, 14:00-17:00"'
        for day in DAYS
    },
}
_SECRET = (
    "studio.address",
    "studio.token",
    "studio.proxy",
    "studio.key",
    "staff.pin",
    "staff.teacher_pin",
)  # faults reach logs and the fleet page


def _web_address(text: str) -> str:
    parts = urlsplit(text)
    if text and (parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0):
        raise ValueError("not a web address")
    return text.rstrip("/")


def _full_path(path: Path) -> Path:
    if not path.is_absolute() or not str(path).isprintable():
        raise ValueError("not a full path")
    return path


def _not_boolean(value: object) -> object:
    return None if isinstance(value, bool) else value  # Pydantic would read false as 0


FullPath = Annotated[Path, AfterValidator(_full_path)]
Rotation = Literal[0, 90, 180, 270]


class Screen(Model):
    diagonal: float = Field(default=24, ge=7, le=120, strict=True)
    mounting: Literal["upright", "table-top"] = "upright"
    rotation: Annotated[Rotation, BeforeValidator(_not_boolean)] = 0

    @property
    def table_top(self) -> bool:
        return self.mounting == "table-top"


class Studio(Model):
    address: Annotated[str, Field(pattern=r"^[^\s\x00-\x1f?#@]*$"), AfterValidator(_web_address)] = ""
    token: str = Field(default="", pattern=r"^[!-~]*$", max_length=500, repr=False)
    key: Annotated[str, Field(pattern=r"^([0-9a-fA-F]{64})?$"), AfterValidator(str.lower)] = ""
    ca_file: Annotated[FullPath | None, BeforeValidator(lambda path: None if path == "" else path)] = None
    proxy: Annotated[
        str, Field(pattern=r"^(http://[^\s\x00-\x1f/?#]+/?)?$", repr=False), AfterValidator(_web_address)
    ] = ""

    def server(self, timeout: float = 20) -> "Server":
        from collection.updates.connection import Server  # slow to import, and many kiosks have none

        return Server(self.address, self.token, self.ca_file, timeout, self.proxy)


class Usb(Model):
    folder: FullPath = Path("/media/gallery-kiosk")


class Staff(Model):
    pin: str = Field(default="", pattern=r"^([0-9]{4,12})?$", repr=False)
    teacher_pin: str = Field(default="", pattern=r"^([0-9]{4,12})?$", repr=False)


class Settings(Model):
    exhibition: Id | Literal[""] = ""
    screen: Screen = Field(default_factory=Screen)
    hours: Hours = Field(default_factory=Hours)
    studio: Studio = Field(default_factory=Studio)
    usb: Usb = Field(default_factory=Usb)
    staff: Staff = Field(default_factory=Staff)
    keypad: Keypad = Field(default_factory=Keypad)


def settings_path() -> Path:
    named = os.environ.get("KIOSK_SETTINGS")
    return Path(named).expanduser().absolute() if named else data_folder() / "kiosk.toml"


def load_settings(path: Path | None = None) -> Settings:
    """With no file, the defaults. Raises CollectionError, with a line for each bad setting."""
    settings, faults = usable_settings(path)
    if faults:
        raise CollectionError("\n".join(faults))
    return settings


def usable_settings(path: Path | None = None) -> tuple[Settings, list[str]]:
    """Every good setting, with the default in place of each bad one, and what was wrong. Never raises."""
    path = path or settings_path()
    try:
        tables = _tables(path)
    except CollectionError as error:
        return Settings(), [f"{path} {error}"]
    faults = []
    try:
        settings = Settings.model_validate(tables)
    except ValidationError as error:
        for place in dict.fromkeys(_setting(detail["loc"], tables) for detail in error.errors()):
            holder = tables[place[0]] if len(place) == 2 else tables
            faults.append(_described(place, holder.pop(place[-1])))
        settings = Settings.model_validate(tables)
    if repeated := _repeated_keys(settings.keypad):
        faults += repeated
        settings = settings.model_copy(update={"keypad": Keypad()})
    return settings, [f"{path}: {fault}" for fault in faults]


def _tables(path: Path) -> dict[str, Any]:
    """Nothing, if there is no file. An error's message follows the file's name."""
    try:
        if not path.exists():
            return {}
        if not path.is_file():
            raise CollectionError("is not a file. Set KIOSK_SETTINGS to the settings file.")
        if path.stat().st_size > MAX_BYTES:
            raise CollectionError(f"is larger than {MAX_BYTES:,} bytes. Check that it is the settings file.")
        text, _ = decoded(path.read_bytes(), "replace")  # a stray byte in a comment must not stop a kiosk
    except OSError as error:
        raise CollectionError(f"cannot be read: {error.strerror}. Let the kiosk's user read it.") from error
    try:
        return read_toml(text, holds_secrets=True)
    except CollectionError as error:
        raise CollectionError(
            f"{error}. Give each [section] and setting once, "
            'and put text, times and the PIN in straight quotes: pin = "0123".'
        ) from error


def _setting(location: tuple[int | str, ...], tables: dict[str, Any]) -> tuple[str, ...]:
    """Pydantic's place goes on into lists and unions; a setting is at most a section and a name."""
    first = str(location[0])
    in_section = len(location) > 1 and first != "exhibition" and isinstance(tables[first], dict)
    return (first, str(location[1])) if in_section else (first,)


def _described(place: tuple[str, ...], value: object) -> str:
    name = ".".join(step if step.isidentifier() else reprlib.repr(step) for step in place)
    if name in ALLOWED:
        given = "" if name in _SECRET else f", not {reprlib.repr(value)}"
        return f"{name} must be {ALLOWED[name]}{given}."
    if name in Settings.model_fields:
        return f"{name} must be a section: write [{name}] on a line above its settings."
    for known in ALLOWED:
        section, _, last = known.rpartition(".")
        if last == place[-1]:
            return f"{name} is in the wrong place: put it {f'under [{section}]' if section else 'first'}."
    if len(place) == 1:
        return f"{name} is not a setting or a section. Choose from: {', '.join(Settings.model_fields)}."
    beside = [known.partition(".")[2] for known in ALLOWED if known.startswith(f"{place[0]}.")]
    return f"{name} is not a setting. Under [{place[0]}], choose from: {', '.join(beside)}."


def _repeated_keys(keypad: Keypad) -> list[str]:
    jobs: dict[str, str] = {}
    return [
        f"keypad.{key} uses {reprlib.repr(name)}, and so does keypad.{first}. Give each key one job."
        for key in KEYS
        for name in getattr(keypad, key)
        if (first := jobs.setdefault(name.lower(), key)) != key
    ]
