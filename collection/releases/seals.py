"""The signed part of `current.json`: a studio's word that a release was made current, and in what turn.

The manifest's hash leads to every file, so the seal covers them all, in either format.
"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from collection.releases import layout, signatures

_PURPOSE = "release"

Hexadecimal = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
Step = Annotated[int, Field(ge=0, lt=2**53)]


class Seal(BaseModel):
    model_config = ConfigDict(frozen=True)

    manifest: Hexadecimal
    era: Step  # it rises when a backup is restored, since the serials after the backup are then unknown
    serial: Step  # it rises whenever a release is made current
    key: Hexadecimal
    signature: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{128}$")]

    @property
    def turn(self) -> tuple[int, int]:
        return self.era, self.serial

    def is_intact(self) -> bool:
        """By its own key, which may be anybody's."""
        return signatures.verifies(self.key, _PURPOSE, _content(self.manifest, *self.turn), self.signature)


def sealed(data: Path, manifest: str, era: int, serial: int) -> Seal:
    signature = signatures.sign(data, _PURPOSE, _content(manifest, era, serial))
    return Seal(
        manifest=manifest, era=era, serial=serial, key=signatures.studio_key(data), signature=signature
    )


def current_seal(data: Path) -> Seal | None:
    with suppress(OSError, ValueError):
        return Seal.model_validate_json(layout.pointer_file(data).read_bytes())
    return None


def _content(manifest: str, era: int, serial: int) -> bytes:
    return f"{manifest} {era} {serial}".encode()
