"""Apply a stream of records, whole or not at all, each to the catalogue's record that it matches."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2s
from itertools import count, islice
from typing import NamedTuple, get_args

from sqlalchemy import insert, select
from sqlmodel import col

from collection.catalogue import indexing, settings
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.change import Change
from collection.catalogue.drafts import Draft, Drafts
from collection.catalogue.edit import Edit, checked
from collection.catalogue.media import Staging
from collection.catalogue.numbers import number_key
from collection.catalogue.tables import DocumentRow, ImportRow, RevisionRow
from collection.catalogue.text_limits import too_long_translations
from collection.catalogue.validation import Invalid, language_problem
from collection.errors import CollectionError
from collection.exchange.imports.baselines import Baselines
from collection.exchange.imports.merging import (
    applicable,
    in_language_of,
    laid_over,
    reconciled,
    reconciled_translations,
)
from collection.exchange.imports.outcome import (
    MAX_LISTED,
    Answers,
    Conflict,
    Outcome,
    Question,
    Shown,
    Verdict,
)
from collection.exchange.incoming import ByLanguage, Incoming, Place, Refused
from collection.exchange.outgoing import version
from collection.interface.locales import language_name
from collection.model import places, walk
from collection.model.comparison import Difference, compare
from collection.model.fields import Document
from collection.model.kinds import label
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.translation import Translation

BATCH = 1000

_Texts = list[tuple[Document, str, dict[str, Translation]]]  # a language, and its entries by path

_LONGEST_STEM = 72  # leaves room in an id for a suffix


class Overtaken(CollectionError):
    """The dry run no longer says what the import would do."""


def apply_import(
    catalogue: Catalogue,
    stream: Iterable[Incoming | Refused],
    *,
    author: str,
    source: str,
    dry_run: bool = False,
    answers: Answers | None = None,
    progress: Callable[[int], None] | None = None,
) -> Outcome:
    """`source` names the files, for the log. `progress` is told how many rows have been dealt with.

    If either it or the stream raises, nothing is kept. Other writers wait meanwhile, except in a dry run.
    """
    source = "".join(filter(str.isprintable, source))
    opened = catalogue.reading() if dry_run else catalogue.changing(author, f"Imported from {source}")
    with catalogue.media.staging() as staging, opened as drafts:
        run, rows = _Run(drafts, staging, answers or Answers()), iter(stream)
        for number, batch in enumerate(iter(lambda: list(islice(rows, BATCH)), []), 1):
            run.take(batch)
            if not dry_run and number.bit_count() == 1:  # each time that the rows have doubled
                indexing.analyse_keys(drafts.connection)
            if progress:
                progress(run.outcome.total)
        if answers and answers.checked and answers.checked.new != run.outcome.new:
            raise Overtaken  # a number was changed, so that its row finds no record
        if isinstance(drafts, Change) and (run.outcome.new or run.outcome.changed):
            counts = {verdict: getattr(run.outcome, verdict) for verdict in get_args(Verdict)}
            drafts.connection.execute(insert(ImportRow).values(change_id=drafts.id, source=source, **counts))
            run.outcome.id = drafts.id
            indexing.analyse(drafts.connection)
            staging.keep()  # before the commit, so that no draft lacks its picture
    return run.outcome


class Match(NamedTuple):
    id: str
    latest: Draft[Record] | None
    is_new: bool  # also when an undo archived it: it then starts afresh, under its old id


class Matcher:
    def __init__(self, drafts: Drafts) -> None:
        self._drafts = drafts
        self._given_out: set[str] = set()  # a dry run saves nothing, so the database cannot tell

    def match(self, batch: Sequence[Incoming]) -> list[Match]:
        keys = [number_key(each.record.number) for each in batch]
        key_column = col(DocumentRow.number_key)
        query = select(key_column, col(DocumentRow.id)).where(key_column.in_(keys))
        holders = {row.number_key: row.id for row in self._drafts.connection.execute(query)}
        found = self._drafts.several(Record, list({*holders.values(), *(each.record.id for each in batch)}))
        undone = self._undone([id for id, draft in found.items() if draft.archived])
        matches = []
        for incoming, key in zip(batch, keys, strict=True):
            id = holders.get(key, incoming.record.id)
            latest = found.get(id)
            # Our own export may bring a number for a record that has none yet.
            is_same = (
                key in holders or not key or (incoming.complete and latest and not latest.document.number)
            )
            if (latest and not is_same) or (id in self._given_out and key not in holders):
                id, latest = self._unused(id), None
            self._given_out.add(id)
            matches.append(Match(id, latest, latest is None or (id, latest.change) in undone))
        return matches

    def _unused(self, id: str) -> str:
        ids = (f"{id[:_LONGEST_STEM]}-{number}" for number in count(2))
        return next(
            each for each in ids if each not in self._given_out and not self._drafts.find(Record, each)
        )

    def _undone(self, archived: list[str]) -> set[tuple[str, int]]:
        """Records that an import left in use, each with the change that undid it."""
        if not archived:
            return set()
        query = (
            select(col(RevisionRow.id), col(ImportRow.undone_in))
            .join(ImportRow, col(ImportRow.change_id) == RevisionRow.change_id)
            .where(
                col(RevisionRow.kind) == "record",
                col(RevisionRow.id).in_(archived),
                ~col(RevisionRow.archived),
            )
        )
        return {(row.id, row.undone_in) for row in self._drafts.connection.execute(query)}


class _Run:
    def __init__(self, drafts: Drafts, staging: Staging, answers: Answers) -> None:
        self.outcome = Outcome(as_of=drafts.latest_change())
        self._answers = answers
        self._baselines = Baselines(drafts)
        self._overtaken = self._baselines.changed_since(answers.checked.as_of) if answers.checked else set()
        self._drafts = drafts
        self._staging = staging
        self._matcher = Matcher(drafts)
        self._seen: dict[str, tuple[Place, int]] = {}  # by number, or by id: where first, and a hash of it
        self._packs: set[str] = set()
        self._edits: list[Edit[Record]] = []
        self._pack_edits: list[Edit[Pack]] = []
        self._translations: _Texts = []

    def take(self, batch: Sequence[Incoming | Refused]) -> None:
        fresh = []
        for each in batch:
            if isinstance(each, Refused):
                self.outcome.refuse(each)
            elif self._is_first(each):
                fresh.append(each)
        for incoming, match in zip(fresh, self._matcher.match(fresh), strict=True):
            try:
                self._plan(self._with_pictures(incoming), match)
            except Invalid as error:
                self.outcome.refuse(Refused(incoming.place, "; ".join(error.lines)))
        if isinstance(self._drafts, Change):
            self._save(self._drafts)
        self._edits, self._pack_edits, self._translations = [], [], []

    def _is_first(self, incoming: Incoming) -> bool:
        record, place = incoming.record, incoming.place
        mark = hash(record.model_dump_json(exclude={"id", "number"}))
        key = number_key(record.number) or f" {record.id}"
        if key not in self._seen:
            self._seen[key] = place, mark
            return True
        first, first_mark = self._seen[key]
        if mark == first_mark:
            self.outcome.count("unchanged")
            self.outcome.warn(place, f"repeats {first}, and was read once")
        else:
            what = f"museum number, {record.number}," if record.number else "identity"
            reason = f"has the same {what} as {first} but differs from it; correct one, or delete one"
            self.outcome.refuse(Refused(place, reason))
        return False

    def _with_pictures(self, incoming: Incoming) -> Incoming:
        if not incoming.pictures:
            return incoming
        self._staging.prepare_all(incoming.pictures)
        pack = self._staging.with_stored_names(incoming.pack) if incoming.pack else None
        return replace(incoming, record=self._staging.with_stored_names(incoming.record), pack=pack)

    def _plan(self, incoming: Incoming, match: Match) -> None:
        """Whatever can refuse the row comes before anything is queued."""
        if match.id in self._overtaken or (incoming.pack and incoming.pack.id in self._overtaken):
            raise Overtaken
        held = match.latest.document if match.latest and not match.is_new else None
        record, translations = incoming.record, incoming.translations
        if held and match.latest:
            record, incoming = self._merged(incoming, match.latest)
            translations = incoming.translations and applicable(incoming, record)
        if record.id != match.id:
            record = record.model_copy(update={"id": match.id})
        archived = bool(held and match.latest and match.latest.archived)
        edit = None if record == held else checked(record, match.latest, archived=archived)
        texts = self._new_translations(incoming.place, record, translations)
        pack_edit, pack_texts = self._plan_pack(incoming)
        self._edits += [edit] if edit and not edit.is_idle else []
        self._pack_edits += [pack_edit] if pack_edit else []
        self._translations += texts + pack_texts
        is_changed = (edit and not edit.is_idle) or pack_edit or texts or pack_texts
        verdict: Verdict = "new" if match.is_new else "changed" if is_changed else "unchanged"
        if self.outcome.count(verdict):
            differences = [*compare(held, record), *self._translated(texts)] if verdict == "changed" else []
            self.outcome.shown.append(
                Shown(incoming.place, verdict, record.id, record.number, record.title, differences)
            )
        for warning in incoming.warnings:
            self.outcome.warn(incoming.place, warning)
        if archived and is_changed:
            self.outcome.warn(incoming.place, f"the {label(record)} is archived, and stays so")

    def _merged(self, incoming: Incoming, latest: Draft[Record]) -> tuple[Record, Incoming]:
        held = latest.document
        if not (incoming.complete and incoming.version == version(held)):  # which may correct the language
            incoming = in_language_of(held, incoming)
        if laid_over(held, incoming) == held:
            return held, incoming
        decide = partial(self._decide, incoming.place, held)
        return reconciled(incoming, *self._baselines.of_record(latest), decide), incoming

    def _decide(self, row: Place, document: Document, question: Question) -> bool:
        """Once she has chosen her own over a file's value, that value is not offered again."""
        connection, setting = self._drafts.connection, f"declined for {label(document)}"
        offer = _digest(document.id, question.place, question.files)
        declined = settings.recall(connection, setting) or []
        if offer in declined:
            return False
        key = f"{offer}-{_digest(question.yours)}"
        answers = self._answers
        take = (answers.accept_all if question.is_private else answers.take_all) or answers.take.get(key)
        if take is False and isinstance(self._drafts, Change):
            settings.remember(connection, setting, [*declined, offer])
        self.outcome.asked[question.is_private] += 1
        if self.outcome.asked[question.is_private] <= MAX_LISTED:
            id, title = (document.id, document.title) if isinstance(document, Record) else ("", "A game")
            self.outcome.conflicts.append(Conflict(key, row, id, title, question, bool(take)))
        return bool(take)

    def _plan_pack(self, incoming: Incoming) -> tuple[Edit[Pack] | None, _Texts]:
        pack = incoming.pack
        if pack is None or pack.id in self._packs:
            return None, []
        latest = self._drafts.find(Pack, pack.id)
        edit = checked(pack, latest, archived=False)
        if latest and not edit.is_idle and self._baselines.is_curators(latest.change):
            self.outcome.warn(incoming.place, f"the {label(pack)} has been edited here, and was kept")
            return None, []
        texts = self._new_translations(incoming.place, pack, incoming.pack_translations)
        self._packs.add(pack.id)
        return None if edit.is_idle else edit, texts

    def _new_translations(self, row: Place, document: Document, offered: ByLanguage) -> _Texts:
        def decide(language: str, path: str, yours: str, files: str) -> bool:
            return self._decide(row, document, Question(_in_language(document, language, path), yours, files))

        found = []
        for language, entries in offered.items():
            if problem := language_problem(language):
                raise Invalid([problem])
            paths = walk.texts(document) if language != document.language else {}
            stored = self._drafts.translations(type(document), document.id, language)
            new = {path: e for path, e in entries.items() if path in paths and e != stored.entries.get(path)}
            if new and stored.revision:
                base = self._baselines.of_translation(document, language)
                new = reconciled_translations(new, stored.entries, base, partial(decide, language))
            if problems := too_long_translations(document, new, stored.entries):
                raise Invalid([problem.in_language(language) for problem in problems])
            if new:
                found.append((document, language, new))
        return found

    def _translated(self, texts: _Texts) -> list[Difference]:
        return [
            Difference(
                _in_language(document, language, path), old[path].text if path in old else "", new.text
            )
            for document, language, entries in texts
            for old in [self._drafts.translations(type(document), document.id, language).entries]
            for path, new in entries.items()
        ]

    def _save(self, change: Change) -> None:
        change.save_all(self._edits)
        change.save_all(self._pack_edits)
        for document, language, entries in self._translations:
            key = type(document), document.id, language
            change.translate(*key, entries, base=change.translations(*key).revision)


def _in_language(document: Document, language: str, path: str) -> str:
    return places.joined(places.place(document, path), language_name(language))


def _digest(*texts: str) -> str:
    return blake2s(repr(texts).encode(), digest_size=8).hexdigest()
