"""Tell a curator where a note reaches beyond what she ticked, and where it falls short of its pack."""

from collections.abc import Iterator

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.media import kind_of
from collection.catalogue.tables import ListingRow
from collection.content_notes import (
    ORPHANED,
    Cover,
    Covers,
    Material,
    Phrases,
    ancestry,
    materials,
    targets_in,
    under_rules_of,
)
from collection.model import walk
from collection.model.audiences import audience_at
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.kinds import about, label
from collection.model.pack import Pack
from collection.model.problems import Code, Problem
from collection.model.record import Record, Target
from collection.publishing.contents import Contents
from collection.publishing.departures import leaving_notes
from collection.publishing.scope import Scope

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
WITHHELD_TOO = Code(
    "withheld-too",
    "it has a name, passage or picture that the note “{note}” on “{record}” withholds, "
    "so “{exhibition}” leaves it out too; change it if visitors should meet it",
)
SHOWN_ELSEWHERE = Code(
    "shown-elsewhere",
    "The note “{note}” on “{record}” is withheld here, but “{other}” still has some of that material, so it "
    "is in the release. Nobody can reach it from this exhibition. To keep it off the kiosks altogether, "
    "withhold it there too.",
)
STRICTER_NOTE_GONE = Code(
    "stricter-note-gone",
    'the record “{record}” has no note "{note}" to make stricter; correct the id, or remove the entry',
    "A note on “{record}” that was stricter here has been removed. Check the rest under Audience, and save.",
)
NOTE_LEFT_OUT = Code(
    "note-left-out",
    "the note “{note}” covers part of this game, but its record “{record}” is not in “{exhibition}”; "
    "add that record, or write a note here about the same cards and stories",
)
NOTE_ENDED = Code(
    "note-ended",
    "the note “{note}” covered this, but the loan of its record “{record}” has ended; write a note here, "
    "change this, or take that record out of “{exhibition}” as the first step to showing this",
)
NO_LONGER_COVERED = Code(
    "no-longer-covered",
    "a note on “{record}” covered this in “{exhibition}”, and no longer does; "
    "write a note here, or change this, unless visitors should now meet it",
)
CARD_NAMED = Code(
    "card-named",
    "“{card}” shows here, and is also a card of “{record}”, which the note “{note}” covers whole; "
    "if the name itself should be covered, make the note about that card too",
)


def cards_named_elsewhere(scope: Scope, exhibition: Exhibition) -> Iterator[Problem]:
    """Only a curator can tell a slur from “Fox”, so a note on a whole game blanks no name elsewhere."""
    contents, names, records = scope.contents, set[tuple[str, tuple[str, Cover]]](), None
    covers = contents.covers(exhibition)
    for each in covers.down:
        pack = contents.packs.get(each.pack) if each.cover.record in contents.records else None
        if pack and "" in each.places.get(label(pack), ()):
            for texts in (walk.texts(pack), *contents.wordings(pack).values()):
                named = ((texts.get(f"cards.{card.id}.name", ""), card.name) for card in pack.cards)
                names.update((word, (name, each.cover)) for word, name in named if _is_a_name(word))
            if pack.id in scope.pack_ids and contents.drafts.pin(Pack, pack.id) != scope.ledger.pin(
                Pack, pack.id
            ):
                records = contents.records_in(exhibition)  # it may have a new card
    phrases = Phrases(names)
    for document in (
        (exhibition, *contents.with_packs(records or scope.records_in(exhibition))) if names else ()
    ):
        found: dict[tuple[str, Cover], dict[str, str]] = {}  # the first language, by path
        for language, texts in {
            document.language: walk.texts(document),
            **contents.wordings(document),
        }.items():
            if hits := [(path, hit) for path, text in texts.items() for hit in phrases.within(text)]:
                gone = covers.gone(walk.with_texts(document, texts), document)
                for path, hit in hits:
                    if gone.keys().isdisjoint(ancestry(path)):
                        found.setdefault(hit, {}).setdefault(path, language)
        for (card, cover), paths in sorted(found.items()):
            problems = (CARD_NAMED.at(at, card=card, **_named(contents, cover)) for at in paths)
            yield from about(document, [each.in_language(paths[each.path]) for each in problems])


def _is_a_name(word: str) -> bool:
    """A lotto's cards may only be numbered."""
    return any(map(str.isalpha, word))


def notes_ended(contents: Contents, exhibition: Exhibition, records: list[Record]) -> Iterator[Problem]:
    """A day passing must not uncover what nobody has decided to uncover."""
    ended = contents.last_days.ended_loans - contents.last_days.withdrawn_records  # whose covers stay
    for id in sorted(ended.intersection(contents.as_drafted(exhibition).records)) if ended else ():
        owner = under_rules_of(contents.as_drafted(exhibition), contents.drafts.draft(Record, id).document)
        pack = contents.drafts.find(Pack, owner.pack) if owner.pack and owner.notes else None
        lost = Covers(materials(owner, pack.document if pack else None, lambda _: {}))
        for document, path, cover in _let_out(contents, exhibition, records, lost):
            note = next(each.title for each in owner.notes if each.id == cover.note)
            values = {"note": note, "record": owner.title, "exhibition": exhibition.title}
            yield from about(document, [NOTE_ENDED.at(path, **values)])


def no_longer_covered(scope: Scope, exhibition: Exhibition) -> Iterator[Problem]:
    """Where a note reached beyond its targets in the last release, and has since gone or changed."""
    contents = scope.contents
    if exhibition.id not in scope.afresh:
        return
    before = map(Material.model_validate, scope.ledger.entries.get(f"materials/{exhibition.id}", ()))
    kept, asked_about = contents.covers(exhibition).down, leaving_notes(scope, exhibition)
    lost = Covers(each for each in before if each not in kept and each.cover not in asked_about)
    for document, path, cover in _let_out(contents, exhibition, scope.records_in(exhibition), lost):
        if not lost.is_ticked(document, path) and (owner := contents.drafts.find(Record, cover.record)):
            values = {"record": owner.document.title, "exhibition": exhibition.title}
            yield from about(document, [NO_LONGER_COVERED.at(path, **values)])


def _let_out(
    contents: Contents, exhibition: Exhibition, records: list[Record], lost: Covers
) -> Iterator[tuple[Document, str, Cover]]:
    """The texts and files that `lost` would cover, and that nothing else does."""
    for document in [exhibition, *contents.with_packs(records)] if lost.down else ():
        kept = contents.covers(exhibition)
        found = {at: lost.over_text(e) for at, e in walk.texts(document).items() if not kept.over_text(e)}
        found |= {at: lost.over_file(e) for at, e in walk.media(document).items() if not kept.over_file(e)}
        for path, over in found.items():
            if over and not kept.is_ticked(document, path):
                yield document, path, over[0]


def notes_left_out(contents: Contents) -> Iterator[Problem]:
    """A note of any kind on the same things is the curator's decision about them."""
    for owner in _games_with_notes(contents):
        if not (players := contents.players(owner.pack or "")):
            continue
        for exhibition in contents.exhibitions.values():
            ids = [id for id in players if contents.lists(exhibition, id)]
            if not ids or owner.id in ids or not (pack := contents.packs.get(owner.pack or "")):
                continue
            if contents.drafts.withdrawals.still_covers(owner.id, exhibition.id):
                continue
            playing = [contents.records[id] for id in ids]
            notes = [note for record in playing for note in under_rules_of(exhibition, record).notes]
            decided = {
                each for note in notes for each in note.targets if each.id or note.behaviour != "advise"
            }
            undecided = set() if Target(kind="record") in decided else targets_in(pack).keys() - decided
            undecided |= set() if notes else {Target(kind="record")}
            for note in under_rules_of(exhibition, owner).notes:
                if note.behaviour != "advise" and undecided.intersection(note.targets):
                    values = {"note": note.title, "record": owner.title, "exhibition": exhibition.title}
                    yield from about(playing[0], [NOTE_LEFT_OUT.at("notes", **values)])


def stricter_notes_gone(contents: Contents) -> Iterator[Problem]:
    """Another note may have taken its place, and would not be stricter."""
    for exhibition in contents.exhibitions.values():
        for each in exhibition.stricter:
            record = contents.records.get(each.record) if contents.lists(exhibition, each.record) else None
            if record and all(note.id != each.note for note in record.notes):
                problem = STRICTER_NOTE_GONE.at("stricter", record=record.title, note=each.note)
                yield from about(exhibition, [problem])


def shown_elsewhere(scope: Scope, exhibition: Exhibition) -> Iterator[Problem]:
    """Other exhibitions are read whole when what is withheld changes. Later, the note's own record is."""
    contents = scope.contents
    withheld = contents.editor(exhibition).withheld
    noted = {each.cover.record for each in withheld.down}
    for other in contents.exhibitions.values() if noted else ():
        if other.id == exhibition.id:
            continue
        records = contents.records_in(other) if exhibition.id in scope.afresh else scope.records_in(other)
        records += (contents.records[id] for id in sorted(noted) if contents.lists(other, id))
        found = set[Cover]()
        for document in (other, *contents.with_packs(records)):
            if edition := contents.editions(document).get(other.id):
                shown = edition.document
                found.update(c for name in walk.media(shown).values() for c in withheld.over_file(name))
                found.update(withheld.over_text(*walk.all_texts(shown)), withheld.over_record(shown.id))
        for cover in sorted(found):
            yield from about(exhibition, [SHOWN_ELSEWHERE.at(other=other.title, **_named(contents, cover))])


def _named(contents: Contents, cover: Cover) -> dict[str, str]:
    if cover.record == ORPHANED:
        return {"note": "Not shown", "record": "a withdrawn record"}
    record = contents.records[cover.record]
    return {
        "note": next(each.title for each in record.notes if each.id == cover.note),
        "record": record.title,
    }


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
            if not covers.is_ticked(document, path) and audience_at(path) in ("", exhibition.audience):
                noun = kind_of(walk.media(document).get(path, "")).value
                is_withheld = any(each.withheld and each.cover == cover for each in covers.down)
                more = {"exhibition": exhibition.title} if is_withheld else {"noun": noun}
                problem = (WITHHELD_TOO if is_withheld else code).at(path, **more, **_named(contents, cover))
                yield from about(document, [problem.in_language(language)])
