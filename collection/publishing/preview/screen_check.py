"""Have the kiosk lay out what a publish would change, in each language that it changes in, both ways up."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace

from collection.catalogue.catalogue import Catalogue
from collection.errors import CollectionError
from collection.interface.locales import language_name
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.interface import Interface
from collection.model.pack import Pack
from collection.model.problems import Code, Items, Problem
from collection.model.record import Record
from collection.publishing.changes import Changed
from collection.publishing.contents import Contents
from collection.publishing.preview.drawing import reports
from collection.publishing.preview.errand import ALL, GAME, HOME, MOMENTS, Errand
from collection.publishing.preview.sights import sights_of_edit
from collection.releases.reader import Release, current_release

LANDSCAPE, PORTRAIT = "1920x1080", "1080x1920"
MAX_DRAWN = 1000  # objects in one check, each counted once for each language
# An exhibition's fields that change no screen of a language that it had before, or of a record.
_UNSEEN = {"priority", "idle_seconds", "languages", "required_languages", "opens", "closes"}
_HOME_ONLY = {"records", "introduction", "credits", "funders"}
UNCHECKED = Code(
    "unchecked",
    "Too much has changed to draw it all. In {setting}, {count} of {total} objects were not checked for "
    "cut-off text: {records}.",
)

Progress = Callable[[int, int], None]  # steps done, and in all
_Changes = Mapping[tuple[type[Document], str], Changed]


def check_screens(
    catalogue: Catalogue, contents: Contents, changes: Sequence[Changed], live: str, progress: Progress | None
) -> tuple[list[Problem], list[Problem]]:
    """What stops a publish, and what warns: lesser faults, and objects that the limit left unchecked."""
    errands, warnings = errands_for(catalogue, contents, changes, live)

    def tell(done: int, _: object) -> None:
        if progress:
            progress(done, len(errands))

    blocking: list[Problem] = []
    for errand, report in reports(catalogue, contents, errands, tell, pictures=False).items():
        # A missing glyph has been found already, at its field.
        for fault in (each for each in report.faults if each.kind != "glyph"):
            found = blocking if fault.blocks else warnings
            problem = fault.problem(contents, errand.language, errand.size, errand.exhibition)
            if problem not in found:
                found.append(problem)
    return blocking, warnings


def errands_for(
    catalogue: Catalogue, contents: Contents, changes: Sequence[Changed], live: str
) -> tuple[list[Errand], list[Problem]]:
    """With a warning of the objects that the limit leaves out."""
    first, *_ = contents.exhibitions
    added = {each.id for each in changes if each.kind is Exhibition and each.verb == "added"}
    release = None
    with suppress(CollectionError):
        release = current_release(catalogue.folder)
    wanted, settings = {}, {}
    for id in (id for id, each in contents.exhibitions.items() if each.records):
        staged = copy(contents)  # whose first exhibition is the one that is shown
        staged.exhibitions = {id: contents.exhibitions[id]} | contents.exhibitions
        before = live if id == first or id in added else id
        for language, subjects in to_draw(staged, changes, before).items():
            name = language_name(language)
            label = name if id == first else f"{name}, in “{contents.exhibitions[id].title}” ({id})"
            is_as_it_was = before == id and not _is_reworded(changes, id, language)
            wanted[label], settings[label] = subjects, (id, language, release if is_as_it_was else None)
    drawn, warnings = within_limit(wanted, changes)
    errands = []
    for label, (id, language, earlier) in settings.items():
        for subject, sights in _sights(contents, drawn[label], language, earlier).items():
            errands += [Errand(id, subject, language, size, sights) for size in (LANDSCAPE, PORTRAIT)]
    return list(_each_game_touched_once(errands)), warnings


def _each_game_touched_once(errands: Sequence[Errand]) -> Iterator[Errand]:
    """Whether touches can finish a game depends on its rules, and not on the language."""
    touched = set()
    for each in errands:
        if MOMENTS in each.sights and each.record not in touched:
            touched.add(each.record)
            yield replace(each, sights=(*each.sights, GAME))
        else:
            yield each


def _is_reworded(changes: Sequence[Changed], exhibition: str, language: str) -> bool:
    """Whether more than records and packs has changed."""
    return any(
        each.verb == "added" or each.seen.get(language)
        for each in changes
        if each.kind is Interface or (each.kind, each.id) == (Exhibition, exhibition)
    )


def _sights(
    contents: Contents, subjects: Sequence[str], language: str, earlier: Release | None
) -> dict[str, tuple[str, ...]]:
    """All of them, unless the exhibition is as it was in an `earlier` release but for edits to records."""
    if not earlier:
        return dict.fromkeys(subjects, (ALL,))
    edits = {id: sights_of_edit(contents, earlier, id, language) for id in subjects if id != HOME}
    home = {HOME: ("objects",)} if any(HOME in sights for sights in edits.values()) else {}
    return {**home, **{id: tuple(sorted(sights - {HOME})) for id, sights in edits.items() if sights}}


def within_limit(
    wanted: Mapping[str, list[str]], changes: Sequence[Changed]
) -> tuple[dict[str, list[str]], list[Problem]]:
    """Languages share the limit. Objects that were themselves edited are the last to be left out."""
    edited = {each.id for each in changes if each.kind is Record}
    drawn, warnings, room = dict(wanted), [], MAX_DRAWN
    for done, code in enumerate(sorted(wanted, key=lambda each: len(wanted[each]))):
        records = sorted((id for id in wanted[code] if id != HOME), key=lambda id: id not in edited)
        share = min(len(records), max(1, room // (len(wanted) - done)))
        room -= share
        if left := records[share:]:
            drawn[code] = [HOME, *records[:share]]
            named = Items("records", tuple(left))
            warnings.append(UNCHECKED.at(setting=code, count=len(left), total=len(records), records=named))
    return drawn, warnings


def to_draw(contents: Contents, changes: Sequence[Changed], live: str) -> dict[str, list[str]]:
    """By language, HOME and records of the exhibition that kiosks will show. They now show `live`."""
    shown = contents.shown
    changed = {(each.kind, each.id): each for each in changes}
    found = {code: _subjects(contents, shown, changed, code, shown.id != live) for code in shown.languages}
    return {code: subjects for code, subjects in found.items() if subjects}


def _subjects(contents: Contents, shown: Exhibition, changed: _Changes, code: str, is_new: bool) -> list[str]:
    def differs(kind: type[Document], id: str | None) -> bool:
        each = changed.get((kind, id or ""))
        return bool(each and (each.verb == "added" or each.seen.get(code)))

    own = changed.get((Exhibition, shown.id))
    before = {each.name: each.values[0] for each in own.seen.get(code, ())} if own else {}
    is_new |= code not in before.get("languages", [code])
    restyled = is_new or bool(before.keys() - _UNSEEN - _HOME_ONLY)
    listed = set(before.get("records", shown.records))
    edited = {id for kind, id in changed if kind is Record and differs(kind, id)}
    edited |= {
        each for kind, id in changed if kind is Pack and differs(kind, id) for each in contents.players(id)
    }
    records = [
        id
        for id in shown.records
        if restyled or id not in listed or id in edited
        if _has_own_words(contents, shown, contents.records[id], code)
    ]
    if is_new or differs(Interface, contents.interface.id):
        records = list(dict.fromkeys([*records, *_one_of_each_kind(contents, shown)]))
    return [HOME, *records] if records or before.keys() - _UNSEEN else []


def _has_own_words(contents: Contents, shown: Exhibition, record: Record, language: str) -> bool:
    """If not, its screens hold the same text as those of its source language, which are drawn."""
    pack = contents.packs.get(record.pack or "")
    return record.language not in set(shown.languages) - {language} or any(
        standing.text and path != "date.text"
        for document in filter(None, (record, pack))
        for path, standing in contents.translated(document, language).items()
    )


def _one_of_each_kind(contents: Contents, shown: Exhibition) -> list[str]:
    """Records that between them show the interface: one with each family of rules, and one with none."""
    kinds: dict[str, str] = {}
    for id in shown.records:
        pack = contents.packs.get(contents.records[id].pack or "")
        kinds.setdefault(pack.settings.family if pack else "", id)
    return list(kinds.values())
