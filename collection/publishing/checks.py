"""What stops a publish, because a visitor would meet a dead end or lose a note; and what only warns."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial

from collection.catalogue.media import MediaStore, kind_of
from collection.catalogue.pictures.logos import is_lost_on_white
from collection.catalogue.sensitive import flags, record_flags
from collection.content_notes import under_rules_of
from collection.games.families import pack_problems
from collection.games.look_alikes import like_stand_ins, look_alikes
from collection.interface import bundled
from collection.model import walk
from collection.model.audiences import Reworded, rewordable, wordings_of
from collection.model.exhibition import Exhibition
from collection.model.fields import Document, MediaKind
from collection.model.interface import SOURCE
from collection.model.kinds import KINDS_BY_NAME, about
from collection.model.language import fallbacks
from collection.model.pack import Pack
from collection.model.problems import Code, Items, LanguageCode, Problem, line
from collection.model.record import Record
from collection.model.translation import Standing
from collection.publishing.contents import Contents
from collection.publishing.cover_checks import (
    cards_named_elsewhere,
    covered_elsewhere,
    no_longer_covered,
    notes_ended,
    notes_left_out,
    shown_elsewhere,
    stricter_notes_gone,
)
from collection.publishing.departures import undecided
from collection.publishing.missing_glyphs import MISSING_GLYPH, missing_glyphs
from collection.publishing.pins import Key
from collection.publishing.scope import Scope
from collection.publishing.wordy_cards import WORDY_CARD, wordy_cards
from collection.releases import layout

_SLOW_TO_HASH = 5_000_000  # bytes

NO_EXHIBITION = Code("no-exhibition", "There is no exhibition; add one that lists the records to show")
NO_RECORDS = Code("no-records", "is empty; list at least one record", "there are none. Add at least one")
NO_RECORD = Code(
    "no-record", "there is no record {record}; add it, or correct the id", "there is no such record"
)
ARCHIVED_RECORD = Code("archived-record", "the record {record} is archived; restore it, or take it out")
NO_PACK = Code(
    "no-pack", 'there is no pack "{pack}"; add it, or correct the id', "it is missing. Make it again"
)
ARCHIVED_PACK = Code("archived-pack", 'the pack "{pack}" is archived; restore it, or take it out')
NO_TARGET = Code(
    "no-target",
    'there is no {kind} "{id}" in the record or its pack; correct the id, or remove the target',
    "a {noun} that the note is about has been removed. Open the note and tick what it is about now",
)
NO_STORY = Code(
    "no-stand-in-story",
    'there is no story "{story}" in the pack; add it there, or correct the id',
    "that story has been removed. Choose another",
)
LOST_MEDIA = Code(
    "lost-media",
    "the stored {noun} is missing or damaged; load it again",
    "the stored {noun} is missing or damaged. Upload it again",
)

LEFT_OUT = Code("left-out", "It has no objects yet, so it is left out of the release.")
NO_ALT = Code("no-alt", "is missing; say what the picture shows", "missing. Say what the picture shows")
PALE_LOGO = Code("pale-logo", "is too pale to see on the white that kiosks show it on; use a dark version")
UNLINKED = Code("unlinked", "no exhibition shows the record {record}, so it appears without a link")
UNNAMED_LINK = Code(
    "unnamed-link",
    "no exhibition shows the record {record}, so this is left out; give it a `title`",
    "no exhibition shows {record}, so this is left out until you give it a title",
)
STRAY_WORDING = Code(
    "stray-wording",
    "there is no such text to reword, so this is left out; correct `of`, or remove it",
    "the usual text has been removed, so this wording is left out. Save its page to drop it",
)
SENSITIVE_TERM = Code(
    "sensitive-term",
    'the {language} text has the sensitive term "{term}" and no content note; add a note, or reword it',
)
UNTRANSLATED = Code(
    "untranslated",
    "no {language} translation, so visitors see the {source} text",
    "no {any_language} translation, so visitors see the {source} text",
)
STALE = Code(
    "stale",
    "out-of-date {language} translation, made before the text changed, so visitors see the {source} text",
    "out-of-date {language} translation{s}, made before the text changed, so visitors see the {source} text",
)
UNTRANSLATED_INTERFACE = Code(
    "untranslated-interface",
    "there is no {language} translation of {count} of its texts, so visitors see the {source} text",
    "there is no {any_language} translation of {count} of its texts, so visitors see the {source} text",
)
INCOMPLETE = Code(
    "incomplete",
    'no current {language} translation, which "{exhibition}" requires; translate it',
    "no up-to-date {any_language} translation, which “{exhibition}” requires",
)
INCOMPLETE_INTERFACE = Code(
    "incomplete-interface",
    'there is no {language} translation of {count} of its texts, which "{exhibition}" requires',
    "there is no {any_language} translation of {count} of its texts, which “{exhibition}” requires",
)


WITHDRAWN_FILE = Code("withdrawn-file", "this {noun} has been withdrawn, so it is left out")


def blocking_problems(scope: Scope, store: MediaStore) -> Iterator[Problem]:
    """What is out of scope passed these checks when it was published."""
    contents = scope.contents
    if not contents.exhibitions:
        yield NO_EXHIBITION.at()
    missing = {id for id in scope.record_ids & contents.listed if id not in contents.records}
    for exhibition in contents.exhibitions.values():
        is_over = exhibition.id in contents.last_days.over
        absent = [_absent(contents, id, "records") for id in exhibition.records if id in missing]
        yield from about(exhibition, absent if exhibition.records or is_over else [NO_RECORDS.at("records")])
    for record in scope.records:
        yield from about(record, _references(contents, record))
        if record.notes and (played := contents.packs.get(record.pack or "")):
            drafted, pack = contents.as_drafted(record), contents.as_drafted(played)
            ways = (under_rules_of(each, drafted).notes for each in contents.showing(Record, record.id))
            alike = {line(each): each for notes in ways for each in like_stand_ins(pack, notes)}
            yield from about(record, alike.values())
    for pack in map(contents.as_drafted, scope.packs):
        yield from about(pack, [*pack_problems(pack), *look_alikes(pack)])
    yield from notes_left_out(contents)
    yield from stricter_notes_gone(contents)
    yield from undecided(scope)
    for exhibition in contents.exhibitions.values():
        yield from notes_ended(contents, exhibition, scope.records_in(exhibition))
        yield from _incomplete(scope, exhibition)
    yield from lost_media(scope.documents, partial(_is_there, scope, store))


def _incomplete(scope: Scope, exhibition: Exhibition) -> Iterator[Problem]:
    """Only its own edition counts: not what it withholds, nor another audience's wording."""
    contents, title = scope.contents, exhibition.title
    for language in exhibition.complete_in:
        for document in (exhibition, *contents.with_packs(scope.records_in(exhibition))):
            editor, translated = contents.editor(exhibition), contents.translated(document, language)
            lacking = {path: Standing(path, "reviewed") for path in translated if not translated[path].text}
            # Each stands for its own path, which an edition may change.
            edition = editor.edition(contents.public(document), {language: lacking}) if lacking else None
            left = edition.translations[language].values() if edition else ()
            if shown := [each.text for each in left if each.text in lacking]:
                found = INCOMPLETE.at(shown[0], exhibition=title)
                yield from about(document, [replace(found, other_paths=tuple(shown[1:]), language=language)])
        for each in _interface(contents, language):
            found = INCOMPLETE_INTERFACE.at(count=each.values["count"], exhibition=title)
            yield from about(contents.interface, [found.in_language(language)])


def _is_there(scope: Scope, store: MediaStore, name: str) -> bool:
    """A release keeps its own copy. A large file is hashed only once, as it is copied."""
    is_read = kind_of(name) is MediaKind.SUBTITLES  # to find what a note covers
    if not is_read and scope.live and scope.live.store and layout.media_path(name) in scope.live.hashes:
        return True
    file = store.path(name)
    return file.is_file() and (file.stat().st_size > _SLOW_TO_HASH or store.holds(name))


def record_problems(contents: Contents, id: str, store: MediaStore) -> Iterator[Problem]:
    """Those of one record and its pack, found quickly: a picture need only be there."""
    if (record := contents.records.get(id)) is None:
        yield _absent(contents, id, "")
        return
    yield from about(record, _references(contents, record))
    if pack := contents.packs.get(record.pack or ""):
        yield from about(pack, pack_problems(contents.as_drafted(pack)))
    yield from lost_media(filter(None, (record, pack)), lambda name: store.path(name).is_file())


def _absent(contents: Contents, id: str, path: str) -> Problem:
    code = ARCHIVED_RECORD if contents.in_catalogue(Record, id) else NO_RECORD
    return code.at(path, record=Items("records", (id,)))


def _references(contents: Contents, record: Record) -> Iterator[Problem]:
    for each in record.related:
        if each.record and not (
            each.record in contents.records or contents.in_catalogue(Record, each.record)
        ):
            yield _absent(contents, each.record, f"related.{each.id}.record")
    if record.pack and record.pack not in contents.packs:
        yield (ARCHIVED_PACK if contents.in_catalogue(Pack, record.pack) else NO_PACK).at(
            "pack", pack=record.pack
        )
    else:
        pack = contents.packs.get(record.pack or "")
        yield from note_problems(contents.as_drafted(record), pack and contents.as_drafted(pack))


def note_problems(record: Record, pack: Pack | None) -> Iterator[Problem]:
    pack_stories = pack.stories if pack else ()
    stories = [*record.stories, *pack_stories]
    told = [passage for story in stories for passage in story.passages]
    known = {
        "image": {image.id for image in record.images},
        "card": {card.id for card in pack.cards} if pack else set(),
        "story": {story.id for story in stories},
        "passage": {passage.id for passage in [*record.description, *record.parts, *record.rules, *told]},
    }
    for note in record.notes:
        for target in note.targets:
            if target.id and target.id not in known[target.kind]:
                noun = "picture" if target.kind == "image" else target.kind
                yield NO_TARGET.at(f"notes.{note.id}.targets", kind=target.kind, id=target.id, noun=noun)
        story = note.stand_in.story if note.stand_in else None
        if story and story not in {each.id for each in pack_stories}:
            yield NO_STORY.at(f"notes.{note.id}.stand_in.story", story=story)


def lost_media(documents: Iterable[Document], is_whole: Callable[[str], bool]) -> Iterator[Problem]:
    is_whole = cache(is_whole)
    for document in documents:
        lost = {path: each for path, each in walk.attachments(document).items() if not is_whole(each.name)}
        yield from about(document, (LOST_MEDIA.at(path, noun=each.kind.value) for path, each in lost.items()))


def warnings(scope: Scope) -> Iterator[Problem]:
    contents = scope.contents
    for each in contents.left_out:
        yield from about(each, [LEFT_OUT.at()])
    if withdrawn := contents.drafts.withdrawals.withdrawn.files:
        for drafted in map(contents.as_drafted, scope.documents):
            lost = (
                (path, each) for path, each in walk.attachments(drafted).items() if each.name in withdrawn
            )
            yield from about(drafted, [WITHDRAWN_FILE.at(path, noun=each.kind.value) for path, each in lost])
    for record in scope.records:
        yield from about(record, _shortcomings(contents, record))
    for exhibition in contents.exhibitions.values():
        records = scope.records_in(exhibition)
        yield from no_longer_covered(scope, exhibition)
        yield from covered_elsewhere(contents, exhibition, records)
        yield from cards_named_elsewhere(scope, exhibition)
        yield from shown_elsewhere(scope, exhibition)
        flagged = flags(contents.drafts, exhibition.model_copy(update={"records": ()}))
        for record in records if exhibition.sensitive_terms else ():
            flagged += record_flags(contents.drafts, record, [exhibition])
        for flag in flagged:
            found = SENSITIVE_TERM.at(flag.path, term=flag.term).in_language(flag.language)
            yield from about(flag.document, [found])
    for document in scope.documents:
        yield from about(document, _stray_wordings(document))
        for language in contents.languages(document):
            yield from about(document, _translations(contents, document, language))
    for language in contents.languages(contents.interface):
        yield from about(contents.interface, _interface(contents, language))
    yield from missing_glyphs(contents, scope.documents)
    yield from wordy_cards(contents, scope.documents)


def worth_repeating(warnings: Iterable[Problem]) -> set[Key]:
    """The documents whose warnings are given again at each publish, edited or not."""
    grave = (each.document for each in warnings if each.code in (SENSITIVE_TERM, MISSING_GLYPH, WORDY_CARD))
    return {
        (KINDS_BY_NAME[each[0]], each[1])
        for each in grave
        if each and KINDS_BY_NAME[each[0]] in (Record, Pack)
    }


def abridged(problems: Iterable[Problem], most: int) -> tuple[list[Problem], list[tuple[Problem, int]]]:
    """Each kind of problem for its first few documents; then an example, and how many more have it."""
    shown, more = [], dict[Code, tuple[Problem, set[object]]]()
    named: dict[Code, set[object]] = defaultdict(set)
    for each in problems:
        subject = each.document, *(value for value in each.values.values() if isinstance(value, Items))
        if subject in named[each.code] or len(named[each.code]) < most:
            named[each.code].add(subject)
            shown.append(each)
        else:
            more.setdefault(each.code, (each, set()))[1].add(subject)
    return shown, [(example, len(subjects)) for example, subjects in more.values()]


def pale_logos(contents: Contents, store: MediaStore) -> Iterator[Problem]:
    for exhibition in contents.exhibitions.values():
        pale = (path for path, name in exhibition.logos.items() if is_lost_on_white(store.path(name)))
        yield from about(exhibition, map(PALE_LOGO.at, pale))


def _shortcomings(contents: Contents, record: Record) -> Iterator[Problem]:
    yield from (NO_ALT.at(f"images.{image.id}.alt") for image in record.images if not image.alt)
    for each in record.related:
        if each.record and each.record not in contents.records:
            code = UNLINKED if each.title or each.number else UNNAMED_LINK
            yield code.at(f"related.{each.id}.record", record=Items("records", (each.record,)))


def _stray_wordings(document: Document) -> Iterator[Problem]:
    usual = rewordable(document) if isinstance(document, Reworded) and wordings_of(document) else {}
    return (STRAY_WORDING.at(each.path) for each in wordings_of(document) if each.of not in usual)


def _interface(contents: Contents, language: str) -> Iterator[Problem]:
    if language.partition("_")[0] == SOURCE or any(map(bundled.is_given, fallbacks(language, SOURCE))):
        return
    known = bundled.carried_over(contents.translated(contents.interface, language)).keys()
    if missing := len(bundled.wordings(language).keys() - known):
        yield UNTRANSLATED_INTERFACE.at(count=missing, source=LanguageCode(SOURCE)).in_language(language)


def _translations(contents: Contents, document: Document, language: str) -> Iterator[Problem]:
    standings = contents.translated(document, language)
    for status, code in (("missing", UNTRANSLATED), ("stale", STALE)):
        if paths := tuple(path for path, standing in standings.items() if standing.status == status):
            found = code.at(paths[0], source=LanguageCode(document.language))
            yield replace(found, other_paths=paths[1:], language=language)
