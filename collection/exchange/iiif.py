"""IIIF Presentation manifests, versions 2 and 3. Their labelled values are read as a sheet's columns are."""

import re
from typing import Any

from collection.exchange.cleaning import language_code, paragraphs
from collection.exchange.column_names import RESEMBLANCE, meaning, squashed
from collection.exchange.entry import Entry, finished
from collection.exchange.incoming import Incoming, Place, Refused, Source
from collection.exchange.json_values import pick, text, texts
from collection.exchange.language_tags import distance, widen_languages
from collection.exchange.sheets.columns import TRANSLATABLE, choose_columns
from collection.model.record import PASSAGE_FIELDS

Wordings = dict[str, list[str]]  # by language, which is "" where none is given

_CONTENTS = ("items", "manifests", "members", "collections")
_SHELFMARKS = {"shelfmark", "classmark", "callnumber", "cote", "signatur"}  # a library's museum numbers
_LISTED = 3


def _kind(value: Any) -> str:
    return squashed((text(value, "type") or text(value, "@type") or "manifest").rpartition(":")[2])


def _id(value: Any) -> str:
    return text(value) or text(value, "id") or text(value, "@id")


def is_iiif(value: dict[str, Any]) -> bool:
    """A manifest inside a collection has no context of its own."""
    if any("iiif.io/api/presentation" in each for each in texts(value, "@context")):
        return True
    return "label" in value and not value.keys().isdisjoint(("type", "@type")) and _kind(value) == "manifest"


def manifests(value: dict[str, Any]) -> list[Any] | None:
    """Those that a collection holds in full. None if it is no collection, or only points to them."""
    if not (is_iiif(value) and _kind(value) == "collection"):
        return None
    held = _members(value)
    return held if any(map(_is_whole, held)) else None


def _members(collection: Any) -> list[Any]:
    members = [each for name in _CONTENTS for each in pick(collection, name)]
    return [found for each in members for found in (_kind(each) == "collection" and _members(each)) or [each]]


def _is_whole(manifest: Any) -> bool:
    return isinstance(manifest, dict) and not manifest.keys().isdisjoint(("metadata", "items", "sequences"))


def read_iiif(source: Source, place: Place, manifest: dict[str, Any]) -> Incoming | Refused:
    if _kind(manifest) not in ("manifest", "collection"):
        return Refused(place, f"is one {_kind(manifest)} of a IIIF manifest; save the whole manifest")
    if _kind(manifest) == "collection" or not _is_whole(manifest):
        addresses = ", ".join(map(_id, (_members(manifest) or [manifest])[:_LISTED]))
        return Refused(
            place, f"only points to manifests ({addresses}), and nothing is fetched; save each one's own file"
        )
    return finished(_Reader(source, place, manifest).read())


def _wordings(value: Any) -> Wordings:
    """From version 3's map of languages, or version 2's texts and tagged values."""
    found: Wordings = {}
    for each in pick(value):
        if not isinstance(each, dict):
            each = {"none": each}
        elif "@value" in each:
            each = {text(each, "@language"): each["@value"]}
        for tag, values in each.items():
            if said := texts(values):
                found.setdefault(language_code(tag), []).extend(said)
    return found


def _header(label: Wordings) -> str:
    """The name that we know best, of those that it has in several languages."""

    def doubt(name: str) -> int:
        known = meaning(name)
        return 2 if known is None else int(known.rank >= RESEMBLANCE)

    names = [
        name for language in sorted(label, key=lambda each: distance(each, "en")) for name in label[language]
    ]
    return min(names, key=doubt, default="Notes").rstrip(": ")


class _Reader:
    def __init__(self, source: Source, place: Place, manifest: dict[str, Any]) -> None:
        self._source = source
        self._manifest = manifest
        self._label = _wordings(manifest.get("label"))
        self._values: dict[str, Wordings] = {}
        for pair in pick(manifest, "metadata"):
            self._add(_header(_wordings(pick(pair, "label"))), _wordings(pick(pair, "value")))
        wanted = source.choices.language or source.source_language
        said = [*filter(None, self._label)] or [
            code for each in self._values.values() for code in each if code
        ]
        self._entry = Entry(place, min(said, key=lambda each: distance(each, wanted), default=wanted))

    def _add(self, header: str, wordings: Wordings) -> None:
        header = next((each for each in self._values if squashed(each) == squashed(header)), header)
        for language, values in wordings.items():
            self._values.setdefault(header, {}).setdefault(language, []).extend(values)

    def read(self) -> Entry:
        manifest, entry = self._manifest, self._entry
        entry.key = _id(manifest)
        for header, field in self._columns().items():
            self._fill(header, field, self._values[header])
        entry.other_titles += self._own(self._label)
        for name in ("summary", "description"):  # which are one thing, in versions 3 and 2
            wordings = _wordings(manifest.get(name))
            if self._own(wordings) != [each["text"] for each in entry.passages.get("description", [])]:
                self._fill(name, "description", wordings)
        if "holder" not in entry.texts:
            self._fill("Provider", "holder", _wordings(pick(manifest, "provider", "label")[:1]))
        pages = map(_id, pick(manifest, "homepage") + pick(manifest, "related"))
        entry.texts.setdefault("link", next(filter(None, pages), ""))
        if not (entry.texts.get("date") or entry.earliest or entry.latest):
            entry.earliest = entry.latest = text(manifest, "navDate")
        for statement in (pick(manifest, "requiredStatement", "value"), manifest.get("attribution")):
            entry.keep("Attribution", self._own(_wordings(statement)))
        entry.keep("Rights", texts(manifest, "rights") + texts(manifest, "license"))
        bodies = pick(manifest, "items", "items", "items", "body")
        bodies += pick(manifest, "sequences", "canvases", "images", "resource")
        entry.keep("Images", map(_id, bodies))
        entry.keep("Record id", [entry.key])
        widen_languages(entry)
        return entry

    def _columns(self) -> dict[str, str]:
        """The manifest's label is the title only if its metadata has none, since it is often a shelfmark."""
        named = {each.field for each in map(meaning, self._values) if each and each.rank < RESEMBLANCE}
        if "title" not in named:
            self._add("Title", self._label or {"": ["Untitled"]})
        if "number" not in named:
            for header in [each for each in self._values if squashed(each) in _SHELFMARKS][:1]:
                self._values["Museum number"] = self._values.pop(header)
        examples = {header: self._own(each) for header, each in self._values.items()}
        columns = choose_columns(self._source, examples)
        self._source.columns.append(columns)
        return dict(columns.fields)

    def _own(self, wordings: Wordings) -> list[str]:
        return wordings[self._nearest(wordings)] if wordings else []

    def _nearest(self, wordings: Wordings) -> str:
        return min(wordings, key=lambda each: distance(each, self._entry.language))

    def _fill(self, header: str, field: str, wordings: Wordings) -> None:
        entry, own = self._entry, self._own(wordings)
        field, _, stated = field.partition(":")
        if not own or field == "skip":
            return
        if stated and stated != entry.language and field not in PASSAGE_FIELDS:  # Title (French)
            entry.translate(field, stated, "; ".join(own))
        elif field in PASSAGE_FIELDS:
            self._prose(field, wordings)
        elif field == "note":
            entry.notes += own
        elif field == "other_titles":
            entry.other_titles += own
        elif field in ("earliest", "latest"):
            setattr(entry, field, own[0])
        elif field in ("number", "link") and field not in entry.texts:
            fitting = (each for each in own if bool(re.match("https?://", each)) == (field == "link"))
            entry.texts[field] = next(fitting, "")
            entry.keep(header, (each for each in own if each != entry.texts[field]))
        elif field in TRANSLATABLE and field not in entry.texts:
            most = 1 if field in ("title", "date") else None
            entry.texts[field] = "; ".join(dict.fromkeys(own[:most]))
            for language, values in wordings.items():
                entry.translate(field, language, "; ".join(dict.fromkeys(values[:most])))
            if field == "title":
                entry.other_titles += own[1:]
            elif most:
                entry.keep(header, own[1:])
        else:
            entry.keep(header, own)

    def _prose(self, field: str, wordings: Wordings) -> None:
        """Paragraph by paragraph where every language has as many, and otherwise as one passage."""
        split = {language: paragraphs("\n\n".join(values)) for language, values in wordings.items()}
        if len(set(map(len, split.values()))) > 1:
            split = {language: ["\n\n".join(each)] for language, each in split.items()}
        for position, paragraph in enumerate(self._own(split)):
            path = self._entry.add_passage(field, paragraph)
            for language, each in split.items():
                self._entry.translate(path, language, each[position])
