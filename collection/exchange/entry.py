"""What a reader found out about one object, and how that becomes a valid record."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten
from typing import Any

from collection.catalogue.numbers import number_key
from collection.catalogue.validation import Invalid, validated
from collection.dates.reading import LAST_YEAR, Years, years
from collection.exchange.cleaning import paragraphs, visible
from collection.exchange.column_names import detail_named
from collection.exchange.incoming import IMPORTED, ByLanguage, Incoming, Place, Refused
from collection.model import walk
from collection.model.fields import LONGEST_LINK
from collection.model.record import DETAILS, UNTITLED, Record
from collection.model.translation import Translation

UNSPECIFIED_NOTE = "The museum has marked this record as sensitive. Say here what it shows, and why."
_LINK = re.compile(r"https?://\S+")
_YEAR = re.compile(r"([-+]?\d{1,8})(?:[.,]0+|-\d\d-\d\d(?:[T ].*)?|-(?:0\d|1[012]))?")
_END_OF_A_YEAR = re.compile(r"(?:-01-01|-12-31)(?:[T ].*)?$|T.*")
_OUR_YEAR = re.compile(r"[0-9]{0,4}|[0-9]{1,8} BC")  # exact, even 0 or 9999
_NO_YEARS = Years()
_NOT_IN_IDS = re.compile(r"[^a-z0-9]+")


@dataclass(slots=True)
class Entry:
    """Readers put only clean text here. Blank text means that the file did not say."""

    place: Place
    language: str = ""
    texts: dict[str, str] = field(default_factory=dict)  # the record's plain fields, and "date"
    guesses: dict[str, str] = field(default_factory=dict)  # the same, but only good enough for a new record
    earliest: str = ""
    latest: str = ""
    other_titles: list[str] = field(default_factory=list)
    passages: dict[str, list[dict[str, str]]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    pictures: dict[Path, str] = field(default_factory=dict)
    alt: str = ""  # of the first picture
    rights: dict[str, dict[str, Any]] = field(default_factory=dict)  # by picture's name, or "" for them all
    unsent: dict[str, dict[str, Any]] = field(default_factory=dict)  # as `Incoming` has it
    extra: dict[str, str] = field(default_factory=dict)
    translations: dict[str, dict[str, str]] = field(default_factory=dict)  # by language, then path
    loose: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # as `Incoming` has these two
    unlabelled: dict[str, str] = field(default_factory=dict)
    identifying: list[str] = field(default_factory=list)  # in `extra` only for the sake of the id
    key: str = ""  # the museum's own id, which tells objects with no number apart
    id: str = ""  # ours: only our exports have one
    version: str = ""  # as `outgoing.version` gave it to our export
    warnings: list[str] = field(default_factory=list)

    def add_passage(self, name: str, text: str, heading: str = "") -> str:
        """Gives the path of its text."""
        passages = self.passages.setdefault(name, [])
        id = f"{IMPORTED}{name}-{len(passages) + 1}"
        passages.append({"id": id, "heading": heading, "text": text})
        return f"{name}.{id}.text"

    def add_prose(self, name: str, text: str) -> None:
        for paragraph in paragraphs(text):
            self.add_passage(name, paragraph)

    def keep(self, name: str, values: Iterable[str]) -> None:
        """Hold on to what has no field of its own."""
        if joined := "; ".join(dict.fromkeys(filter(None, [self.extra.get(name), *values]))):
            self.extra[name] = joined

    def offer(self, name: str, values: Iterable[str]) -> None:
        """To the line of the label that goes by this name, if it is still blank. Otherwise it is kept."""
        if (detail := detail_named(name)) and not self.texts.get(detail):
            self.add_detail(detail, [(self.language, each) for each in values])
        else:
            self.keep(name, values)

    def add_detail(self, name: str, values: Iterable[tuple[str, str]]) -> None:
        """From statements, each with its language. Those in one language are joined. A first call wins."""
        found: dict[str, dict[str, None]] = {}
        for language, text in filter(lambda value: value[1], values):
            found.setdefault(language or self.language, {})[text] = None
        for language in sorted(found, key=lambda each: each != self.language):
            self.texts.setdefault(name, joined := "; ".join(found[language]))
            if len(found) > 1:
                self.translate(name, language, joined)

    def word_the_years(self, precision: str = "") -> None:
        """Visitors read only a date's text, so one that has only years is given some."""
        if self.texts.get("date") or not self.earliest or self.earliest.startswith("-"):
            return
        ends = dict.fromkeys(_END_OF_A_YEAR.sub("", each) for each in (self.earliest, self.latest))
        text = f"{precision} {'–'.join(ends)}".strip()
        if years(text) != _NO_YEARS:
            self.texts["date"] = text
            if precision:  # "before 1850" has other years than 1850
                self.earliest = self.latest = ""

    def translate(self, path: str, language: str, text: str) -> None:
        if language and text:
            path = "date.text" if path == "date" else path
            self.translations.setdefault(language, {}).setdefault(path, text)


def finished(entry: Entry) -> Incoming | Refused:
    data: dict[str, Any] = {name: text for name, text in entry.texts.items() if text}
    if "number" in data and not entry.id:
        data["number"] = visible(data["number"])
    if "link" in data:
        _check_link(entry, data)
    stated = _stated_years(entry)
    has_years = stated != _NO_YEARS
    if "date" in data or has_years:
        data["date"] = _dating(data.get("date", ""), stated, derive=not entry.id)
    data |= _lists(entry)
    given = frozenset([*data, "years"] if has_years else data)
    amends = "number" in given and (entry.extra or entry.rights)
    if not (given - {"number", "extra"} or entry.guesses or amends):
        return Refused(entry.place, "has no title, nor anything else that describes an object")
    for name, text in entry.guesses.items():
        if text:
            data.setdefault(name, _dating(text, Years(), derive=True) if name == "date" else text)
    if "title" not in data:
        data["title"] = _stand_in_title(data)
    if entry.language:
        data["language"] = entry.language
    data["id"] = entry.id or _id(data, entry.key)
    for header in entry.identifying:
        del entry.extra[header]
    try:
        record = validated(Record, data, "")
    except Invalid as error:
        return Refused(entry.place, reasons(error))
    translations = _translations(entry, record) if entry.translations else {}
    return Incoming(
        entry.place,
        record,
        given,
        translations,
        entry.pictures,
        tuple(entry.warnings),
        entry.loose,
        entry.unlabelled,
        entry.version if entry.id else None,
        rights={name and picture_id(name): parts for name, parts in entry.rights.items()},
        unsent=entry.unsent,
    )


def _check_link(entry: Entry, data: dict[str, Any]) -> None:
    link = data["link"] = data["link"] if entry.id else visible(data["link"])
    if len(link) > LONGEST_LINK:
        fault = f"is over the limit of {LONGEST_LINK} characters"
    elif not _LINK.fullmatch(link):
        fault = "is not a web address that starts with https:// or http:// and has no spaces"
    else:
        return
    entry.keep("link", [data.pop("link")])
    entry.warnings.append(f"its link {fault}, so visitors will not get it")


def picture_id(name: str) -> str:
    return f"{IMPORTED}{name[:8]}"


def reasons(error: Invalid) -> str:
    return "; ".join(error.lines[:5])


def _lists(entry: Entry) -> dict[str, Any]:
    lists: dict[str, Any] = dict(entry.passages)
    if entry.extra:
        lists["extra"] = entry.extra
    if titles := [title for title in entry.other_titles if title and title != entry.texts.get("title")]:
        lists["other_titles"] = list(dict.fromkeys(titles))
    if any(entry.notes):
        # The id comes from the museum's words, so a note that a curator rewrote is not added again.
        lists["notes"] = [
            {"id": f"{IMPORTED}note-{_digest(text)}", "title": "Content note", "text": text}
            for text in dict.fromkeys(filter(None, entry.notes))
        ]
    if entry.pictures:
        lists["images"] = [
            {
                "id": picture_id(name),
                "file": name,
                "alt": "" if position else entry.alt,
                "rights": entry.rights.get(name) or entry.rights.get(""),
            }
            for position, name in enumerate(dict.fromkeys(entry.pictures.values()))
        ]
    return lists


def _stated_years(entry: Entry) -> Years:
    if not (entry.earliest or entry.latest):
        return _NO_YEARS
    if entry.id and all(map(_OUR_YEAR.fullmatch, (entry.earliest, entry.latest))):
        return Years(*(_our_year(text) for text in (entry.earliest, entry.latest)))
    earliest, latest = _year(entry.earliest).earliest, _year(entry.latest).latest
    backwards = earliest is not None and latest is not None and earliest > latest
    if backwards or max(earliest or 0, latest or 0) > LAST_YEAR:
        entry.warnings.append(f"its years, {entry.earliest} to {entry.latest}, cannot be right and were left")
        entry.keep("years", [f"{entry.earliest} to {entry.latest}"])
        return Years()
    unread = [text for text, year in ((entry.earliest, earliest), (entry.latest, latest)) if year is None]
    entry.keep("years", (text for text in unread if not _YEAR.fullmatch(text)))
    return Years(earliest, latest)


def _our_year(text: str) -> int | None:
    return None if not text else -int(text[:-3]) if text.endswith(" BC") else int(text)


def _year(text: str) -> Years:
    if found := _YEAR.fullmatch(text):
        year = int(found[1])
        if len(found[1]) == 8 and year > 0:  # 19321231
            year //= 10_000
        known = year if year not in (0, 9999, -9999) else None  # databases write these for "unknown"
        return Years(known, known)
    return years(text, widen=False)


def _dating(text: str, stated: Years, *, derive: bool) -> dict[str, Any]:
    earliest, latest = stated
    if derive and text and stated == _NO_YEARS:
        earliest, latest = years(text)
    elif derive and text and None in stated:  # the text may supply the other end
        derived = years(text, widen=False)
        if earliest is not None and derived.latest is not None and derived.latest >= earliest:
            latest = derived.latest
        elif latest is not None and derived.earliest is not None and derived.earliest <= latest:
            earliest = derived.earliest
    return {"text": text, "earliest": earliest, "latest": latest}


def _stand_in_title(data: dict[str, Any]) -> str:
    if "object_type" in data:
        return str(data["object_type"])
    opening = data["description"][0]["text"][:400] if "description" in data else ""
    return shorten(opening, 80, placeholder=" …").removeprefix("…") or UNTITLED


def _id(data: dict[str, Any], key: str) -> str:
    """Readable, and the same whenever this object is read."""
    if number := data.get("number"):
        name, identity = number, number_key(number)
    else:
        # Details count as the extra columns that they once were, so that declaring one changes no id.
        content = sorted(item for item in data.items() if item[0] not in DETAILS)
        name, identity = ("object", key) if key else (data["title"], repr(content))
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    return f"{_NOT_IN_IDS.sub('-', letters)[:50].strip('-') or 'object'}-{_digest(identity, 6)}"


def _digest(text: str, size: int = 4) -> str:
    return hashlib.blake2s(text.encode(errors="replace"), digest_size=size).hexdigest()


def _translations(entry: Entry, record: Record) -> ByLanguage:
    sources = walk.texts(record)
    found: dict[str, dict[str, Translation]] = {}
    for language, texts in entry.translations.items():
        for path, text in texts.items():
            if language == record.language or path not in sources:
                continue
            # A museum's own wording counts as reviewed. Our exports may hold a model's.
            status = "model-translated" if entry.id else "reviewed"
            try:
                translation = validated(
                    Translation, {"text": text, "source": sources[path], "status": status}, ""
                )
            except Invalid as error:
                entry.warnings.append(f"the {language} translation of {path} was left: {reasons(error)}")
            else:
                found.setdefault(language, {})[path] = translation
    return found
