"""Apply a stream of records, whole or not at all. It is planned first, and then written."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from hashlib import blake2s
from itertools import islice
from struct import Struct
from typing import Any, get_args

from sqlalchemy import insert

from collection.catalogue import settings, texts
from collection.catalogue.bulk import Overtaken, Pending, Retranslation, changed_since
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.change import UNSAYABLE
from collection.catalogue.drafts import Drafts
from collection.catalogue.edit import Edit, checked, from_valid
from collection.catalogue.media import Staging
from collection.catalogue.numbers import number_key
from collection.catalogue.scratch import scratch_folder
from collection.catalogue.tables import ImportRow
from collection.catalogue.text_limits import too_long_translations
from collection.catalogue.validation import Invalid, language_problem
from collection.exchange.imports.cells import in_words
from collection.exchange.imports.columns import Sheet
from collection.exchange.imports.history import (
    Log,
    Reading,
    Translated,
    Write,
    histories,
    translation_histories,
)
from collection.exchange.imports.languages import applicable
from collection.exchange.imports.matching import Match, Matcher
from collection.exchange.imports.merging import Origin, TranslationMerge, merged_pack, merged_record
from collection.exchange.imports.outcome import (
    MAX_LISTED,
    MAX_SHOWN,
    Answers,
    Conflict,
    Kind,
    Outcome,
    Question,
    Shown,
    Verdict,
)
from collection.exchange.imports.pictures import picture_names
from collection.exchange.incoming import ByLanguage, Incoming, Place, Refused
from collection.interface.locales import language_name
from collection.model import places
from collection.model.comparison import Difference, compare
from collection.model.fields import Document
from collection.model.kinds import label
from collection.model.pack import Pack
from collection.model.record import Record

BATCH = 250
_NO_SHEET = Sheet()
_EXPORT = Origin("")
_FIRST_SEEN = Struct("=IIq")  # a file, a row and a hash of it: as objects, they take three times the memory


Item = Incoming | Refused


def apply_import(
    catalogue: Catalogue,
    stream: Iterable[Item],
    *,
    author: str,
    source: str,
    dry_run: bool = False,
    answers: Answers | None = None,
    progress: Callable[[int], None] | None = None,
    sheets: Mapping[str, Sheet] | None = None,
    is_language_chosen: bool = False,
) -> Outcome:
    """`source` names the files, for the log. `sheets` has each file's columns by the time its rows come.

    `progress` is told how many rows have been dealt with. If either it or the stream raises, nothing is kept.
    Nor is it if a colleague saves one of the records meanwhile, which raises Overtaken.
    """
    source, answers = "".join(filter(str.isprintable, source)), answers or Answers()
    sheets, report = {} if sheets is None else sheets, progress or (lambda _: None)
    with catalogue.media.staging() as staging, scratch_folder(catalogue.folder) as folder:
        with catalogue.reading() as drafts:
            pending, rows = Pending(drafts, folder), iter(stream)
            plan = _Plan(drafts, staging, answers, sheets, is_language_chosen, None if dry_run else pending)
            while batch := list(islice(rows, BATCH)):
                plan.take(batch)
                report(plan.outcome.total)
            plan.finish()
        outcome = plan.outcome
        if answers.checked and answers.checked.new != outcome.new:
            raise Overtaken  # a number was changed, so that its row finds no record
        if dry_run or not (pending or plan.declined):
            return outcome
        with catalogue.changing(author, f"Imported from {source}") as change:
            for setting, offers in plan.declined.items():
                settings.remember(change.connection, setting, offers)
            if pending:
                change.save_pending(pending, partial(report, outcome.total))
                plan.reading.columns = {
                    header: field for each in sheets.values() for header, field in each.fields.items()
                }
                row = {verdict: getattr(outcome, verdict) for verdict in get_args(Verdict)}
                row |= {"source": source, "reading": plan.reading.as_json()}
                change.connection.execute(insert(ImportRow).values(change_id=change.id, **row))
                outcome.id = change.id
                staging.keep()  # before the commit, so that no draft lacks its picture
    return outcome


class _Plan:
    def __init__(
        self,
        drafts: Drafts,
        staging: Staging,
        answers: Answers,
        sheets: Mapping[str, Sheet],
        is_language_chosen: bool,
        pending: Pending | None,
    ) -> None:
        self.outcome = Outcome(as_of=drafts.latest_change())
        self.declined: dict[str, list[str]] = {}  # settings to save
        self.reading = Reading()
        self._drafts, self._staging, self._answers, self._sheets = drafts, staging, answers, sheets
        self._is_language_chosen, self._pending = is_language_chosen, pending
        self._log = Log(drafts)
        self._matcher = Matcher(drafts, self._log)
        self._overtaken = (
            changed_since(drafts.connection, answers.checked.as_of) if answers.checked else set()
        )
        self._seen: dict[str, bytes] = {}  # by number, or by id
        self._files: dict[tuple[str, str], int] = {}  # a number for each file and its unit
        self._packs: set[str] = set()  # that earlier rows brought
        self._contents: dict[str, tuple[Record, str]] = {}  # this batch's records as read, with their JSON
        self._doubtful: list[tuple[Incoming, Match]] = []
        self._edits: list[Edit[Any]] = []
        self._texts: list[Retranslation] = []

    def take(self, batch: Sequence[Item]) -> None:
        fresh = []
        for each in batch:
            try:
                if isinstance(each, Refused):
                    self.outcome.refuse(each)
                elif self._was_erased(each.record):
                    self.outcome.refuse(Refused(each.place, "was erased, and cannot come in again"))
                elif self._is_first(each):
                    fresh.append(self._with_pictures(each))
            except Invalid as error:
                self.outcome.refuse(Refused(each.place, "; ".join(error.lines)))
        rows: list[tuple[Incoming, Match]] = []
        for incoming, match in zip(fresh, self._matcher.match(fresh), strict=True):
            # Which record an edited row is can be told only when the others have claimed theirs.
            waits = not match.history and len(self._doubtful) < MAX_LISTED
            (self._doubtful if waits and self._matcher.may_be_edited_row(incoming) else rows).append(
                (incoming, match)
            )
        self._plan_rows(rows)

    def finish(self) -> None:
        rows, likeliest = [], self._matcher.likeliest([incoming for incoming, _ in self._doubtful])
        for (incoming, match), found in zip(self._doubtful, likeliest, strict=True):
            is_same = found is not None and (found[1] or self._is_same(incoming, found[0].latest.document))
            if found and is_same:
                rows.append((incoming, Match(found[0].latest.document.id, found[0], None)))
            elif is_same is False:
                rows.append((incoming, match))
        for start in range(0, len(rows), BATCH):
            self._plan_rows(rows[start : start + BATCH])

    def _is_same(self, incoming: Incoming, record: Record) -> bool | None:
        question = Question("", _in_brief(record), _in_brief(incoming.record), "same")
        key = f"same-{_digest(record.id, incoming.record.id)}"
        answer = self._answers.to(key, "same")
        self.outcome.note(Conflict(key, incoming.place, record.id, record.title, question, bool(answer)))
        if answer is None:
            reason = f"may be “{record.title}”, which came in with no museum number; say whether it is"
            self.outcome.refuse(Refused(incoming.place, reason))
        return answer

    def _plan_rows(self, rows: Sequence[tuple[Incoming, Match]]) -> None:
        translated = translation_histories(self._drafts, Record, [m.id for _, m in rows if m.history])
        for incoming, match in rows:
            try:
                self._plan(incoming, match, translated.get(match.id, {}))
            except Invalid as error:
                self.outcome.refuse(Refused(incoming.place, "; ".join(error.lines)))
        if self._pending is not None:
            self._pending.add(self._edits, self._texts)
        self._edits, self._texts, self._contents = [], [], {}

    def _was_erased(self, record: Record) -> bool:
        log = self._drafts.withdrawals
        return log.has_erased_number(record.number) if record.number else log.has_erased_id(Record, record.id)

    def _is_first(self, incoming: Incoming) -> bool:
        record, place = incoming.record, incoming.place
        content = record.model_dump_json()
        self._contents[record.id] = record, content
        mark = hash((record.language, content.partition('"title":')[2]))  # which follows its id and number
        key = number_key(record.number) or f" {record.id}"
        if key not in self._seen:
            file = self._files.setdefault((place.file, place.unit), len(self._files))
            self._seen[key] = _FIRST_SEEN.pack(file, place.row, mark)
            return True
        file, row, first_mark = _FIRST_SEEN.unpack(self._seen[key])
        name, unit = list(self._files)[file]
        first = Place(name, row, unit)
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

    def _plan(self, incoming: Incoming, match: Match, translated: Mapping[str, Translated]) -> None:
        """Whatever can refuse the row comes before anything is queued."""
        if match.id in self._overtaken or (incoming.pack and incoming.pack.id in self._overtaken):
            raise Overtaken
        place, record, history = incoming.place, incoming.record, match.history
        self.outcome.languages[record.language] += 1
        sheet, held, archived = self._sheets.get(place.file, _NO_SHEET), None, False
        origin = _EXPORT if incoming.version is not None or incoming.complete else None
        edit: Edit[Record] | None
        if history:
            if match.id in self._matcher.claimed:
                raise Invalid(
                    [f"is the same record as an earlier row, “{history.latest.document.title}”; delete one"]
                )
            self._matcher.claimed.add(match.id)
        if history and not history.is_taken_out:
            held, archived = history.latest.document, history.latest.archived
            decide = partial(self._decide, place, held)
            record, incoming, origin = merged_record(
                incoming, history, sheet, decide, is_language_chosen=self._is_language_chosen
            )
            if record.number != held.number and match.holder not in (None, match.id):
                raise Invalid([f"another record already has the museum number {record.number}; correct one"])
            edit = None if record == held else checked(record, history.latest, archived=archived)
            edit = edit if edit and not edit.is_idle else None
        else:
            record = record if record.id == match.id else record.model_copy(update={"id": match.id})
            read, content = self._contents.get(record.id, (None, ""))
            content = content if read is record else ""
            edit = from_valid(record, history.latest if history else None, False, content=content)
        edits: list[Edit[Any]] = [edit] if edit else []
        new_texts: list[Retranslation] = []
        differences: list[Difference] = []
        if incoming.translations or translated:
            offered = incoming.translations if held else applicable(incoming, record)
            new_texts, differences = self._translate(
                place, record, archived, offered, translated, origin, sheet
            )
        if incoming.pack and incoming.pack.id not in self._packs:
            self._plan_pack(incoming, incoming.pack, edits, new_texts, differences)
        self._edits += edits
        self._texts += new_texts
        if origin and origin.version is not None and (edits or new_texts):
            self.reading.versions[record.id] = origin.version
        elif edit and incoming.pictures:
            self.reading.pictures[record.id] = picture_names(incoming)
        verdict: Verdict = "new" if not held else "changed" if edits or new_texts else "unchanged"
        if self.outcome.count(verdict):
            differences = [*(compare(held, record) if held else ()), *differences]
            self.outcome.shown.append(
                Shown(place, verdict, record.id, record.number, record.title, differences)
            )
        for warning in incoming.warnings:
            self.outcome.warn(place, warning)
        if archived and verdict == "changed":
            self.outcome.warn(place, f"the {label(record)} is archived, and stays so")

    def _plan_pack(
        self,
        incoming: Incoming,
        pack: Pack,
        edits: list[Edit[Any]],
        new_texts: list[Retranslation],
        differences: list[Difference],
    ) -> None:
        history = histories(self._drafts, self._log, Pack, [pack.id]).get(pack.id)
        archived, changes = False, []
        if history and not history.is_taken_out:
            held, archived = history.latest.document, history.latest.archived
            pack = merged_pack(pack, history, partial(self._decide, incoming.place, held))
            changes = compare(held, pack)
        edit = checked(pack, history.latest if history else None, archived=archived)
        stored = translation_histories(self._drafts, Pack, [pack.id]).get(pack.id, {})
        found, worded = self._translate(
            incoming.place, pack, archived, incoming.pack_translations, stored, _EXPORT
        )
        edits += [] if edit.is_idle else [edit]
        new_texts += found
        differences += [
            replace(e, place=places.joined("Game", e.place)) for e in (*changes, *worded) if history
        ]
        self._packs.add(pack.id)
        self.reading.versions.setdefault(pack.id, "")

    def _translate(
        self,
        row: Place,
        document: Document,
        archived: bool,
        offered: ByLanguage,
        stored: Mapping[str, Translated],
        origin: Origin | None = None,
        sheet: Sheet = _NO_SHEET,
    ) -> tuple[list[Retranslation], list[Difference]]:
        def place(language: str, path: str) -> str:
            return places.joined(texts.place(document, language, path), language_name(language))

        def ask(language: str, path: str, yours: str, files: str, kind: Kind) -> bool:
            question = Question(place(language, path), yours, files, kind, f"{path}:{language}")
            return self._decide(row, document, question)

        def gone(language: str, path: str, write: Write | None) -> bool:
            return sheet.fate(self._log, write, f"{path.partition('.')[0]}:{language}") == "withdrawn"

        found, differences = [], []
        for language in {**offered, **(stored if sheet.fields else {})}:
            if problem := language_problem(language):
                raise Invalid([problem])
            paths = texts.sources(document, language) if language != document.language else {}
            entries = {path: e for path, e in offered.get(language, {}).items() if path in paths}
            old, revision = {}, 0
            if history := stored.get(language):
                old, revision = history.latest.entries, history.latest.revision
                merge = TranslationMerge(self._log, document.id, history, origin or Origin())
                entries = merge.entries(entries, partial(gone, language), partial(ask, language))
            if entries == old:
                continue
            if problems := too_long_translations(document, entries, old):
                raise Invalid([problem.in_language(language) for problem in problems])
            found.append(Retranslation(document, archived, language, entries, revision + 1))
            known = {each.text for each in old.values()}
            for path in old | entries:
                was, now = (side[path].text if path in side else "" for side in (old, entries))
                if was == now:
                    continue
                if now and (reason := texts.problem(document, language, path, now, known)):
                    text = texts.place(document, language, path)
                    raise Invalid([UNSAYABLE.at(text=text, reason=reason).in_language(language)])
                if len(self.outcome.shown) < 3 * MAX_SHOWN:
                    differences.append(Difference(place(language, path), was, now))
        return found, differences

    def _decide(self, row: Place, document: Document, question: Question) -> bool:
        """Once she has chosen her own over a file's value, that value is not offered again."""
        setting, offer = (
            f"declined for {label(document)}",
            _digest(document.id, question.path, question.files),
        )
        key, take = f"{offer}-{_digest(question.yours)}", None
        if question.kind != "kept":
            declined = self.declined.get(setting) or settings.recall(self._drafts.connection, setting) or []
            if offer in declined:
                question = replace(question, kind="kept")
            elif (take := self._answers.to(key, question.kind)) is False:
                self.declined[setting] = [*declined, offer]
        is_record = isinstance(document, Record)
        title = getattr(document, "title", "A game")
        self.outcome.note(Conflict(key, row, document.id if is_record else "", title, question, bool(take)))
        return bool(take)


def _in_brief(record: Record) -> str:
    said = (
        record.title,
        record.object_type,
        record.maker,
        record.date.text,
        in_words(record.description)[:200],
    )
    return " · ".join(filter(None, said))


def _digest(*texts: str) -> str:
    return blake2s(repr(texts).encode(), digest_size=8).hexdigest()
