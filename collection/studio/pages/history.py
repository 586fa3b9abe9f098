"""A document's history: what each save changed, and bringing back a version, one part of it, or one save."""

from dataclasses import dataclass
from math import ceil
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Response

from collection.catalogue import archiving
from collection.catalogue.change import Change
from collection.catalogue.drafts import Drafts, Revision, by_priority
from collection.catalogue.history import differences, ids_without_save, with_part, without_save
from collection.catalogue.tagged_recordings import without_tags
from collection.catalogue.texts import sources, translation_differences
from collection.catalogue.validation import Invalid, language_problem, validated
from collection.model.comparison import Difference, compare
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.problems import shortened
from collection.model.record import BEHAVIOURS, Note, Record
from collection.model.translation import Translation
from collection.studio import covered_text
from collection.studio.covered_text import Documents, Exposure, Surroundings
from collection.studio.pages.owners import Owned, Owner
from collection.studio.signed import by_revision
from collection.studio.web.context import or_404
from collection.studio.wording import readable, remarks

router = APIRouter()  # mounted under each of owners.PLACES

_PAGE = 25  # versions
_UNDO = "undo"  # what a button asks for; otherwise it is "part NAME", or nothing for the whole version
_OVERTAKEN = "Nothing was changed: someone saved after you opened this page. Look at it again."


@dataclass(frozen=True)
class _Version:
    """One revision of the owner's document, or of its translation, and what could be brought back from it."""

    owner: Owner
    drafts: Drafts
    number: int
    language: str

    @property
    def latest(self) -> Document:
        return self.drafts.draft(self.owner.kind, self.owner.id).document

    def document(self, wish: str) -> Document:
        """What the draft would become."""
        owner, latest = self.owner, self.latest

        def at(number: int) -> Any:
            return self.drafts.draft(owner.kind, owner.id, max(1, number)).document

        def data(document: Document) -> dict[str, Any]:
            return document.model_dump(mode="json", exclude={"records"})  # which may be thousands

        then = at(self.number)
        wanted, now = data(then), data(latest)
        if wish == _UNDO:
            wanted = without_save(data(at(self.number - 1)), wanted, now)
        elif wish:
            wanted = with_part(now, wanted, wish.removeprefix("part "))
        if isinstance(latest, Exhibition):  # which is chosen is settled on the list of exhibitions
            wanted["priority"] = latest.priority
        if wish:
            owner.whole("").tidy(wanted)
        document = validated(owner.kind, wanted, latest)
        if not isinstance(latest, Exhibition):
            return document
        records = then.records if wish in ("", "part records") else latest.records
        if wish == _UNDO:
            records = ids_without_save(at(self.number - 1).records, then.records, latest.records)
        return document.model_copy(update={"records": archiving.in_use(self.drafts, records, latest.records)})

    def entries(self, number: int | None) -> dict[str, Translation]:
        return self.drafts.translations(self.owner.kind, self.owner.id, self.language, number).entries

    def translations(self, wish: str) -> dict[str, Translation | None]:
        """Those to set, by path."""
        then, now, paths = self.entries(self.number), self.entries(None), sources(self.latest, self.language)
        if wish == _UNDO:
            before = self.entries(self.number - 1)
            wanted = {path: before.get(path) for path in before | then if then.get(path) == now.get(path)}
        else:
            wanted = {path: then.get(path) for path in now | then if wish in ("", f"part {path}")}
        return {path: each for path, each in wanted.items() if each != now.get(path) and path in paths}

    def unarchives(self, wish: str) -> bool:
        """The history never archives anything: that has a button of its own."""
        if self.language or not self.drafts.draft(self.owner.kind, self.owner.id).archived:
            return False
        was, then = (
            self.drafts.draft(self.owner.kind, self.owner.id, max(1, number)).archived
            for number in (self.number - 1, self.number)
        )
        return then and not was if wish == _UNDO else not (then or wish)

    def would_change(self, wish: str) -> list[Difference]:
        if self.language:
            now = self.entries(None)
            wanted = {path: each for path, each in (now | self.translations(wish)).items() if each}
            return translation_differences(self.latest, self.language, now, wanted)
        try:
            found = compare(self.latest, self.document(wish))
        except Invalid:  # later saves depend on it
            return []
        return [Difference("Status", "Archived", "In use")] * self.unarchives(wish) + found


@dataclass
class _Uncovers(Exception):
    exposures: list[Exposure]
    eased: list[Note]
    can_keep: bool  # by keeping or bringing back notes


def _revisions(owner: Owner, drafts: Drafts, language: str) -> list[Revision]:
    """Newest first."""
    if language and language_problem(language):
        raise HTTPException(404)
    return drafts.history(owner.kind, owner.id, language or None)


def _query(language: str) -> str:
    return f"?{urlencode({'language': language})}" if language else ""


@router.get("/{id}/history")
def history(owner: Owned, language: str = "", page: int = 1) -> Response:
    with owner.catalogue.reading() as drafts:
        every = _revisions(owner, drafts, language)
        pages = max(1, ceil(len(every) / _PAGE))
        page = min(max(1, page), pages)
        revisions, changed = every[(page - 1) * _PAGE :][:_PAGE], {}
        for number in (each.number for each in revisions if each.number > 1 or language):
            found = differences(drafts, owner.kind, owner.id, number - 1, number, language)
            changed[number] = shortened(list(dict.fromkeys(each.place.split(" › ")[0] for each in found)))
        steps = by_revision(drafts, owner.key, every)
    return owner.page(
        "history",
        steps=steps,
        revisions=revisions,
        latest=len(every),
        changed=changed,
        at={"number": page, "pages": pages},
        again=f"{owner.path}?{urlencode({'language': language})}&page=",
        language=language,
        query=_query(language),
    )


@router.get("/{id}/history/{number}")
def revision(owner: Owned, number: int, language: str = "") -> Response:
    return _revision_page(owner, number, language)


def _revision_page(
    owner: Owner, number: int, language: str, status: int = 200, refusal: str = "", **values: object
) -> Response:
    with owner.catalogue.reading() as drafts:
        revisions = _revisions(owner, drafts, language)
        found = or_404(next((each for each in revisions if each.number == number), None))
        version = _Version(owner, drafts, number, language)
        made = differences(drafts, owner.kind, owner.id, number - 1, number, language)
        made, undone, restored = (
            readable(drafts, owner.draft.document, each)
            for each in (made, version.would_change(_UNDO), version.would_change(""))
        )
    parts: dict[str, list[Difference]] = {}
    for each in restored:
        parts.setdefault(each.part, []).append(each)
    values |= {"made": made, "undone": undone, "parts": parts, "refusal": refusal, "language": language}
    return owner.page(
        "revision", status, revision=found, latest=revisions[0], query=_query(language), **values
    )


@router.post("/{id}/history/{number}")
def bring_back(owner: Owned, number: int, language: str = "") -> Response:
    posted, wish = owner.posted, owner.posted["do"]
    reason, notice = f"Restored version {number}", f"Version {number} is the draft again."
    if wish == _UNDO:
        reason, notice = f"Undid version {number}", f"Version {number} is undone. Later edits are kept."
    elif wish:
        reason, notice = f"Restored part of version {number}", "That part is back. The rest is as it was."
    try:
        with owner.changing(reason) as change:
            latest = or_404(next(iter(_revisions(owner, change, language)), None))
            # By its time too, since numbers are used again once a backup is restored.
            stamp = str(latest.made_at)
            if is_current := (posted.number("base"), posted["stamp"] or stamp) == (latest.number, stamp):
                or_404(number if 0 < number <= latest.number else None)
                notice += _save(change, _Version(owner, change, number, language), wish, latest.number)
    except _Uncovers as error:
        return _revision_page(owner, number, language, 409, uncovers=error, ways=BEHAVIOURS, wish=wish)
    except Invalid as error:
        with owner.catalogue.reading() as drafts:
            why = " ".join(each.text for each in remarks(drafts, error.problems))
        return _revision_page(owner, number, language, 422, f"Nothing was changed. {why}")
    if not is_current:
        return _revision_page(owner, number, language, 409, _OVERTAKEN)
    return owner.redirect(f"{owner.url}/history{_query(language)}", notice + owner.newly_stranded())


def _save(change: Change, version: _Version, wish: str, base: int) -> str:
    """Returns what there is to add to the notice."""
    owner, answer = version.owner, version.owner.posted["answer"]
    if version.language:
        if wish:
            change.translate(owner.kind, owner.id, version.language, version.translations(wish), base=base)
        else:
            change.restore_translations(owner.kind, owner.id, version.language, version.number, base=base)
        return ""
    document, unarchives = version.document(wish), version.unarchives(wish)
    latest = version.latest
    before = None if owner.place == "exhibitions" else Documents.read(change, owner.record.id)
    document = _with_todays_notes(document, latest) if answer == "cover" else document
    change.save(without_tags(owner.catalogue.media, document), base=base, is_restored=True)
    if answer != "show":
        lifted, back, eased = [], [], covered_text.eased(change, latest, document)
        if before:
            after = Documents.read(change, owner.record.id)
            around = Surroundings.read(change, before.record, owner.shown_in)
            lifted = covered_text.uncovered(before, after, around)
            if (back := covered_text.returning(change, before, after, around)) and answer == "cover":
                covered_text.bring_notes_back(change, after.record, back)
        if not answer and (lifted or back or eased):
            raise _Uncovers([*lifted, *back], eased, can_keep=owner.place != "games" or not lifted)
    return _unarchive(change, owner) if unarchives else ""


def _with_todays_notes(document: Document, latest: Document) -> Document:
    if isinstance(document, Record) and isinstance(latest, Record):
        notes = {each.id: each for each in document.notes}
        notes |= {each.id: each for each in latest.notes if each.behaviour != "advise"}
        return document.model_copy(update={"notes": tuple(notes.values())})
    if isinstance(document, Exhibition) and isinstance(latest, Exhibition):
        stricter = {each.id: each for each in (*document.stricter, *latest.stricter)}
        return document.model_copy(update={"stricter": tuple(stricter.values())})
    return document


@router.post("/{id}/unarchive")
def unarchive(owner: Owned) -> Response:
    with owner.changing("Restored from the archive") as change:
        notice = _unarchive(change, owner)
    return owner.redirect(owner.url, f"Restored from the archive.{notice}")


def _unarchive(change: Change, owner: Owner) -> str:
    if rejoined := archiving.unarchive(change, owner.kind, owner.id):
        return f" It is back in its place in {shortened([each.title for each in rejoined])}."
    if owner.place == "exhibitions" and by_priority(change)[0].id == owner.id:
        return " Kiosks will show this exhibition after the next publish."
    return ""
