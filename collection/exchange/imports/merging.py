"""The three-way merge of what a file said before, what it says now, and what a curator has made of it.

It goes cell by cell. A cell takes the file's value if no curator has changed it. If the file has not changed
it either, hers stays. If both have, it is hers to decide.

What a museum's file said before is what imports last wrote. For our own export it is the exported revision.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal

from collection.exchange import left_out
from collection.exchange.column_names import detail_named, squashed
from collection.exchange.imports import overlay as overlays
from collection.exchange.imports.cells import (
    Key,
    cells,
    in_words,
    interleaved,
    is_blank,
    is_rearranged,
    is_unsaid,
    parts,
)
from collection.exchange.imports.columns import Sheet
from collection.exchange.imports.history import History, Log, Trail, Translated, Write
from collection.exchange.imports.languages import applicable, in_language_of, is_mislabelled
from collection.exchange.imports.outcome import Kind, Question
from collection.exchange.imports.overlay import Overlay
from collection.exchange.imports.paragraphs import aimed
from collection.exchange.imports.pictures import with_earlier_pictures
from collection.exchange.incoming import Incoming
from collection.exchange.outgoing import version
from collection.model import places
from collection.model.fields import Model
from collection.model.kinds import D
from collection.model.pack import Pack
from collection.model.record import DETAILS, Record
from collection.model.translation import Translation

Decide = Callable[[Question], bool]  # whether to take the file's value

_DOWNGRADE = "reviewed", "model-translated"


@dataclass(frozen=True)
class Origin:
    """Where a file comes from, which says whose writes it may replace without asking."""

    version: str | None = None  # None for a museum's file; empty for our export of an unknown revision
    change: int = 0  # that made the exported revision

    def may_replace(self, write: Write) -> bool:
        if self.version is not None and write.version == self.version:  # an earlier state of the same file
            return True
        return write.change <= self.change if self.version else write.is_museums


def origin_of(incoming: Incoming, history: History[Record]) -> tuple[Origin, Record | None]:
    """With the exported revision, if it is known."""
    for each in history.revisions if incoming.version else ():
        if version(each.document) == (incoming.version or "").partition("-")[0]:
            return Origin(incoming.version, each.change), each.document
    return Origin("" if incoming.complete or incoming.version is not None else None), None


def merged_record(
    incoming: Incoming, history: History[Record], sheet: Sheet, decide: Decide, *, is_language_chosen: bool
) -> tuple[Record, Incoming, Origin]:
    """With what the file says in the record's language."""
    held, revisions = history.latest.document, [each.document for each in history.revisions]
    origin, exported = origin_of(incoming, history)
    if incoming.record == held and not (
        exported or incoming.rights or incoming.translations or incoming.loose
    ):
        return held, incoming, origin  # as most rows of next year's sheet are
    absent = left_out.marked_parts(exported, origin.version or "") if exported else []
    has_gaps = "-" in (incoming.version or "")
    if has_gaps:
        incoming = replace(incoming, record=left_out.unmasked(incoming.record, exported or held))
    if incoming.unsent and origin.version is None:
        incoming = with_earlier_pictures(incoming, history, sheet)
    spoken = {*incoming.given, *(name for fields in incoming.loose.values() for name in fields)}
    language, reference = incoming.record.language, exported or held
    is_renamed = language != reference.language and (
        bool(exported and incoming.complete) or is_mislabelled(incoming, revisions)
    )
    if is_renamed:
        record = incoming.record.model_copy(update={"language": reference.language})
        incoming = replace(incoming, record=record)
    incoming = in_language_of(reference, incoming)
    if exported:
        sent = left_out.without(exported, absent)
        overlay = overlays.over_export(sent, incoming, history, _blank(incoming, sheet, spoken))
        overlay.under, overlay.document = exported, left_out.put_back(overlay.document, exported, absent)
    elif origin.version is None:
        overlay = overlays.over_museums(incoming, history, sheet, spoken)
    else:
        guesses = (overlays.over_export(each, incoming, history, None) for each in reversed(revisions))
        overlay = min(guesses, key=overlays.distance)
        if has_gaps:  # what it lacks may only have been covered
            overlay.deleted.clear()
    written_in = language if is_renamed and (exported or is_language_chosen) else overlay.under.language
    overlay.document = overlay.document.model_copy(update={"language": written_in})
    record = _Merge(history, overlay, origin, decide).result()
    # Beside her own wording of a text, a translation of the file's is out of date, but is still news.
    incoming = replace(incoming, translations=applicable(incoming, overlay.document))
    return (held if record == held else aimed(record, held)), incoming, origin


def merged_pack(pack: Pack, history: History[Pack], decide: Decide) -> Pack:
    """A pack has no version, so it is taken to come from the revision that it is most like."""
    guesses = (
        Overlay(each.document, overlays.over_whole(each.document, pack, is_sure=True))
        for each in reversed(history.revisions)
    )
    return _Merge(history, min(guesses, key=overlays.distance), Origin(""), decide).result()


def _blank(incoming: Incoming, sheet: Sheet, spoken: Collection[str]) -> set[str]:
    fields = {{"note": "notes", "image": "images"}.get(field, field) for field in sheet.fields.values()}
    prefix = squashed("Extra")
    extra = {f"extra {header.removeprefix(prefix)}" for header in sheet.fields if header.startswith(prefix)}
    return (fields - {*spoken, "extra"}) | extra


class _Merge(Generic[D]):
    def __init__(self, history: History[D], overlay: Overlay[D], origin: Origin, decide: Decide) -> None:
        self._history, self._overlay, self._origin, self._decide = history, overlay, origin, decide
        self._held = history.latest.document

    def result(self) -> D:
        document: D = self._merged((), self._held, self._overlay.under, self._overlay.document)
        return document

    def _merged(self, key: Key, mine: Any, was: Any, theirs: Any) -> Any:
        if theirs == mine:
            return mine
        held, offered = parts(key, mine), parts(key, theirs)
        is_emptied = is_blank(theirs) and isinstance(theirs, tuple) and not self._is_deleted(key, within=True)
        if held is None or offered is None or type(mine) is not type(theirs) or (is_emptied and mine == was):
            return theirs if self._takes(key, mine, was, theirs) else mine
        before = parts(key, was) or {}
        is_her_order = is_rearranged(before, held) or not isinstance(mine, tuple)
        names = interleaved(held, offered) if is_her_order else interleaved(offered, held)
        new = {n: self._merged((*key, n), held.get(n), before.get(n), offered.get(n)) for n in names}
        if isinstance(mine, Model):
            return mine.model_copy(update=new)
        new = {name: value for name, value in new.items() if value is not None}
        return new if isinstance(mine, dict) else tuple(new.values())

    def _is_deleted(self, key: Key, *, within: bool = False) -> bool:
        return any(
            key[: len(each)] == each or (within and each[: len(key)] == key) for each in self._overlay.deleted
        )

    def _takes(self, key: Key, mine: Any, was: Any, theirs: Any) -> bool:
        is_old = theirs == was or (is_blank(theirs) and is_blank(was))
        verdict = "keep" if is_old else self._verdict(key, mine, was, theirs)
        kind: Kind = "kept" if verdict == "keep" else "conflict"
        if verdict != "keep" and is_unsaid(key, theirs) and not (verdict == "take" and self._is_deleted(key)):
            kind = "removal"
        elif verdict == "take" and is_blank(mine) and self._is_private(key[0], theirs):
            kind = "private"
        elif verdict == "take":
            return True
        document = self._overlay.document if mine is None else self._held
        if key[0] in ("extra", "other_titles"):
            place = places.joined(places.place(document, key[0]), *key[1 : 1 + (key[0] == "extra")])
        else:
            place = places.place(document, ".".join(key))
        yours, files = in_words(mine), in_words(theirs)
        if key[-1] in ("file", "picture"):
            yours, files = yours and "This picture", files and f"Another picture ({files[:6]})"
        return self._decide(Question(place, yours, files, kind, ".".join(key)))

    def _verdict(self, key: Key, mine: Any, was: Any, theirs: Any) -> Literal["take", "keep", "ask"]:
        trail, origin = self._history.trail, self._origin
        offered = cells(theirs, key)
        keys = {*cells(mine, key), *offered}
        if all(origin.may_replace(write) for at in keys for write in trail.writes(at)[-1:]):
            return "take"
        if not origin.version:
            spoken = offered or keys  # the rest of an item is what she added to it
            return "keep" if all(offered.get(at) in trail.since_imported(at) for at in spoken) else "ask"
        earlier = {at: [e.value for e in trail.writes(at) if e.version == origin.version] for at in keys}
        is_repeat = any(earlier.values()) and all(v[-1] == offered.get(at) for at, v in earlier.items() if v)
        if mine == was:
            return "ask" if is_repeat else "take"
        return "keep" if is_repeat else "ask"

    def _is_private(self, name: str, text: object) -> bool:
        """Whether a line of the label is one that the record has held among its extra fields."""
        return (
            name in DETAILS
            and not self._origin.version
            and any(
                value == text or detail_named(header) == name
                for each in self._history.revisions
                for header, value in getattr(each.document, "extra", {}).items()
            )
        )


class TranslationMerge:
    """Of one document's translation into one language."""

    def __init__(self, log: Log, id: str, stored: Translated, origin: Origin) -> None:
        self._log, self._origin = log, origin
        self._stored = stored.latest.entries
        self._trail: Trail = stored.trail(log, id)

    def entries(
        self,
        offered: Mapping[str, Translation],
        gone: Callable[[str, Write | None], bool],
        ask: Callable[[str, str, str, Kind], bool],
    ) -> dict[str, Translation]:
        """All of them, as they are to be. `ask` is given a path, her text, the file's, and the kind."""
        entries = dict(self._stored)
        for path, unsaid in self._stored.items():
            write = self._trail.imported((path,))
            is_gone = write and path not in offered and gone(path, write)
            if is_gone and write and (write.value == unsaid or ask(path, unsaid.text, "", "removal")):
                del entries[path]
        for path, new in offered.items():
            old = self._stored.get(path)
            kind = self._objection(path, old, new)
            if kind is None or (
                (not old or old.text != new.text) and ask(path, old.text if old else "", new.text, kind)
            ):
                entries[path] = new
        return entries

    def _objection(self, path: str, old: Translation | None, new: Translation) -> Kind | None:
        writes, is_ours = self._trail.writes((path,)), self._origin.version is not None
        may_replace = all(map(self._origin.may_replace, writes[-1:]))
        is_worse = bool(old and old.source == new.source and (old.status, new.status) == _DOWNGRADE)
        if old and old.text == new.text:  # repeated beside a changed original, it is not thereby up to date
            is_review = is_ours and may_replace and old.source == new.source and new.status == "reviewed"
            return None if is_review and all(each.value != new for each in writes) else "kept"
        # Our exports do not say which revision of a translation they hold, so it may be any.
        earlier = [each.value for each in writes] if is_ours else self._trail.since_imported((path,))
        if (is_ours or not may_replace) and any(each and each.text == new.text for each in earlier):
            return "kept"
        return None if may_replace and not is_worse else "conflict"
