"""What a source says that its current release is. None of it is believed until it has been checked."""

import json
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Annotated, Self, TypeVar

from pydantic import AwareDatetime, BaseModel, Field, StringConstraints, ValidationError, model_validator

from collection.errors import CollectionError
from collection.releases import layout
from collection.releases.reader import NewerFormat
from collection.releases.seals import Seal
from collection.updates.sources import Pieces, Read

MAX_POINTER_BYTES = 10_000
MAX_MANIFEST_BYTES = 50_000_000
MAX_FILES = 300_000
MAX_LISTS, MAX_LIST_BYTES = 256, 5_000_000

Hash = Annotated[str, StringConstraints(pattern=r"^[0-9a-f]{64}$")]
Number = Annotated[int, Field(ge=1, lt=2**31)]
# At most eight steps, none empty or starting with a dot, so no path can leave the folder.
_STEP = r"[A-Za-z0-9_-][A-Za-z0-9_.-]{0,199}"
INSIDE = rf"^{_STEP}(/{_STEP}){{0,7}}$"
Inside = Annotated[str, StringConstraints(pattern=INSIDE)]


class BadRelease(CollectionError):
    """What the source holds is damaged, unsafe or too large."""

    def __init__(self, source: str, reason: str) -> None:
        super().__init__(f"The release at {source} was not taken: {reason}. Publish or copy it again.")


class Pointer(BaseModel):
    format: int
    number: Number
    manifest: Hash
    seal: Seal | None

    @model_validator(mode="before")
    @classmethod
    def _with_seal(cls, fields: dict[str, object]) -> dict[str, object]:
        return {**fields, "seal": fields if "signature" in fields else None}


class Manifest(BaseModel):
    format: int
    number: Number
    published: AwareDatetime
    exhibitions: list[str] = Field(min_length=1)
    files: dict[Inside, Hash] = Field(default_factory=dict, max_length=MAX_FILES)  # in format 1
    lists: list[Hash] = Field(default_factory=list, max_length=MAX_LISTS)
    count: int = Field(default=0, ge=0, le=MAX_FILES)

    @model_validator(mode="after")
    def _lists_its_files(self) -> Self:
        if not (self.lists if self.format > 1 else "files" in self.model_fields_set):
            raise ValueError("it lists no files")
        return self

    def is_later_than(self, other: "Manifest") -> bool:
        """By date, for releases that no one key has put in order."""
        # One wrong clock must not shut out every update.
        if max(self.published, other.published) > datetime.now(UTC) + timedelta(days=1):
            return (self.number, self.published) > (other.number, other.published)
        return (self.published, self.number) > (other.published, other.number)


Parsed = TypeVar("Parsed", Pointer, Manifest)


def read_pointer(read: Read, source: str) -> Pointer:
    return _parse(
        Pointer,
        whole(read("current.json"), "current.json", MAX_POINTER_BYTES, source),
        "current.json",
        source,
    )


def read_manifest(read: Read, pointer: Pointer, source: str, earlier: Path | None = None) -> bytes:
    path = f"{pointer.number}/{layout.MANIFEST}"
    content = whole(read(path, earlier), path, MAX_MANIFEST_BYTES, source)
    if layout.digest(content) != pointer.manifest:
        raise BadRelease(source, "its manifest has changed since it was published")
    return content


def parse_manifest(content: bytes, source: str) -> Manifest:
    manifest = _parse(Manifest, content, layout.MANIFEST, source)
    folders = {path[:at] for path in manifest.files for at, letter in enumerate(path) if letter == "/"}
    if layout.MANIFEST in {*manifest.files, *folders} or not folders.isdisjoint(manifest.files):
        raise BadRelease(source, "its manifest uses one name for two things")
    return manifest


def whole(pieces: Pieces, path: str, limit: int, source: str) -> bytes:
    content = bytearray()
    with closing(pieces):
        for piece in pieces:
            content += piece
            if len(content) > limit:
                raise BadRelease(source, f"{path} is larger than {limit:,} bytes")
    return bytes(content)


def _parse(kind: type[Parsed], content: bytes, name: str, source: str) -> Parsed:
    try:
        fields = json.loads(content)
        if fields["format"] > layout.FORMAT:
            raise NewerFormat(
                f"The release at {source} is in format {fields['format']}, and this kiosk reads up to format "
                f"{layout.FORMAT}, so it was declined. Upgrade the kiosk."
            )
        return kind.model_validate(fields)
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        reason = f"{name} is not in the release format"
        if isinstance(error, ValidationError) and (first := error.errors()[0])["loc"][-1:] == ("[key]",):
            reason = f"it lists {first['input'][:100]!r}, which is not a path inside the release"
        raise BadRelease(source, reason) from error
