"""The one way to write to the catalogue. Every write is validated and leaves a revision."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import cached_property, partial

from sqlalchemy import Connection, bindparam, insert, select

from collection.catalogue import bulk, indexing, texts
from collection.catalogue.drafts import Draft, Drafts, Revision, translations_adapter
from collection.catalogue.edit import Edit, checked, former_titles
from collection.catalogue.media import MediaStore
from collection.catalogue.numbers import number_key
from collection.catalogue.tables import ChangeRow, DocumentRow, TranslationRow
from collection.catalogue.validation import Invalid, language_problem, validated
from collection.errors import CollectionError
from collection.model.comparison import Difference, compare
from collection.model.fields import Document
from collection.model.kinds import KINDS, D, about, label
from collection.model.problems import Code, Items, Problem
from collection.model.record import Record
from collection.model.translation import Translation

_HOLDER_OF_NUMBER = select(DocumentRow).filter_by(number_key=bindparam("key"))

NUMBER_TAKEN = Code(
    "number-taken",
    "record {holder} already has the museum number {number}; {remedy}, or correct the number",
    "The record {holder} already has the museum number {number}; {remedy}, or correct the number.",
)
WAS_ERASED = Code("was-erased", "this record was erased, and cannot be added again; leave it out")
SOURCE_LANGUAGE = Code("source-language", "{language} is its source language; edit the {kind} itself")
NO_SUCH_TEXT = Code("no-such-text", "there is no such text to translate into {language}")
UNSAYABLE = Code("unsayable", "the {language} translation of {text} {reason}")


class Conflict(CollectionError):
    """Nothing was saved. Saving again with `latest` as the base puts this edit on top, and keeps both."""

    def __init__(
        self,
        what: str,
        base: int,
        history: Sequence[Revision],
        *,
        theirs: list[Difference],
        yours: list[Difference],
        between: list[Difference],
    ) -> None:
        self.base = base
        self.latest = history[0].number if history else 0
        self.since = [each for each in history if each.number > base]  # who saved meanwhile, newest first
        self.theirs = theirs  # from the base to the latest
        self.yours = yours  # from the base to this edit
        self.between = between  # from the latest to this edit
        super().__init__(
            f"The {what} is at revision {self.latest}, but this edit started from revision {base}. "
            "Open the latest revision and make the edit there."
        )


class Change(Drafts):
    """One transaction. `base` is the revision that the edit started from, or 0 for something new.

    Each method returns the latest revision, which is still `base` when there was nothing to change.
    """

    def __init__(self, connection: Connection, media: MediaStore, author: str, reason: str) -> None:
        super().__init__(connection, media)
        self._author = author
        self._reason = reason
        self._unindexed: set[str] | None = None
        self.former_titles: set[tuple[str, str]] = set()  # each with its record's id

    def save(self, document: Document, *, base: int, is_restored: bool = False) -> int:
        """What `is_restored` from the history may be longer than today's limits."""
        latest = self.find(type(document), document.id)
        archived = latest is not None and latest.archived
        return self._write(document, latest, base, archived=archived, is_restored=is_restored)

    def amend(self, kind: type[Document], id: str, /, **fields: object) -> None:
        """For an edit whose meaning holds whatever else has changed: it acts on the latest revision."""
        latest = self.draft(kind, id)
        self.save(latest.document.model_copy(update=fields), base=latest.revision)

    def archive(self, kind: type[Document], id: str, *, base: int) -> int:
        """Take a document out of lists, exports and releases. `unarchive` brings it back."""
        latest = self.draft(kind, id)
        return self._write(latest.document, latest, base, archived=True)

    def unarchive(self, kind: type[Document], id: str, *, base: int) -> int:
        latest = self.draft(kind, id)
        return self._write(latest.document, latest, base, archived=False)

    def translate(
        self,
        kind: type[Document],
        id: str,
        language: str,
        entries: Mapping[str, Translation | None],
        *,
        base: int,
    ) -> int:
        """Set the translations at these paths; None removes one. Other paths keep theirs."""
        document = self.draft(kind, id).document

        def invalid(problem: Problem) -> Invalid:
            return Invalid(about(document, [problem.in_language(language)]))

        if problem := language_problem(language):
            raise Invalid([problem])
        if language == document.language:
            raise invalid(SOURCE_LANGUAGE.at(kind=KINDS[kind]))
        paths = texts.sources(document, language)
        latest = self.translations(kind, id, language)
        stored = {each.text for each in latest.entries.values()}
        # From the base, so that a conflict shows this edit apart from the other.
        merged = (
            self.translations(kind, id, language, base) if 0 < base < latest.revision else latest
        ).entries
        for path, entry in entries.items():
            if entry is None:
                merged = {
                    at: e for at, e in merged.items() if path not in (at, texts.todays_path(document, at))
                }
            elif path in paths:
                source = f"{label(document)} in {language}: {path}"
                merged[path] = validated(Translation, entry.model_dump(warnings=False), source)
                if problem := texts.problem(document, language, path, entry.text, stored):
                    raise invalid(UNSAYABLE.at(text=texts.place(document, language, path), reason=problem))
            else:
                raise invalid(NO_SUCH_TEXT.at(path))
        return self._write_translations(kind, id, language, merged, base)

    @contextmanager
    def translating_many(self) -> Iterator[None]:
        """Each record is indexed for search once, at the end, and not again for each of its languages."""
        self._unindexed = set()
        yield
        ids, self._unindexed = self._unindexed, None
        self._index(ids)

    def restore_translations(
        self, kind: type[Document], id: str, language: str, revision: int, *, base: int
    ) -> int:
        earlier = self.translations(kind, id, language, revision)
        return self._write_translations(kind, id, language, earlier.entries, base)

    def save_all(self, edits: Sequence[Edit[D]]) -> None:
        """Many at once, each made by `checked` from a draft read in this transaction.

        The database refuses a museum number that is taken; `check_number` says so in a curator's words.
        """
        if edits:
            bulk.write(self.connection, self.id, bulk.rows_for(self, edits))
            self.former_titles.update(former_titles(edits))

    def save_pending(self, pending: bulk.Pending, between_batches: Callable[[], None]) -> None:
        pending.write(self, self.id, between_batches)
        self.former_titles |= pending.former_titles

    def check_number(self, edit: Edit[D]) -> None:
        document, before = edit.document, edit.latest.document if edit.latest else None
        if not isinstance(document, Record) or (
            isinstance(before, Record) and before.number == document.number
        ):
            return
        if self.withdrawals.has_erased_number(document.number):
            raise Invalid(about(document, [WAS_ERASED.at("number")]))
        holder = self.connection.execute(_HOLDER_OF_NUMBER, {"key": number_key(document.number)}).first()
        if holder and holder.id != document.id:
            remedy = "restore that record from the archive" if holder.archived else "edit that record"
            named = Items("records", (holder.id,))
            taken = NUMBER_TAKEN.at("number", holder=named, number=holder.number, remedy=remedy)
            raise Invalid(about(document, [taken]))

    def _write(
        self, document: D, latest: Draft[D] | None, base: int, *, archived: bool, is_restored: bool = False
    ) -> int:
        edit = checked(document, latest, archived=archived, is_restored=is_restored)
        if base != (latest.revision if latest else 0):
            raise self._conflict(edit.document, latest, base)
        if edit.is_idle:
            return base
        if not latest and self.withdrawals.has_erased_id(type(document), document.id):
            raise Invalid(about(document, [WAS_ERASED.at()]))
        self.check_number(edit)
        self.save_all([edit])
        return base + 1

    def _conflict(self, yours: D, latest: Draft[D] | None, base: int) -> Conflict:
        theirs = latest.document if latest else None
        began = (
            self.draft(type(yours), yours.id, base).document
            if latest and 0 < base < latest.revision
            else None
        )
        return Conflict(
            label(yours),
            base,
            self.history(type(yours), yours.id),
            theirs=compare(began, theirs),
            yours=compare(began, yours),
            between=compare(theirs, yours),
        )

    def _write_translations(
        self, kind: type[Document], id: str, language: str, entries: dict[str, Translation], base: int
    ) -> int:
        latest = self.translations(kind, id, language)
        draft = self.draft(kind, id)
        if base != latest.revision:
            began = self.translations(kind, id, language, base).entries if 0 < base < latest.revision else {}
            between = partial(texts.translation_differences, draft.document, language)
            raise Conflict(
                f'{language} translation of {KINDS[kind]} "{id}"',
                base,
                self.history(kind, id, language),
                theirs=between(began, latest.entries),
                yours=between(began, entries),
                between=between(latest.entries, entries),
            )
        if entries == latest.entries:
            return base
        if not draft.revision:  # the interface is saved along with its first translation
            self.save_all([checked(draft.document, None, archived=False)])
        key = {"kind": KINDS[kind], "id": id, "language": language, "revision": base + 1}
        content = translations_adapter().dump_json(entries).decode()
        self.connection.execute(insert(TranslationRow), key | {"change_id": self.id, "content": content})
        if kind is Record:
            self._index({id})
        return base + 1

    def _index(self, ids: set[str]) -> None:
        if self._unindexed is not None:
            self._unindexed |= ids
            return
        for draft in (self.draft(Record, id) for id in sorted(ids)):
            indexing.index(self, [indexing.Entry(draft.document, draft.archived, self.id)])

    @cached_property
    def id(self) -> int:
        """Made on first use, so that a change of nothing leaves no trace."""
        id = self.latest_change() + 1  # writers take turns, and a sequence would leave gaps
        row = {"id": id, "author": self._author, "reason": self._reason, "made_at": datetime.now(UTC)}
        self.connection.execute(insert(ChangeRow), row)
        return id
