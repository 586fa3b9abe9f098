"""Rewrite a catalogue's rows as if what is erased had never been typed."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, delete, select, update
from sqlmodel import col

from collection.catalogue.tables import (
    AnswerTotalRow,
    ChangeRow,
    DocumentRow,
    ImportRow,
    KeptRow,
    KioskRow,
    RevisionRow,
    SettingRow,
    SignOffRow,
    TranslationRow,
    UsageDayRow,
    UsageRow,
)
from collection.content_notes import targets_in
from collection.model import walk
from collection.model.audiences import Reworded
from collection.model.fields import Document
from collection.model.kinds import KINDS_BY_NAME
from collection.model.pack import Pack
from collection.model.record import Record, Target
from collection.publishing import cutting
from collection.publishing.cutting import NAMED_PACK, NAMED_RECORD, STORED
from collection.releases.withdrawn import Withdrawn
from collection.updates.protocol import unnamed_subject

ERASED = "(erased)"

_Key = tuple[str, str]  # a document's kind and id


@dataclass
class Traces:
    """What the rows say of the erased."""

    records: frozenset[str]
    packs: set[str] = field(default_factory=set)  # that no other record has ever played
    files: set[str] = field(default_factory=set)  # that nothing else has or had
    kept: dict[_Key, set[str]] = field(default_factory=dict)  # its other files, by who else has or had them
    kept_packs: set[str] = field(default_factory=set)
    titles: set[str] = field(default_factory=set)
    links: set[tuple[str, str]] = field(default_factory=set)  # see `cutting.Links`
    revisions: dict[tuple[str, str, int], str] = field(default_factory=dict)  # of others, as they are to be
    texts: dict[_Key, set[tuple[str, str]]] = field(default_factory=dict)  # that those lose, with their paths
    had_a_file: set[_Key] = field(default_factory=set)
    mentions: set[_Key] = field(default_factory=set)  # others that have its title in their own words

    @property
    def whole(self) -> set[_Key]:
        return {*(("record", id) for id in self.records), *(("pack", id) for id in self.packs)}


def traces(connection: Connection, erased: Withdrawn) -> Traces:
    ids = connection.scalars(select(col(DocumentRow.id)).filter_by(kind="record"))
    found, played = Traces(erased.records_among(ids)), set[str]()
    for row in _revisions(connection, kind="record") if found.records else ():
        (found.packs if row.id in found.records else played).update(NAMED_PACK.findall(row.content))
    found.kept_packs, found.packs = found.packs & played, found.packs - played
    whole, lost_targets = found.whole, defaultdict[str, set[Target]](set)
    for row in _revisions(connection):  # packs come before records
        files = STORED.findall(row.content)
        if (row.kind, row.id) in whole:
            found.files.update(files)
            if row.kind == "record":
                record = Record.model_validate_json(row.content)
                found.titles |= {record.title, *(each.text for each in record.wordings if each.of == "title")}
        elif (
            not erased.files.isdisjoint(files)
            or not found.records.isdisjoint(NAMED_RECORD.findall(row.content))
            or (row.kind == "exhibition" and any(f'"{id}"' in row.content for id in found.records))
            or lost_targets.keys() & NAMED_PACK.findall(row.content)
        ):
            _cut(found, row, erased.files, lost_targets)
    _spare_what_others_have(connection, found)
    found.files |= erased.files
    return found


def _revisions(connection: Connection, **which: str) -> Iterator[Any]:
    query = select(RevisionRow).filter_by(**which).order_by(col(RevisionRow.kind))
    with connection.execute(query.execution_options(yield_per=1000)) as rows:
        yield from rows


def _cut(found: Traces, row: Any, files: Collection[str], lost_targets: dict[str, set[Target]]) -> None:
    before: Document = KINDS_BY_NAME[row.kind].model_validate_json(row.content)
    left = cutting.without(before, found.records, files)
    if isinstance(left, Reworded):
        gone = walk.texts(before).keys() - walk.texts(left).keys()
        wordings = tuple(each for each in getattr(left, "wordings", ()) if each.of not in gone)
        left = left.model_copy(update={"wordings": wordings})
    if isinstance(before, Pack) and isinstance(left, Pack):
        lost_targets[row.id] |= targets_in(before).keys() - targets_in(left).keys()
    if isinstance(before, Record) and isinstance(left, Record):
        targets = targets_in(before).keys() - targets_in(left).keys()
        left = _without_targets(left, targets | lost_targets.get(left.pack or "", set()))
        found.links.update((row.id, each.id) for each in before.related if each.record in found.records)
    if left != before:
        found.revisions[row.kind, row.id, row.revision] = left.model_dump_json()
        found.texts.setdefault((row.kind, row.id), set()).update(walk.texts(before).items())
    if lost := set(walk.media(before).values()) - set(walk.media(left).values()):
        found.files |= lost  # with a film, its subtitles
        found.had_a_file.add((row.kind, row.id))


def _without_targets(record: Record, gone: Collection[Target]) -> Record:
    """A note that was about nothing else goes too."""
    notes = []
    for note in record.notes:
        if targets := tuple(each for each in note.targets if each not in gone):
            notes.append(note.model_copy(update={"targets": targets}))
    return record.model_copy(update={"notes": tuple(notes)})


def _spare_what_others_have(connection: Connection, found: Traces) -> None:
    whole, titles = found.whole, [json.dumps(each, ensure_ascii=False)[1:-1] for each in found.titles]
    for row in _revisions(connection):
        if (key := (row.kind, row.id)) not in whole:
            content = found.revisions.get((*key, row.revision), row.content)
            if shared := found.files.intersection(STORED.findall(content)):
                found.kept.setdefault(key, set()).update(shared)
            if any(
                each in content and re.search(rf"(?<!\w){re.escape(each)}(?!\w)", content) for each in titles
            ):
                found.mentions.add(key)
            if key in found.texts:
                found.texts[key] -= set(
                    walk.texts(KINDS_BY_NAME[row.kind].model_validate_json(content)).items()
                )
    found.files = found.files.difference(*found.kept.values())


def rewrite(connection: Connection, found: Traces, erased: Withdrawn) -> None:
    _forget_reasons(connection, found)
    _forget_comments(connection, found)
    _forget_readings(connection, found)
    _unname_counts(connection, erased)
    for (kind, id, number), content in found.revisions.items():
        which = update(RevisionRow).filter_by(kind=kind, id=id, revision=number)
        connection.execute(which, {"content": content})
    for (kind, id), texts in found.texts.items():
        for row in connection.execute(select(TranslationRow).filter_by(kind=kind, id=id)).all():
            left = {at: e for at, e in json.loads(row.content).items() if (at, e["source"]) not in texts}
            which = update(TranslationRow).filter_by(kind=kind, id=id, language=row.language)
            content = json.dumps(left, ensure_ascii=False)
            connection.execute(which.filter_by(revision=row.revision), {"content": content})
    name = col(SettingRow.name)
    for kind, id in found.whole:
        for table in (SignOffRow, KeptRow, TranslationRow, RevisionRow, DocumentRow):
            connection.execute(delete(table).filter_by(kind=kind, id=id))
        of_a_pack = name.in_([f"pack-title:{id}", f"provenance-checked:{id}"] if kind == "pack" else [])
        connection.execute(delete(SettingRow).where(of_a_pack | name.endswith(f'{kind} "{id}"')))
        connection.execute(update(KioskRow).where(col(KioskRow.error).contains(id)), {"error": ERASED})
    connection.execute(update(KioskRow), {"screenshot_at": None})


def _forget_reasons(connection: Connection, found: Traces) -> None:
    """The history says what each save was for, and may name a title, a story or a file."""
    saves, whole, theirs = (RevisionRow, TranslationRow), found.whole, set[int]()
    for table in saves:
        for kind, id in whole:
            theirs.update(connection.scalars(select(col(table.change_id)).filter_by(kind=kind, id=id)))
    for change, reason in connection.execute(select(col(ChangeRow.id), col(ChangeRow.reason))).all():
        left = _without_titles(reason, found)
        saved = (select(col(e.kind), col(e.id)).filter_by(change_id=change).limit(1000) for e in saves)
        rows = (row for query in saved for row in connection.execute(query).all())
        if change in theirs and all(row.kind == "exhibition" or tuple(row) in whole for row in rows):
            left = ERASED
            connection.execute(update(ImportRow).filter_by(change_id=change), {"source": ERASED})
        if left != reason:
            connection.execute(update(ChangeRow).filter_by(id=change), {"reason": left})


def _forget_comments(connection: Connection, found: Traces) -> None:
    """Any comment on a record that had an erased file may have been about it."""
    for row in connection.execute(select(SignOffRow).where(col(SignOffRow.comment) != "")).all():
        left = ERASED if (row.kind, row.id) in found.had_a_file else _without_titles(row.comment, found)
        if left != row.comment:
            which = update(SignOffRow).filter_by(kind=row.kind, id=row.id, number=row.number)
            connection.execute(which, {"comment": left})


def _without_titles(text: str, found: Traces) -> str:
    for name in sorted({*found.titles, *found.records}, key=len, reverse=True):
        text = re.sub(rf"(?<![\w-]){re.escape(name)}(?![\w-])", ERASED, text) if name in text else text
    return text


def _forget_readings(connection: Connection, found: Traces) -> None:
    """An import remembers its records' ids, and the names of their pictures' files."""
    ids, query = {id for _, id in found.whole}, select(ImportRow).where(col(ImportRow.reading).is_not(None))
    for row in connection.execute(query).all():
        reading = json.loads(row.reading)
        left = reading | {
            "versions": {id: each for id, each in reading["versions"].items() if id not in ids},
            "pictures": {
                id: {given: name for given, name in each.items() if name not in found.files}
                for id, each in reading["pictures"].items()
                if id not in found.records
            },
        }
        values = {"reading": json.dumps(left), "source": _without_titles(row.source, found)}
        if left != reading or values["source"] != row.source:
            connection.execute(update(ImportRow).filter_by(change_id=row.change_id), values)


def _unname_counts(connection: Connection, erased: Withdrawn) -> None:
    """Totals stay. A restore may bring back a count that is here already, so the higher of two is kept."""
    for model in (UsageRow, UsageDayRow, AnswerTotalRow):
        table = model.metadata.tables[str(model.__tablename__)]
        named = [each for each in table.columns if each.name in ("measure", "subject")]
        for which in connection.execute(select(*named).distinct()).mappings().all():
            subject = unnamed_subject(which.get("measure", "answers"), which["subject"], erased)
            if subject == which["subject"]:
                continue
            for row in connection.execute(delete(table).filter_by(**which).returning(table)).mappings().all():
                key = {each.name: row[each.name] for each in table.primary_key} | {"subject": subject}
                there = connection.scalar(delete(table).filter_by(**key).returning(table.c.amount))
                connection.execute(table.insert(), key | {"amount": max(row["amount"], there or 0)})
