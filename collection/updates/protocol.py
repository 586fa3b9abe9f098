"""What a kiosk tells its studio, and the answer. Nothing here describes one visitor.

Both sides pass over fields that they do not know, so either may be upgraded first.
"""

import datetime
from typing import Annotated, Literal, get_args
from uuid import uuid4

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, NonNegativeInt, StringConstraints

from collection.releases.layout import opaque
from collection.releases.seals import Seal
from collection.releases.withdrawn import Withdrawn

REPORT_PATH = "api/report"
CHALLENGE = 'Bearer realm="gallery-kiosk"'  # tells a studio's refusal from any other server's
READS = "Kiosk-Reads"  # a header: the newest release format that the kiosk reads. Without it, 1
REPORT_SECONDS = 60  # how often a kiosk should report
MAX_REPORT_BYTES = 1_000_000
MAX_SCREENSHOT_BYTES = 150_000
MAX_SCREENSHOT_SIDE = 1280
MAX_BATCHES = 50  # in one report
MAX_COUNTS = 2000  # in one batch, and in one report
MAX_AMOUNT = 1_000_000  # of one count
MAX_HEARD = 20  # withdrawals that a report names
MAX_ANSWER_TOTALS = 3000  # in the studio's answer

State = Literal["in-use", "idle", "asleep"]
Hourly = Literal[
    "visits", "seconds", "languages", "objects_opened", "games_started", "games_finished", "notes_opened"
]
# These say more about a person, or need no more detail, so they have no hour and are stored with no kiosk.
Daily = Literal[
    "object_seconds",
    "objects_timed",  # the visits that those seconds came from: not every kiosk times them
    "stories_read",
    "stories_heard",
    "films_played",
    "recordings_played",
    "access_modes",
    "answers",
    "lessons",
]
Measure = Hourly | Daily
HOURLY: tuple[Measure, ...] = get_args(Hourly)  # all that the first studios knew
MEASURES: tuple[Measure, ...] = (*HOURLY, *get_args(Daily))
AccessMode = Literal[
    "large-text", "high-contrast", "less-motion", "low-reach", "more-time", "speech", "keypad"
]


def unnamed_subject(measure: str, subject: str, erased: Withdrawn) -> str:
    """What a count of an erased record or its game goes under, since ids are made from titles."""
    id, *rest = subject.split("/")
    is_erased = erased.has_pack(id) if measure.startswith("games_") else erased.has_record(id)
    if not is_erased or measure in ("languages", "access_modes"):
        return subject
    return "/".join([f"erased-{opaque(id)}", *map(opaque, rest)])


def _one_line(length: int) -> AfterValidator:
    """Tidied, not refused: an odd error message must not cost a report."""
    return AfterValidator(lambda text: "".join(c if c.isprintable() else " " for c in text[:length]).strip())


def _ids_or_short(subject: str) -> str:
    """Three ids fit. Other letters take more bytes, and the fullest batch must still fit a report."""
    return subject if subject.isascii() else subject[:80]


class Message(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")


class Count(Message):
    """How much of one thing happened in one hour or day, by the kiosk's own clock and time zone.

    `subject` is empty for visits, seconds and lessons begun. Otherwise it is a language's code or an
    `AccessMode` (once for each visit that used it), a game's pack, the record of an object or a note,
    `record/story`, `record/story/block` for what is played, or an answer's key.
    """

    day: datetime.date
    hour: int = Field(ge=0, le=23)  # 0 for a `Daily` measure
    measure: Measure
    subject: Annotated[str, _one_line(250), AfterValidator(_ids_or_short)] = ""
    amount: int = Field(ge=0, le=MAX_AMOUNT)
    exhibition: Annotated[str, _one_line(80)] = ""  # empty from a kiosk that did not record it
    lesson: bool = False  # it happened in a teacher's lesson, and is kept apart from visits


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
    heard: tuple[Annotated[str, _one_line(12)], ...] = Field(default=(), max_length=MAX_HEARD)  # the latest
    wants_answer_totals: bool = False  # an earlier kiosk would refuse so long an answer
    seal: Seal | None = None  # the latest that it has taken


class Answer(Message):
    exhibition: str | None  # the one assigned to this kiosk; None leaves the choice to its settings
    acknowledged: tuple[str, ...]  # ids of the batches that are now stored
    name: str = ""  # what the studio calls this kiosk
    measures: tuple[str, ...] = ()  # all that it can store; a studio that lists none knows no lessons either
    answer_totals: dict[str, NonNegativeInt] = {}  # of the whole fleet, by each answer's key
