"""Pictures of a draft record's screens, or of an exhibition's home screens."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Drafts, by_priority
from collection.catalogue.validation import Invalid, language_problem
from collection.content_notes import under_rules_of
from collection.model.exhibition import Exhibition
from collection.model.kinds import about
from collection.model.pack import Pack
from collection.model.problems import Problem
from collection.model.record import Record
from collection.publishing import checks
from collection.publishing.contents import Contents
from collection.publishing.preview.drawing import Proof, reports
from collection.publishing.preview.errand import HOME, Errand
from collection.publishing.preview.screen_check import LANDSCAPE
from collection.publishing.preview.sights import timelines


class Preview(NamedTuple):
    proofs: list[Proof]
    faults: list[Problem]
    left_out: Sequence[Problem] = ()  # why other objects of the exhibition are not on these screens


def preview(
    catalogue: Catalogue,
    record: str | None = None,
    *,
    exhibition: str | None = None,
    language: str | None = None,
    size: str = LANDSCAPE,
    progress: Callable[[Sequence[Proof]], None] = lambda _: None,
) -> Preview:
    """With no record, the home screens. `drawing.proof_file` finds each proof's PNG.

    Raises Invalid if the record has a problem that would stop a publish. Other records' do not count.
    `progress` is given the proofs so far, several times a second, and may raise to stop the drawing.
    """
    if problem := language and language_problem(language):
        raise Invalid([problem])
    if not re.fullmatch(r"[0-9]{3,4}x[0-9]{3,4}", size):
        raise Invalid([f'"{size}" is not a size; give one such as {LANDSCAPE}'])
    with catalogue.reading() as drafts:
        setting = _setting(drafts, record, exhibition)
        language = language or setting.languages[0]
        languages = tuple(dict.fromkeys((*setting.languages, language)))
        wanted = tuple(dict.fromkeys((*setting.records, *([record] if record else []))))
        wanted = _bearing_on(drafts, setting, record, wanted) if record else wanted
        setting = setting.model_copy(update={"languages": languages, "records": wanted})
        everything = Contents(drafts, [setting])
        problems = {id: list(checks.record_problems(everything, id, catalogue.media)) for id in wanted}
        if record and problems[record]:
            raise Invalid(problems[record])
        sound = tuple(id for id in wanted if not problems[id])
        if not sound:
            empty = about(setting, [checks.NO_RECORDS.at("records")])
            raise Invalid([problem for each in problems.values() for problem in each] or empty)
        contents = Contents(drafts, [setting.model_copy(update={"records": sound})])
        errand = Errand(setting.id, record or HOME, language, size)
        [report] = reports(
            catalogue, contents, [errand], lambda _, so_far: progress(so_far), pictures=True
        ).values()
        faults = [fault.problem(contents, language, size) for fault in report.faults]
        linked = {each.record for each in contents.records[record].related} if record else wanted
        return Preview(
            report.proofs, faults, [each for id in wanted if id in linked for each in problems[id]]
        )


def _bearing_on(drafts: Drafts, setting: Exhibition, record: str, shown: Sequence[str]) -> tuple[str, ...]:
    """All that a record's screens need: those that it links to, any whose notes may cover it, and company."""
    records = {id: draft.document for id, draft in drafts.several(Record, shown).items()}
    pack = drafts.find(Pack, played) if (played := records[record].pack) else None
    if timelines(records[record]) or (pack and timelines(pack.document)):
        return tuple(shown)
    needed = {record, *shown[:2], *(each.record for each in records[record].related)}
    noted = (under_rules_of(setting, each) for each in records.values())
    needed |= {each.id for each in noted if any(note.behaviour != "advise" for note in each.notes)}
    return tuple(id for id in shown if id in needed)


def _setting(drafts: Drafts, record: str | None, named: str | None) -> Exhibition:
    """The exhibition named, or else the first that shows the record, or else the one that kiosks show."""
    if record:
        drafts.draft(Record, record)
    if named:
        return drafts.draft(Exhibition, named).document
    exhibitions = by_priority(drafts)
    showing = [each for each in exhibitions if record in each.records]
    return next(iter(showing + exhibitions), None) or Exhibition(id="preview", title="Preview")
