"""What a report calls the things counted. It leaves the museum, so what is covered stays covered."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.drafts import Drafts
from collection.catalogue.tables import ListingRow
from collection.content_notes import GAP, Cover, Covers, materials
from collection.fleet.usage import game_titles
from collection.model.kinds import label
from collection.model.pack import Pack
from collection.model.polls import question_key
from collection.model.record import Record

_COVERED = "Covered by a content note"


class Wording(NamedTuple):
    question: str
    answers: dict[str, str]  # by key
    is_current: bool


class Names:
    def __init__(self, drafts: Drafts, records: Iterable[str], games: Iterable[str]) -> None:
        self._drafts = drafts
        noted = drafts.connection.scalars(select(col(ListingRow.id)).filter_by(has_notes=True))
        found = drafts.several(Record, list({*records, *noted}))
        self._revisions = {id: each.revision for id, each in found.items()}
        self._records = {id: each.document for id, each in found.items()}
        self._games = game_titles(drafts, games)
        self._packs: dict[str, Pack | None] = {}
        self._gone: dict[str, dict[str, Cover]] = {}

    def record(self, id: str) -> str:
        record = self._records.get(id)
        return self._safe(record.title) if record else "An object that has been removed"

    def game(self, id: str) -> str:
        return self._safe(self._games.get(id, "A game that has been removed"))

    def story(self, subject: str) -> str:
        """Of `record/story`, or of the film or recording `record/story/block`."""
        id, story_id, block_id, *_ = [*subject.split("/"), "", ""]
        record = self._records.get(id)
        for document in filter(None, (record, record and self._pack(record))):
            for story in (each for each in document.stories if each.id == story_id):
                at, gone = f"stories.{story.id}", self._gone_from(document)
                if gone.keys() & {"", at, f"{at}.passages.{block_id}"}:
                    return _COVERED
                heading = next((each.heading for each in story.passages if each.id == block_id), "")
                return self._safe(heading or story.title)
        return "A story that has been removed"

    def wordings(self, record: str, wanted: set[str]) -> dict[str, Wording]:
        """By key, these questions as they were asked, which the record's history knows."""
        found: dict[str, Wording] = {}
        latest = self._revisions.get(record, 0)
        for revision in range(latest, 0, -1):
            for poll in self._drafts.draft(Record, record, revision).document.polls_as_asked():
                keys = poll.answer_keys(record)
                answers = {key: self._safe(each.text) for key, each in zip(keys, poll.answers, strict=True)}
                found.setdefault(
                    question_key(keys[0]), Wording(self._safe(poll.text), answers, revision == latest)
                )
            if wanted <= found.keys():
                break
        return found

    def _gone_from(self, document: Record | Pack) -> dict[str, Cover]:
        if (name := label(document)) not in self._gone:
            self._gone[name] = self._covers.gone(document, document)
        return self._gone[name]

    def _safe(self, text: str) -> str:
        masked = self._covers.masking(text)
        return _COVERED if masked == GAP else masked

    def _pack(self, record: Record) -> Pack | None:
        if record.pack and record.pack not in self._packs:
            draft = self._drafts.find(Pack, record.pack)
            self._packs[record.pack] = draft.document if draft else None
        return self._packs.get(record.pack or "")

    @cached_property
    def _covers(self) -> Covers:
        noted = (each for each in self._records.values() if any(n.behaviour != "advise" for n in each.notes))
        return Covers(found for each in noted for found in materials(each, self._pack(each), lambda _: {}))
