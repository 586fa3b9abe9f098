"""Lay a file's record over the catalogue's, sparing what a curator changed.

It is a three-way merge of what the last import said, what this file says, and what a curator has made of it.
It goes by cells: each field, and each item of a list or mapping. A cell takes the file's value only if no
curator has changed it. If the file has not changed it either, hers stays without a word. If both have, it is
a conflict, which is hers to decide.
"""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from collection.exchange.column_names import detail_named
from collection.exchange.imports.outcome import Question
from collection.exchange.incoming import IMPORTED, ByLanguage, Incoming
from collection.exchange.outgoing import as_text, version
from collection.interface.locales import language_name
from collection.model import places, walk
from collection.model.fields import LONGEST_TEXT, Dating, Item, Model, Passage
from collection.model.language import written_language
from collection.model.record import DETAILS, PASSAGE_FIELDS, Note, Record, Target
from collection.model.translation import Translation

_DOWNGRADE = "reviewed", "model-translated"

Decide = Callable[[Question], bool]  # whether to take the file's value

_IMPORTED_PASSAGE = re.compile(rf"{IMPORTED}(?:{'|'.join(PASSAGE_FIELDS)})-\d+")

Key = tuple[str, str]  # a field, and an item's id, a mapping's key or ""
Cells = dict[Key, Any]  # without the blank ones

_UNDATED = Dating()

_ONLY_ADDED = ("other_titles", "images", "notes")  # a content warning is wanted in any language


def reconciled(incoming: Incoming, base: Cells, revisions: Sequence[Record], decide: Decide) -> Record:
    """`revisions` end with the record as it stands."""
    held, bases = revisions[-1], [base]
    # `aimed` alters a note without making it an import's.
    for note in held.notes if incoming.complete else ():
        base.pop(("notes", note.id), None)
    candidates = revisions if incoming.version else ()
    exported = next((each for each in candidates if version(each) == incoming.version), None)
    if exported:  # our own export was edited from that revision, whoever wrote it
        bases.insert(0, cells(exported))
        incoming = _news(incoming, [exported], incoming.given)
    elif incoming.version is not None and not incoming.complete:  # these lose their ids on the way out
        incoming = _news(incoming, revisions, {*PASSAGE_FIELDS, "notes"})
    offered = laid_over(held, incoming)
    mine, theirs, taken = cells(held), cells(offered), []
    for keys in _differing(mine, theirs):
        yours, files, *earlier = ([side.get(key) for key in keys] for side in (mine, theirs, *bases))
        take, (name, item) = _settled(yours, files, earlier), keys[0]
        is_added = bool(take) and not exported and yours == [None]
        is_private = is_added and _is_private(name, files[0], base | mine)
        if take is None or is_private:
            place = places.joined(places.place(held, name), item if name == "extra" else "")
            take = decide(Question(place, in_words(yours), in_words(files), is_private))
        taken += keys if take else []
    return aimed(with_cells(held, offered, taken, bases[0]), held) if taken else held


def reconciled_translations(
    offered: Mapping[str, Translation],
    stored: Mapping[str, Translation],
    base: Mapping[str, Translation],
    decide: Callable[[str, str, str], bool],
) -> dict[str, Translation]:
    """Those of one language to save. `decide` is given a path, her text and the file's."""

    def wanted(path: str, new: Translation) -> bool:
        old, was = stored.get(path), base.get(path)
        if old == was:  # an import's, but a model's words never displace reviewed ones
            is_worse = old and old.source == new.source and (old.status, new.status) == _DOWNGRADE
            return new != old and not is_worse
        if old and old.text == new.text:
            return False
        return not (was and was.text == new.text) and decide(path, old.text if old else "", new.text)

    return {path: entry for path, entry in offered.items() if wanted(path, entry)}


def _settled(yours: Any, files: Any, earlier: Sequence[Any]) -> bool | None:
    """Whether to take the file's, or None for a conflict."""
    return next((was == yours for was in earlier if was in (yours, files)), None)


def _is_private(name: str, text: object, known: Cells) -> bool:
    """Whether a line of the label is one that the record has held among its extra fields."""
    extra = ((header, value) for (field, header), value in known.items() if field == "extra")
    return name in DETAILS and any(value == text or detail_named(header) == name for header, value in extra)


def _news(incoming: Incoming, revisions: Sequence[Record], names: frozenset[str] | set[str]) -> Incoming:
    """Without those of the named fields that only repeat one of these revisions."""
    repeated = {
        name
        for each in revisions
        for over in [laid_over(each, incoming)]
        for name in names & Record.model_fields.keys()
        if getattr(over, name) == getattr(each, name)
    }
    return replace(incoming, given=incoming.given - repeated)


def _differing(mine: Cells, theirs: Cells) -> Iterator[list[Key]]:
    """A file's paragraphs are one cell, since their numbers shift when one is put in or taken out."""
    keys = list(mine | theirs)
    differing = [key for key in keys if mine.get(key) != theirs.get(key)]
    yield from ([key] for key in differing if key[0] not in PASSAGE_FIELDS)
    for name in PASSAGE_FIELDS:
        if any(key[0] == name for key in differing):
            yield [key for key in keys if key[0] == name and (key in differing or is_imported(key[1]))]


def laid_over(existing: Record, incoming: Incoming) -> Record:
    """Equal to the existing one when the file says nothing new."""
    names = incoming.given & Record.model_fields.keys() - {"id"}
    update = {name: _value(name, incoming.record, existing, incoming) for name in names}
    if not incoming.complete:
        update.pop("language", None)
        if existing.number:  # it matched, so it can differ only in spelling
            update.pop("number", None)
    return existing.model_copy(update=update)


def aimed(record: Record, before: Record) -> Record:
    return record.model_copy(update={"notes": tuple(_aimed(note, record, before) for note in record.notes)})


def is_imported(passage_id: str) -> bool:
    return bool(_IMPORTED_PASSAGE.fullmatch(passage_id))


def _value(name: str, new: Record, old: Record, incoming: Incoming) -> Any:
    given, held = getattr(new, name), getattr(old, name)
    if name == "date":
        return _date(given, held, stated="years" in incoming.given)
    if name == "extra":
        return held | given
    if name == "other_titles":
        return held if set(given) <= set(held) else (*given, *(each for each in held if each not in given))
    if not isinstance(given, tuple):
        return given
    if incoming.complete:
        return (*given, *_absent(held, given))
    if name in PASSAGE_FIELDS:
        return _passages(given, held)
    if name == "images":
        given = [image for image in given if all(image.file != each.file for each in held)]
    elif name == "notes":
        given = [note for note in given if all(_words(note.text) != _words(each.text) for each in held)]
    return (*held, *_absent(given, held))


def _absent(items: Iterable[Item], among: Iterable[Item]) -> list[Item]:
    ids = {each.id for each in among}
    return [item for item in items if item.id not in ids]


def _date(given: Dating, held: Dating, *, stated: bool) -> Dating:
    if not given.text and (given.earliest, given.latest) == (held.earliest, held.latest):
        return held
    # Years that a curator gave to these words beat the years that we would derive.
    return held if given.text == held.text and not stated else given


def _passages(given: tuple[Passage, ...], held: tuple[Passage, ...]) -> tuple[Passage, ...]:
    """The file's passages take the place of an earlier import's, beside the curator's own."""
    if _words(as_text(given)) == _words(as_text(held)):
        return held
    own = [each for each in held if not is_imported(each.id)]
    said = {
        _words(text) for each in own for text in (each.text, as_text([each]), *as_text([each]).split("\n\n"))
    }
    fresh = {each.id: each for each in given if _words(as_text([each])) not in said}
    kept = [fresh.pop(each.id, each) for each in held if each in own or each.id in fresh]
    return (*kept, *fresh.values())


def _words(text: str) -> str:
    return " ".join(text.split())


def _aimed(note: Note, record: Record, before: Record) -> Note:
    """Keep a note true of the new wording: cover what names its cards, and let go of what has gone."""
    passages, earlier = _passages_by_id(record), _passages_by_id(before)
    targets = [
        target
        for target in note.targets
        if target.kind != "passage" or target.id in passages or target.id not in earlier
    ]
    if note.behaviour != "advise":
        names = [target.id.replace("-", r"\W+") for target in targets if target.kind == "card" and target.id]
        covered = {_words(earlier[t.id].text) for t in note.targets if t.id and t.id in earlier}
        for id, passage in passages.items():
            target = Target(kind="passage", id=id)
            if target in targets or passage == earlier.get(id):
                continue
            named = any(re.search(rf"\b{name}\b", passage.text, re.IGNORECASE) for name in names)
            if named or _words(passage.text) in covered:
                targets.append(target)
    return note.model_copy(update={"targets": tuple(targets) or (Target(kind="record"),)})


def _passages_by_id(record: Record) -> dict[str, Passage]:
    return {each.id: each for name in PASSAGE_FIELDS for each in getattr(record, name)}


def cells(record: Record) -> Cells:
    return {(name, key): each for name, value in record if value for key, each in _items(value).items()}


def with_cells(held: Record, offered: Record, taken: Collection[Key], base: Cells) -> Record:
    """`held`, with these cells as `offered` has them. A list that a curator arranged keeps her order."""
    update = {}
    for name in {name for name, _ in taken}:
        update[name] = value = getattr(offered, name)
        if isinstance(value, tuple | dict):
            mine, theirs = _items(getattr(held, name)), _items(value)
            is_untouched = list(mine) == [key for field, key in base if field == name]
            items = {
                key: side[key]
                for key in (theirs | mine if is_untouched else mine | theirs)
                if key in (side := theirs if (name, key) in taken else mine)
            }
            update[name] = items if isinstance(value, dict) else tuple(items.values())
    return held.model_copy(update=update)


def in_words(values: Iterable[object]) -> str:
    return "\n\n".join(_cell_words(each) for each in values if each)


def _items(value: Any) -> dict[str, Any]:
    if isinstance(value, tuple):
        return {each if isinstance(each, str) else each.id: each for each in value}
    return value if isinstance(value, dict) else {} if value == _UNDATED else {"": value}


def _cell_words(value: object) -> str:
    if isinstance(value, Dating):
        return f"{value.text} ({value.earliest or '?'} to {value.latest or '?'})".strip()
    if isinstance(value, Model):
        return "\n".join(walk.texts(value).values()) or "One with no words"
    return str(value)


def in_language_of(held: Record, incoming: Incoming) -> Incoming:
    """What the file says, as it would be said of a record that is written in the language of `held`.

    A text in another language than the record's translates the record's text, and never replaces it.
    """
    loose = {language: dict(fields) for language, fields in incoming.loose.items()}
    if not _alike(written := incoming.record.language, held.language):
        own = next((each for each in incoming.translations if _alike(each, held.language)), "")
        turned = incoming.translations.get(own, {})
        versions = {written: walk.texts(incoming.record)} | {
            language: {path: each.text for path, each in entries.items()}
            for language, entries in incoming.translations.items()
            if language != own
        }
        foreign = set()
        for name in incoming.given.difference(_ONLY_ADDED):
            texts = _of_field(versions[written], name)
            if _alike(incoming.unlabelled.get(name, written), held.language) or texts.keys() <= turned.keys():
                continue
            if any(map(str.isalpha, "".join(texts.values()))):  # 1905 is in no language
                foreign.add(name)
                for language, wording in versions.items():
                    loose.setdefault(language, {})[name] = list(_of_field(wording, name).values())
        incoming = replace(_turned(incoming, own), given=incoming.given - foreign, complete=False)
    return _attached(held, incoming, loose) if loose else incoming


def _alike(one: str, other: str) -> bool:
    return written_language(one) == written_language(other)


def _of_field(texts: dict[str, str], name: str) -> dict[str, str]:
    return {
        path: text
        for path, text in texts.items()
        if path.partition(".")[0] == name and not path.endswith(".heading")
    }


def _turned(incoming: Incoming, language: str) -> Incoming:
    """The same record written in `language`, as far as the file translates it."""
    record, entries = incoming.record, incoming.translations.get(language, {})
    texts = {path: entry.text for path, entry in entries.items()}
    originals = {path: entry.model_copy(update={"text": entry.source}) for path, entry in entries.items()}
    translations: ByLanguage = {
        other: {
            path: entry.model_copy(update={"source": texts.get(path, entry.source)})
            for path, entry in entries.items()
        }
        for other, entries in {**incoming.translations, record.language: originals}.items()
        if other != language
    }
    return replace(incoming, record=walk.with_texts(record, texts), translations=translations)


def _attached(held: Record, incoming: Incoming, loose: dict[str, dict[str, list[str]]]) -> Incoming:
    """Each text that has no original in the file goes with the catalogue's."""
    translations = {language: dict(entries) for language, entries in incoming.translations.items()}
    warnings, originals = list(incoming.warnings), walk.texts(held)
    for language, fields in loose.items():
        for name, texts in sorted(fields.items()):
            sources = _of_field(originals, name)
            if not texts or set(texts) <= set(sources.values()):
                continue
            texts = ["\n\n".join(texts)] if len(sources) == 1 else texts
            if len(texts) != len(sources) or language == held.language or max(map(len, texts)) > LONGEST_TEXT:
                warnings.append(
                    f"its {language_name(language)} text for {places.place(held, name)} was left, as the "
                    f"record is in {language_name(held.language)} and has no original to match it"
                )
                continue
            for (path, source), text in zip(sources.items(), texts, strict=True):
                translations.setdefault(language, {})[path] = Translation(
                    text=text,
                    source=source,
                    status="reviewed" if incoming.version is None else "model-translated",
                )
    return replace(incoming, translations=translations, warnings=tuple(warnings))


def applicable(incoming: Incoming, record: Record) -> ByLanguage:
    """The translations of texts that `record` has, none in its own language. Our own JSON's may be stale."""
    texts = walk.texts(record)
    fitting = {
        language: {
            path: entry
            for path, entry in entries.items()
            if path in texts and (incoming.complete or texts[path] == entry.source)
        }
        for language, entries in incoming.translations.items()
        if language != record.language
    }
    return {language: entries for language, entries in fitting.items() if entries}
