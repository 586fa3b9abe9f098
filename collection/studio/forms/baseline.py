"""What a form carries with it from page to page: the texts that it began with, and any unsettled conflict.

A revision's number would not do. Numbers are used again once a backup is restored, and a colleague can change
which controls a form has.
"""

import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from dataclasses import dataclass, field
from functools import cache

from pydantic import TypeAdapter
from starlette.exceptions import HTTPException

from collection.studio.web.posted import MAX_TEXT_BYTES


@dataclass(frozen=True)
class Difference:
    name: str
    label: str
    theirs: str  # for reading
    yours: str
    their_text: str | None  # as the control holds it; None where that side has no such control
    your_text: str | None
    clash: bool  # both changed it
    picture: bool = False


@dataclass(frozen=True)
class Conflict:
    authors: list[str]  # empty where the history does not say
    began: int  # the revision that the edit first started from
    differences: list[Difference]


@dataclass(frozen=True)
class Baseline:
    texts: dict[str, str] = field(default_factory=dict)  # by control
    stored: bool = False  # they are of something that had been saved
    conflict: Conflict | None = None

    def packed(self) -> str:
        return urlsafe_b64encode(zlib.compress(_adapter().dump_json(self))).decode()

    @staticmethod
    def unpacked(text: str) -> "Baseline":
        try:
            content = zlib.decompressobj().decompress(urlsafe_b64decode(text), 4 * MAX_TEXT_BYTES)
            return _adapter().validate_json(content)
        except (ValueError, zlib.error) as error:
            raise HTTPException(400, "The form arrived damaged. Open its page afresh.") from error


@cache
def _adapter() -> TypeAdapter[Baseline]:
    return TypeAdapter(Baseline)
