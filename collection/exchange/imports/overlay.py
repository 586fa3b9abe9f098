"""A record as a file would have it. Whatever the file does not speak of stays as it is."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any, Generic

from collection.dates.reading import years
from collection.exchange.column_names import squashed
from collection.exchange.imports.cells import Key, cells, interleaved, is_blank, is_unsaid, parts
from collection.exchange.imports.columns import Sheet
from collection.exchange.imports.history import History
from collection.exchange.imports.paragraphs import aligned, words
from collection.exchange.incoming import IMPORTED, Incoming
from collection.model.fields import Dating, Model, Passage
from collection.model.kinds import D
from collection.model.record import PASSAGE_FIELDS, Image, Note, Record
from collection.model.rights import Rights

_NEVER_EMPTY = ("id", "language", "number", "title")
_COLUMN_NAMES = {"notes": "note", "images": "image"}


@dataclass
class Overlay(Generic[D]):
    under: D
    document: D
    # What is missing here was plainly taken out. Anything else that is missing is only offered as a removal.
    deleted: set[Key] = field(default_factory=set)


def over_export(
    exported: Record, incoming: Incoming, history: History[Record], blank: Collection[str] | None
) -> Overlay[Record]:
    """For one of our own exports. `blank` is None unless the file was surely made from that very revision.

    Otherwise it has the fields, and the squashed headers of extra fields, whose cells are empty.
    """
    record, is_sure = incoming.record, blank is not None
    if incoming.complete:
        whole = over_whole(exported, record, is_sure=is_sure)
        return Overlay(exported, whole.model_copy(update={"id": exported.id}), {("other_titles",)})
    update = {name: _empty(name) for name in Record.model_fields.keys() & {*(blank or ())} - {*_NEVER_EMPTY}}
    for name in _given(incoming):
        given, held = getattr(record, name), getattr(exported, name)
        if name in (*PASSAGE_FIELDS, "notes"):
            items = {each.id: each for each in aligned(given, held, (), _ids_used(history, name))}
            update[name] = tuple(items.values())
        elif name == "other_titles":  # an export leaves out one that repeats the title
            spelt = {words(each): each for each in held}
            order = interleaved(given, (e for e in spelt if e in given or e == exported.title))
            update[name] = held if order == list(spelt) else tuple(spelt.get(each, each) for each in order)
        elif name == "date":
            update[name] = _exported_date(given, held)
        elif name == "images" and is_sure:
            named = {"", *(each.file for each in given)}
            update[name] = tuple(each for each in _pictures(given, held) if each.file in named)
        else:
            update[name] = _added(name, given, held)
    update |= _licensed(incoming, update.get("images", exported.images))
    emptied = {header for header in exported.extra if f"extra {squashed(header)}" in (blank or ())}
    update["extra"] = {h: text for h, text in exported.extra.items() if h not in emptied} | record.extra
    deleted: set[Key] = {(name,) for name in (*PASSAGE_FIELDS, "other_titles") if name in incoming.given}
    return Overlay(exported, exported.model_copy(update=update), deleted | _unlicensed(incoming, exported))


def over_whole(held: Any, given: Any, *, is_sure: bool, key: Key = ()) -> Any:
    """For our own JSON, which may be older than a field, or have been cut down by hand."""
    old, new = parts(key, held), parts(key, given)
    if old is None or new is None or type(held) is not type(given):
        return held if is_unsaid(key, given) and not is_sure else given
    spoken = given.model_fields_set if isinstance(given, Model) else new
    laid = {n: over_whole(old.get(n), new[n], is_sure=is_sure, key=(*key, n)) for n in new if n in spoken}
    if isinstance(held, Model):
        return held.model_copy(update=laid)
    items = laid if is_sure else {n: laid.get(n, old.get(n)) for n in interleaved(laid, old)}
    return items if isinstance(held, dict) else tuple(items.values())


def over_museums(
    incoming: Incoming, history: History[Record], sheet: Sheet, spoken: Collection[str]
) -> Overlay[Record]:
    """For a museum's file. `spoken` has the fields that it filled in any language."""
    held, record = history.latest.document, incoming.record
    update: dict[str, Any] = {}
    deleted: set[Key] = set()
    said: set[Key] = {("extra", header) for header in record.extra}
    for name in _given(incoming):
        given, mine = getattr(record, name), getattr(held, name)
        if name in (*PASSAGE_FIELDS, "notes"):
            known = _last_imported(history, name)
            own = [each for each in mine if each.id not in known]
            items = {e.id: e for e in aligned(given, list(known.values()), own, _ids_used(history, name))}
            said |= {(name, id) for id in items}
            if name == "notes":  # a file has only their words
                current = {each.id: each for each in mine}
                reworded = {
                    id: current.get(id, e).model_copy(update={"text": e.text}) for id, e in items.items()
                }
                update[name] = tuple((current | reworded).values())
                continue
            staying = {e.id: e for e in mine if e.id not in known} | items
            orders = [each.id for each in mine], list(items)
            order = interleaved(*orders) if history.was_rearranged(name) else interleaved(*orders[::-1])
            update[name] = tuple(staying[id] for id in order if id in staying)
            deleted.add((name,))
        elif name == "date":
            update[name] = _date(given, mine, stated="years" in incoming.given)
        elif name != "number" or not mine:  # it matched, so it can differ only in spelling
            update[name] = _added(name, given, mine)
    update |= _licensed(incoming, update.get("images", held.images))
    deleted |= _unlicensed(incoming, held)
    said |= {("other_titles", title) for title in record.other_titles}
    overlay = Overlay(held, held.model_copy(update=update), deleted)
    if sheet.fields:
        _take_out_unsaid(overlay, incoming, history, sheet, said, spoken)
    return overlay


def _take_out_unsaid(
    overlay: Overlay[Record],
    incoming: Incoming,
    history: History[Record],
    sheet: Sheet,
    said: set[Key],
    spoken: Collection[str],
) -> None:
    """Whatever a column once brought, and brings no longer."""
    held, update = overlay.under, dict[str, Any]()

    def fate(key: Key, target: str, header: str = "") -> str | None:
        found = sheet.fate(history.log, history.trail.imported(key), target, header)
        if found == "withdrawn" or (found and key[0] == "other_titles" and key[0] in spoken):
            overlay.deleted.add(key[:-1] if key[-1] == "id" else key)
        return found

    for name, value in overlay.document:
        if not value or name in _NEVER_EMPTY or is_blank(value):
            continue
        items, target = parts((name,), value), _COLUMN_NAMES.get(name, name)
        if items is None:
            if name not in spoken and fate((name,), target):
                update[name] = _empty(name)
        elif name == "images":  # a blank cell and a picture that was not sent again look alike
            if "withdrawn" in (fates := {id: fate((name, id, "id"), target) for id in items}).values():
                new = {each.file for each in incoming.record.images}
                items = {id: e for id, e in items.items() if fates[id] != "withdrawn" or e.file in new}
            update[name] = tuple(
                each.model_copy(update={"alt": ""})
                if "alt" not in sheet.fields.values() and fate((name, id, "alt"), "alt") == "withdrawn"
                else each
                for id, each in items.items()
            )
        elif name not in PASSAGE_FIELDS or name not in spoken:
            kept = {
                at: item
                for at, item in items.items()
                if (name, at) in said
                or not fate(
                    (name, at) if isinstance(item, str) else (name, at, "id"),
                    target,
                    squashed(at) if name == "extra" else "",
                )
            }
            update[name] = kept if name == "extra" else tuple(kept.values())
    stand_in = held.title.removesuffix(" …")
    if "title" not in spoken and any(
        words(each.text).startswith(stand_in) and ("description", each.id) in overlay.deleted
        for each in held.description
    ):
        update["title"] = incoming.record.title
    overlay.document = overlay.document.model_copy(update=update)


def _given(incoming: Incoming) -> Iterable[str]:
    return incoming.given & Record.model_fields.keys() - {"id", "language"}


def _empty(name: str) -> Any:
    return Record.model_fields[name].get_default(call_default_factory=True)


def _added(name: str, given: Any, held: Any) -> Any:
    if name == "extra":
        return held | given
    if name == "other_titles":
        return held if set(given) <= set(held) else (*given, *(each for each in held if each not in given))
    if name == "images":
        return _pictures(given, held)
    return over_whole(held, given, is_sure=False, key=(name,))


def _pictures(given: Iterable[Image], held: Iterable[Image]) -> tuple[Image, ...]:
    pictures = {each.id: each for each in held}
    for image in given:
        alike = [each.id for each in pictures.values() if each.file == image.file]  # a file may show twice
        id = image.id if image.id in alike or not alike else alike[-1]
        pictures[id] = over_whole(pictures.get(id), image.model_copy(update={"id": id}), is_sure=False)
    return tuple(pictures.values())


def _licensed(incoming: Incoming, images: Iterable[Image]) -> dict[str, tuple[Image, ...]]:
    """With the rights that a sheet gave, even "none". A row that names no picture speaks of them all."""
    if not incoming.rights:
        return {}
    pictures = {each.id: each for each in images}
    ids = {each.file: each.id for each in pictures.values()}
    named = {ids.get(each.file): incoming.rights.get(each.id) for each in incoming.record.images}
    for id, each in pictures.items():
        if said := named.get(id) or incoming.rights.get(""):
            pictures[id] = each.model_copy(update={"rights": Rights(**{**dict(each.rights or ()), **said})})
    return {"images": tuple(pictures.values())}


def _unlicensed(incoming: Incoming, held: Record) -> set[Key]:
    """A blank cell leaves rights as they are, so any that go were plainly given as "none"."""
    names = {name for said in incoming.rights.values() for name in said}
    return {("images", image.id, "rights", name) for name in names for image in held.images}


def _date(given: Dating, held: Dating, *, stated: bool) -> Dating:
    if not given.text and (given.earliest, given.latest) == (held.earliest, held.latest):
        return held
    # Years that a curator gave to these words beat the years that we would derive.
    return held if given.text == held.text and not stated else given


def _exported_date(given: Dating, exported: Dating) -> Dating:
    """Years that were left as they were exported belong to the old words."""
    span = given.earliest, given.latest
    if given.text != exported.text and span in ((exported.earliest, exported.latest), (None, None)):
        derived = years(given.text)
        if not given.text:
            return Dating() if span == (None, None) else exported
        return given.model_copy(update=derived._asdict()) if derived != (None, None) else given
    return exported if span == (None, None) else given


def _ids_used(history: History[Record], name: str) -> set[str]:
    """Ever, so that no new item inherits an old one's translation."""
    return {item.id for each in history.revisions for item in getattr(each.document, name)}


def _last_imported(history: History[Record], name: str) -> dict[str, Any]:
    """The passages or notes of a field as museums' files last worded them, in their latest order."""
    order: list[str] = []
    for each in history.revisions:
        order = interleaved([item.id for item in getattr(each.document, name)], order)
    found: dict[str, Any] = {}
    for id in filter(lambda id: id.startswith(IMPORTED), order):
        text, heading = (history.trail.imported((name, id, part)) for part in ("text", "heading"))
        if text and text.value:
            found[id] = (
                Note.model_construct(id=id, title="Content note", text=text.value)
                if name == "notes"
                else Passage.model_construct(
                    id=id, text=text.value, heading=(heading and heading.value) or ""
                )
            )
    return found


def distance(overlay: Overlay[D]) -> int:
    under, over = cells(overlay.under), cells(overlay.document)
    return sum(under.get(key) != over.get(key) for key in under | over)
