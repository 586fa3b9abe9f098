"""Read a posted form within the studio's limits.

A file that is too large, or that a stranger sends, is let go as it arrives and the text is still read. So
what was typed survives both an oversized scan and an expired login.

Starlette's own forms cannot do that: they write every file to disk, a stranger's too, and a limit on the body
loses the text with it. They also take a form that was cut short for a whole one.
"""

import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl

from python_multipart import MultipartParser
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import MultipartState, parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request

from collection.catalogue import transcoding
from collection.catalogue.media import STORED_NAME
from collection.catalogue.pictures.formats import MAX_BYTES
from collection.errors import CollectionError

MAX_FILE_BYTES = MAX_BYTES
PLAYED = ":played"  # ends the name of an input for a film or a recording, which have limits of their own
MAX_FILES = 2000  # a catalogue's pictures
MAX_TOTAL_BYTES = 2_000_000_000
MAX_TEXT_BYTES = 10_000_000
MAX_FIELDS = 50_000  # the translation of the largest pack
# Word's line, page and next-line breaks, and its two special hyphens, which come with what is pasted.
_FROM_WORD = str.maketrans({"\v": "\n", "\f": "\n", "\x85": "\n", "\x1e": "\u2011", "\x1f": ""})
_NOT_TYPED = re.compile(
    r"base|seen|stamp|same-meaning|checked|shown|game|do|answer|token|next|kept|lost|round|was:.*|.*(\.source|\.uses|\.kind|:clear)"
)


@dataclass
class Upload:
    field: str
    filename: str  # only ever shown, never used as a path
    file: Path | None = None
    size: int = 0
    checksum: int = 0
    refusal: str = ""  # why there is no file

    def received(self) -> Path:
        if self.file is None:
            raise CollectionError(f"The file “{self.filename}” {self.refusal}.")
        return self.file


@dataclass
class Posted:
    fields: dict[str, str] = field(default_factory=dict)  # a repeated name's values are joined by spaces
    uploads: list[Upload] = field(default_factory=list)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def number(self, name: str) -> int:
        """A number that the page itself put in the form."""
        if not (self[name].isdecimal() and len(self[name]) < 10):
            raise HTTPException(400, "The form arrived incomplete. Go back, reload the page and try again.")
        return int(self[name])

    def files(self, name: str) -> list[Upload]:
        return [upload for upload in self.uploads if upload.field == name]

    def edits(self, **stored: str) -> tuple[dict[str, str], list[str]]:
        """Of a small form: the values that she changed, and which of those a colleague has changed too."""
        was = {name: self.fields.get(f"was:{name}", now) for name, now in stored.items()}
        hers = {name: self[name] for name, now in stored.items() if self[name] not in (was[name], now)}
        return hers, [name for name in hers if was[name] != stored[name]]

    def to_resend(self) -> dict[str, str]:
        """For a page that holds the form until it can be sent again. A password has to be typed again."""
        return {
            name: "" if is_password(name) else text
            for name, text in self.fields.items()
            if text or not is_password(name)
        }

    def writing(self) -> dict[str, str]:
        """By control, what a person would be sorry to lose: not the form's own workings."""
        lists = {name.rsplit(".", 2)[0] for name in self.fields if name.count(".") > 1}
        return {
            name: text
            for name, text in self.to_resend().items()
            if text.strip()
            and not (name in lists or _NOT_TYPED.fullmatch(name) or STORED_NAME.fullmatch(text))
        }

    def add(self, name: str, value: str) -> None:
        if not is_password(name):
            value = value.replace("\r\n", "\n").translate(_FROM_WORD)
        self.fields[name] = f"{self.fields[name]} {value}" if name in self.fields else value


def is_password(name: str) -> bool:
    return name in ("password", "password_again", "old_password")


def label_from(name: str) -> str:
    """For a control whose form is gone: `passages.one.text` gives “Text”."""
    *steps, last = name.split(".")
    words = f"{steps[0]}, {last}" if len(steps) == 1 else last
    return re.sub(r"[_/-]", " ", words).capitalize()


async def read_posted(request: Request, folder: Path | None) -> Posted:
    """Files are put in `folder`. Without one, none is kept."""
    kind, options = parse_options_header(request.headers.get("content-type", ""))
    try:
        if kind == b"multipart/form-data":
            return await _multipart(request, options.get(b"boundary", b"-"), folder)
        return await _urlencoded(request)
    except (FormParserError, ValueError) as error:
        raise HTTPException(400, "The form arrived damaged. Go back and send it again.") from error


async def read_body(request: Request, most_bytes: int, refusal: HTTPException) -> bytearray:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > most_bytes:
            raise refusal
    return body


async def _urlencoded(request: Request) -> Posted:
    posted, body = Posted(), await read_body(request, MAX_TEXT_BYTES, _too_much_text())
    pairs = parse_qsl(body.decode(errors="replace"), keep_blank_values=True, max_num_fields=MAX_FIELDS)
    for name, value in pairs:
        posted.add(name, value)
    return posted


async def _multipart(request: Request, boundary: bytes, folder: Path | None) -> Posted:
    parts = _Parts(folder)
    parser = MultipartParser(
        boundary,
        {
            "on_header_field": parts.header,
            "on_header_value": parts.header,
            "on_header_end": parts.header_end,
            "on_part_data": parts.data,
            "on_part_end": parts.end,
        },
    )
    async for chunk in request.stream():
        await run_in_threadpool(parser.write, chunk)
    if parser.state != MultipartState.END:  # saving half a form would blank the other half
        raise ValueError("cut short")
    return parts.posted


class _Parts:
    def __init__(self, folder: Path | None) -> None:
        self.posted = Posted()
        self._folder = folder
        self._header, self._text = bytearray(), bytearray()
        self._name = ""
        self._upload: Upload | None = None
        self._text_bytes = self._file_bytes = self._played_bytes = self._count = 0

    def header(self, data: bytes, start: int, end: int) -> None:
        self._count_text(end - start)
        self._header += data[start:end]

    def header_end(self) -> None:
        header, self._header = bytes(self._header), bytearray()
        if header.lower().startswith(name := b"content-disposition"):
            options = parse_options_header(header[len(name) :])[1]
            self._name = options.get(b"name", b"").decode(errors="replace")
            if filename := options.get(b"filename"):
                self._begin_file(Upload(self._name, filename.decode(errors="replace")[-200:]))

    def data(self, data: bytes, start: int, end: int) -> None:
        if self._upload is None:
            self._count_text(end - start)
            self._text += data[start:end]
        elif self._upload.file:
            self._write(self._upload, self._upload.file, data[start:end])

    def end(self) -> None:
        self._count += 1
        if self._count > MAX_FIELDS:
            raise _too_much_text()
        if self._upload is None:
            self.posted.add(self._name, self._text.decode(errors="replace"))
        self._name, self._text, self._upload = "", bytearray(), None

    def _begin_file(self, upload: Upload) -> None:
        self._upload = upload
        self.posted.uploads.append(upload)
        if self._folder is None:
            upload.refusal = "was not kept; choose it again"
        elif len(self.posted.uploads) > MAX_FILES:
            upload.refusal = f"is past the limit of {MAX_FILES:,} files at once; add it separately"
        else:
            upload.file = self._folder / str(len(self.posted.uploads))
            upload.file.touch()

    def _write(self, upload: Upload, file: Path, data: bytes) -> None:
        upload.size += len(data)
        upload.checksum = zlib.crc32(data, upload.checksum)
        is_played = upload.field.endswith(PLAYED)
        self._played_bytes += len(data) * is_played
        self._file_bytes += len(data) * (not is_played)
        if is_played and upload.size > transcoding.MAX_BYTES:
            upload.refusal = transcoding.TOO_HEAVY
        elif is_played and self._played_bytes > transcoding.MAX_BYTES:
            upload.refusal = (
                f"is past the limit of {transcoding.MAX_BYTES // 10**9} GB at once; add it separately"
            )
        elif not is_played and upload.size > MAX_FILE_BYTES:
            upload.refusal = f"is over the limit of {MAX_FILE_BYTES // 1_000_000} MB; save a smaller copy"
        elif not is_played and self._file_bytes > MAX_TOTAL_BYTES:
            upload.refusal = f"is past the limit of {MAX_TOTAL_BYTES // 10**9} GB at once; add it separately"
        else:
            try:
                with file.open("ab") as opened:
                    opened.write(data)
                return
            except OSError as error:
                upload.refusal = f"could not be kept ({error.strerror}); tell your technician"
        file.unlink()
        upload.file = None

    def _count_text(self, size: int) -> None:
        self._text_bytes += size
        if self._text_bytes > MAX_TEXT_BYTES:
            raise _too_much_text()


def _too_much_text() -> HTTPException:
    limit = MAX_TEXT_BYTES // 1_000_000
    return HTTPException(413, f"The form holds over {limit} MB of text. Go back and shorten what was pasted.")
