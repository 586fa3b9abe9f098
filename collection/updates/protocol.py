"""What a kiosk tells its studio, and the answer. Nothing here describes one visitor.

Both sides pass over fields that they do not know, so either may be upgraded first.
"""

import datetime
from typing import Annotated, Literal
from uuid import uuid4

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

REPORT_PATH = "api/report"
CHALLENGE = 'Bearer realm="gallery-kiosk"'  # tells a studio's refusal from any other server's
READS = "Kiosk-Reads"  # a header: the newest release format that the kiosk reads. Without it, 1
REPORT_SECONDS = 60  # how often a kiosk should report
MAX_REPORT_BYTES = 1_000_000
MAX_SCREENSHOT_BYTES = 150_000
MAX_SCREENSHOT_SIDE = 1280
MAX_BATCHES = 50  # in one report
MAX_COUNTS = 2000  # in one batch, and in one report

State = Literal["in-use", "idle", "asleep"]
Measure = Literal[
    "visits", "seconds", "languages", "objects_opened", "games_started", "games_finished", "notes_opened"
]


def _one_line(length: int) -> AfterValidator:
    """Tidied, not refused: an odd error message must not cost a report."""
    return AfterValidator(lambda text: "".join(c if c.isprintable() else " " for c in text[:length]).strip())


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


class Count(Message):
    """How much of one thing happened in one hour, by the kiosk's own clock and time zone.

    `subject` is empty for visits and seconds, a language's code for languages (once for each visit that
    used it), the pack's id for games, and the record's id for objects and notes.
    """

    day: datetime.date
    hour: int = Field(ge=0, le=23)
    measure: Measure
    subject: Annotated[str, _one_line(80)] = ""
    amount: int = Field(ge=0, le=1_000_000)


class Batch(Message):
    """Counts that the studio adds once, however often they are sent.

    Save a batch, with its id, before first sending it. Never change it, and delete it once it is
    acknowledged. The id is random, so a reinstalled or cloned kiosk cannot repeat an earlier one.
    """

    id: Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{32}$")] = Field(
        default_factory=lambda: uuid4().hex
    )
    counts: tuple[Count, ...] = Field(max_length=MAX_COUNTS)


class Report(Message):
    state: State
    release: int | None = Field(default=None, ge=0, lt=2**31)  # `Release.number`; None when out of service
    manifest: Annotated[str, StringConstraints(pattern=r"^([0-9a-f]{64})?$")] = ""  # `Release.manifest_hash`
    exhibition: Annotated[str, _one_line(80)] = ""  # the one on the screen
    error: Annotated[str, _one_line(500)] = ""  # what is wrong now; the studio remembers the last one
    declined_format: bool = False  # the source offers a release in a newer format
    needs_upgrade: bool = False  # it reads only an earlier format; the studio sets this, from `READS`
    version: Annotated[str, _one_line(40)] = ""
    screenshot: bytes | None = None  # a JPEG, about 640 pixels long; None keeps the last one
    batches: tuple[Batch, ...] = ()  # oldest first; `client.send_report` sends as many as fit


class Answer(Message):
    exhibition: str | None  # the one assigned to this kiosk; None leaves the choice to its settings
    acknowledged: tuple[str, ...]  # ids of the batches that are now stored
    name: str = ""  # what the studio calls this kiosk
