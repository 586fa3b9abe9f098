"""Tell a curator where a note reaches beyond what she ticked, and where it falls short of its pack."""

from collections.abc import Iterator

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.media import kind_of
from collection.catalogue.tables import ListingRow
from collection.content_notes import targets_in
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.kinds import about
from collection.model.problems import Code, Problem
from collection.model.record import Record, Target
from collection.publishing.contents import Contents

COVERED_WORDS = Code(
    "covered-words",
    "the {language} text has a name or passage that the note “{note}” on “{record}” covers, "
    "so it is covered here too; reword it if visitors should read it",
)
COVERED_FILE = Code(
    "covered-file",
    "the note “{note}” on “{record}” covers this {noun}, or one that replaced it, so it is covered here too; "
    "use another if visitors should meet it",
)
NOTE_LEFT_OUT = Code(
    "note-left-out",
    "the note “{note}” covers part of this game, but its record “{record}” is not in “{exhibition}”; "
    "add that record, or write a note here about the same cards and stories",
)


def notes_left_out(contents: Contents) -> Iterator[Problem]:
    """A note of any kind on the same things is the curator's decision about them."""
    for owner in _games_with_notes(contents):
        if not (players := contents.players(owner.pack or "")):
            continue
        for exhibition in contents.exhibitions.values():
            ids = [id for id in players if contents.lists(exhibition, id)]
            if not ids or owner.id in ids or not (pack := contents.packs.get(owner.pack or "")):
                continue
            playing = [contents.records[id] for id in ids]
            notes = [note for record in playing for note in record.notes]
            decided = {
                each for note in notes for each in note.targets if each.id or note.behaviour != "advise"
            }
            undecided = set() if Target(kind="record") in decided else targets_in(pack).keys() - decided
            undecided |= set() if notes else {Target(kind="record")}
            for note in owner.notes:
                if note.behaviour != "advise" and undecided.intersection(note.targets):
                    values = {"note": note.title, "record": owner.title, "exhibition": exhibition.title}
                    yield from about(playing[0], [NOTE_LEFT_OUT.at("notes", **values)])


def _games_with_notes(contents: Contents) -> Iterator[Record]:
    """Archived ones too. One that is in every exhibition brings its notes with it."""
    query = select(col(ListingRow.id)).filter_by(has_notes=True, has_game=True)
    ids = {
        *contents.drafts.connection.scalars(query),
        *(id for kind, id in contents.drafts.pins if kind is Record),
    }
    for id in sorted(ids):
        is_everywhere = all(contents.lists(each, id) for each in contents.exhibitions.values())
        if not is_everywhere and (draft := contents.drafts.find(Record, id)):
            yield draft.document


def covered_elsewhere(contents: Contents, exhibition: Exhibition, records: list[Record]) -> Iterator[Problem]:
    covers = contents.covers(exhibition)
    documents = [exhibition, *contents.with_packs(records)]
    for document in documents if covers.down else ():
        found = {
            path: (COVERED_FILE, "", over[0])
            for path, name in walk.media(document).items()
            if (over := covers.over_file(name))
        }
        wordings = {document.language: walk.texts(document), **contents.wordings(document)}
        for language, texts in wordings.items():
            for path, text in texts.items():
                if over := covers.over_text(text):
                    found.setdefault(path, (COVERED_WORDS, language, over[0]))
        for language, path, words in contents.drafts.subtitles(document):
            if over := covers.over_text(words):
                found[path] = COVERED_WORDS, language, over[0]
                found.pop(f"{path.rsplit('.', 3)[0]}.file", None)  # the film, which goes for this reason
        for path, (code, language, cover) in found.items():
            if not covers.is_ticked(document, path):
                record = contents.records[cover.record]
                note = next(each.title for each in record.notes if each.id == cover.note)
                problem = code.at(
                    path,
                    note=note,
                    record=record.title,
                    noun=kind_of(walk.media(document).get(path, "")).value,
                )
                yield from about(document, [problem.in_language(language)])
