"""Take a translator's file back in, as an import that can be checked first and undone afterwards.

Whatever cannot be used is reported with its text, so no work is lost.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal
from unicodedata import normalize

from sqlalchemy import insert

from collection.catalogue import texts
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.coverage import Line, lines
from collection.catalogue.drafts import Drafts
from collection.catalogue.tables import ImportRow
from collection.catalogue.validation import Invalid, language_problem, validated
from collection.catalogue.wrong_language import found_instead
from collection.errors import CollectionError
from collection.exchange.imports.history import Reading
from collection.exchange.translator_files import FUZZY, STATUS_WORDS, Reference, Returned, mark, read_returned
from collection.interface.locales import language_name
from collection.model import places
from collection.model.fields import Document
from collection.model.language import written_language
from collection.model.pack import Pack
from collection.model.translation import Translation

_REASON = "From a translator's file"  # by which the history tells what such files brought
_Key = tuple[type[Document], str, str]  # a document's kind and id, and a language
_Entry = tuple[Reference, Returned]


@dataclass(frozen=True)
class Skipped:
    at: str  # its line or row
    reason: str
    text: str  # what the translator wrote

    def __str__(self) -> str:
        return f"{self.at}: {self.reason}"


@dataclass(frozen=True)
class Taken:
    key: _Key
    where: str
    line: Line  # as it stood
    translation: Translation

    @property
    def verdict(self) -> Literal["new", "changed", "confirmed"]:
        before = self.line.text
        return "confirmed" if before == self.translation.text else "changed" if before else "new"


@dataclass
class Imported:
    """What a file did, or would do."""

    languages: set[str] = field(default_factory=set)
    taken: list[Taken] = field(default_factory=list)
    unchanged: int = 0  # counting those left empty
    skipped: list[Skipped] = field(default_factory=list)
    remarks: list[Skipped] = field(default_factory=list)  # whatever else the translator typed
    id: int | None = None  # in the log of imports

    @property
    def saved(self) -> int:
        return len(self.taken)

    @property
    def unreviewed(self) -> int:
        return sum(each.translation.status != "reviewed" for each in self.taken)

    @property
    def verdicts(self) -> Counter[str]:
        return Counter(each.verdict for each in self.taken)

    @property
    def language_names(self) -> str:
        return " and ".join(sorted(map(language_name, self.languages)))

    @property
    def fingerprint(self) -> str:
        return mark(
            repr([(each.key, each.line.path, each.line.text, each.translation) for each in self.taken])
        )


class Outdated(CollectionError):
    """The dry run no longer holds."""


class _Unusable(Exception):
    """One entry cannot be used. The rest of the file can."""


def import_translations(
    catalogue: Catalogue,
    content: bytes,
    *,
    author: str,
    name: str = "The file",
    dry_run: bool = False,
    checked: str = "",
) -> Imported:
    """The file itself says which documents and language it is for. `checked` is a dry run's fingerprint."""
    groups, unplaced = _grouped(content, name)
    with catalogue.reading() as drafts:
        imported, as_of = _plan(drafts, groups, unplaced), drafts.latest_change()
    _check_language(imported, name)
    if dry_run:
        return imported
    with catalogue.changing(author, _REASON) as change, change.translating_many():
        if change.latest_change() != as_of:
            imported = _plan(change, groups, unplaced)
        if checked and checked != imported.fingerprint:
            raise Outdated("Nothing is saved yet: some of these texts have changed since the check.")
        entries: dict[_Key, dict[str, Translation]] = defaultdict(dict)
        for each in imported.taken:
            entries[each.key][each.line.path] = each.translation
        for key, by_path in entries.items():
            change.translate(*key, by_path, base=change.translations(*key).revision)
        if entries:
            # As from an export of ours, so that a museum's older sheet cannot overwrite this work unasked.
            reading = Reading(versions={id: "" for _, id, _ in entries}).as_json()
            new, imported.id = imported.verdicts["new"], change.id
            row = {"new": new, "changed": imported.saved - new, "unchanged": imported.unchanged}
            source = f"{name} ({imported.language_names} translations)"
            change.connection.execute(
                insert(ImportRow).values(change_id=change.id, source=source, reading=reading, **row)
            )
    return imported


def _grouped(content: bytes, name: str) -> tuple[dict[_Key, list[_Entry]], list[Skipped]]:
    groups: dict[_Key, list[_Entry]] = defaultdict(list)
    unplaced = []
    for each in read_returned(content, name):
        if (reference := Reference.read(each.reference)) and not language_problem(reference.language):
            groups[reference.kind, reference.id, reference.language].append((reference, each))
        else:
            reason = "its reference is missing or altered; copy it from the exported file"
            unplaced.append(Skipped(each.at, reason, each.text or " ".join(each.remarks.values())))
    if not groups:
        raise Invalid([f"{name}: has no texts that were exported from here; export a file, and fill that in"])
    for reference, each in (group[0] for group in groups.values()):
        if each.language and written_language(each.language) != written_language(reference.language):
            raise _wrong_language(name, reference.language, f"it is headed {language_name(each.language)}")
    return groups, unplaced


def _check_language(imported: Imported, name: str) -> None:
    for language in sorted(imported.languages):
        written = (e for e in imported.taken if e.key[2] == language and e.verdict != "confirmed")
        if found := found_instead(((each.line.source, each.translation.text) for each in written), language):
            raise _wrong_language(name, language, f"its translations are in {found}")


def _wrong_language(name: str, sent: str, found: str) -> Invalid:
    remedy = "check that it is the right file, or download one for that language and copy the work into it"
    return Invalid([f"{name}: was sent out for {language_name(sent)}, but {found}; {remedy}"])


def _plan(drafts: Drafts, groups: dict[_Key, list[_Entry]], unplaced: list[Skipped]) -> Imported:
    imported = Imported({language for _, _, language in groups}, skipped=list(unplaced))
    title = ""
    for key, group in groups.items():
        held = _Held(drafts, key)
        # A game has no title, and goes out just after its record.
        is_its_game = key[0] is Pack and held.title == key[1] and title
        title = f"{title} (cards)" if is_its_game else held.title
        offers: dict[str, list[tuple[Returned, Translation]]] = defaultdict(list)
        for reference, each in group:
            imported.remarks += held.remarks(reference, each)
            try:
                if translation := held.offer(reference, each):
                    offers[reference.path].append((each, translation))
                else:
                    imported.unchanged += 1
            except _Unusable as error:
                imported.skipped.append(Skipped(each.at, str(error), each.text))
        for path, offered in offers.items():
            if len({translation for _, translation in offered}) == 1:
                line = held.lines[path]
                imported.taken.append(Taken(key, places.joined(title, line.place), line, offered[0][1]))
            else:
                reason = "the file has another translation of this text; keep one of them"
                imported.skipped += [Skipped(each.at, reason, each.text) for each, _ in offered]
        title = (getattr(held.document, "pack", None) and title) or ""
    return imported


class _Held:
    """One document's translation into one language, as the catalogue has it."""

    def __init__(self, drafts: Drafts, key: _Key) -> None:
        self._drafts, self._key = drafts, key
        draft = drafts.find(key[0], key[1])
        self.document = draft.document if draft and draft.document.language != key[2] else None
        self.title: str = getattr(self.document, "title", key[1])
        self.lines = (
            {each.path: each for each in lines(drafts, self.document, key[2])} if self.document else {}
        )
        self._stored = {line.text for line in self.lines.values()}

    def remarks(self, reference: Reference, returned: Returned) -> list[Skipped]:
        found = [Skipped(returned.at, heading, text) for heading, text in returned.remarks.items()]
        line = self.lines.get(reference.path)
        is_as_sent = line and mark(line.source) == reference.source_mark
        if (
            line
            and is_as_sent
            and returned.source
            and not _alike(*(" ".join(each.split()) for each in (returned.source, line.source)))
        ):
            found.append(Skipped(returned.at, "typed over the original", returned.source))
        return found

    def offer(self, reference: Reference, returned: Returned) -> Translation | None:
        """None when there is nothing new."""
        line, wish = self.lines.get(reference.path), _wish(reference, returned)
        if returned.fault:
            raise _Unusable(returned.fault)
        if not returned.text.strip():
            if line and line.text and reference.text_mark != mark(""):
                raise _Unusable(
                    f"it was emptied, but {line.place} keeps its translation; to remove that, empty its box "
                    "in the studio"
                )
            return None
        status = wish if wish == "model-translated" else "reviewed"
        text = line.text if line and _alike(returned.text, line.text) else returned.text
        fields = {"text": text, "source": line.source if line else "", "status": status}
        try:
            translation = validated(Translation, fields, "the translation")
        except Invalid as error:
            raise _Unusable(str(error)) from error
        is_edited = mark(translation.text) != reference.text_mark
        if not (is_edited or wish):
            return None
        if not (line and self.document):
            raise _Unusable("that text has been removed since the export")
        if mark(line.source) != reference.source_mark:
            raise _Unusable(f"{line.place} has changed since the export, and now reads “{line.source}”")
        if returned.status == FUZZY:
            raise _Unusable('it is marked fuzzy, or "needs work"; clear the mark if it is finished')
        if wish not in ("", status):
            raise _Unusable(
                f"its Status is “{wish[:40]}”; choose reviewed or model-translated to have it saved"
            )
        if (line.text, line.status) == (translation.text, status):
            return None
        if mark(line.text) != reference.text_mark and line.text != translation.text:
            brought = self._brought[line.path]
            if line.text not in brought:
                if not is_edited:
                    return None
                raise _Unusable(
                    f"the translation of {line.place} was changed here since the export, to “{line.text}”"
                )
            if translation.text in brought[: brought.index(line.text)]:
                raise _Unusable(f"a later file has already corrected this, to “{line.text}”")
        if problem := texts.problem(self.document, self._key[2], line.path, translation.text, self._stored):
            raise _Unusable(f"the translation {problem}")
        return translation

    @cached_property
    def _brought(self) -> dict[str, list[str]]:
        """By path, the texts that translators' files have written, oldest first. A file may correct them."""
        found = defaultdict(list)
        for revision in reversed(self._drafts.history(*self._key)):
            if revision.reason == _REASON:
                before = self._drafts.translations(*self._key, revision.number - 1).entries
                for path, each in self._drafts.translations(*self._key, revision.number).entries.items():
                    if each != before.get(path):
                        found[path].append(each.text)
        return found


def _alike(one: str, other: str) -> bool:
    """Some programs save an accent apart from its letter."""
    return normalize("NFC", one) == normalize("NFC", other)


def _wish(reference: Reference, returned: Returned) -> str:
    """The status that the translator chose. Empty if it is still the one that was sent."""
    if returned.status == FUZZY:
        return FUZZY if reference.status == "reviewed" else ""
    if reference.status:
        left = {reference.status, STATUS_WORDS[reference.status]}
    else:  # a file from before references said so
        left = {"stale", "missing"} | ({"model-translated"} if reference.text_mark != mark("") else set())
    return "" if returned.status in left else returned.status
