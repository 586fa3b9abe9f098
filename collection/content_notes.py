"""What content notes cover, and documents with all of that taken out.

A note covers material, not a place: the same picture, passage, title or card's name goes wherever it is met.
Texts and files are found by the model's marks, so a new field needs nothing here.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from hashlib import blake2s
from typing import Generic, NamedTuple, TypeVar, cast

from collection.model import walk
from collection.model.audiences import usual_path
from collection.model.exhibition import Exhibition
from collection.model.fields import Document, Model, Passage
from collection.model.folding import folded
from collection.model.kinds import D, label
from collection.model.language import InLanguage
from collection.model.pack import Pack
from collection.model.record import PASSAGE_FIELDS, UNTITLED, Note, Record, Target
from collection.model.story import Story

T = TypeVar("T")

GAP = "[…]"
ORPHANED = "_withdrawn"  # the record of a cover that has outlasted its own. No id is like it

Translations = Callable[[Document], Mapping[str, Mapping[str, str]]]  # by language, then path

_PASSAGE = r"(?:description|parts|rules|stories\.[^.]+\.passages)\.[^.]+"
_ITEMS = {"image": r"images\.[^.]+", "card": r"cards\.[^.]+", "story": r"stories\.[^.]+", "passage": _PASSAGE}
_KINDS = {"images": "image", "cards": "card", "stories": "story"} | dict.fromkeys(
    ("passages", *PASSAGE_FIELDS), "passage"
)
# An item cannot be shown without these fields, so it goes with them.
_VITAL = re.compile(
    rf"({_PASSAGE})\.(?!credit$).+|(images\.[^.]+)\.(?:file|alt)|(cards\.[^.]+)\.(?:name|picture)"
    r"|(stories\.[^.]+)\.title|(notes\.[^.]+\.stand_in)\.name|(stories\.[^.]+\.sources\.\d+)\.label"
    r"|(polls\.[^.]+)\..+"
)
# Prose belongs to what is covered. A heading, a credit or a source is often shared with harmless things.
_PROSE = re.compile(rf"{_PASSAGE}\.(?:[^.]+\.[^.]+\.)?(?:text|transcript)|stories\.[^.]+\.(?!title$)[^.]+")
_NAME = re.compile(r"cards\.[^.]+\.name")
# A visitor needs these to find and lift a cover, so they lose only the covered words.
SIGNPOST = re.compile(r"title|notes\.[^.]+\.(?:title|text)")


class Phrases(Generic[T]):
    """Finds a name or a passage in other text, whatever its case, accents, spacing and punctuation.

    Each is matched as whole words, also with a plural ending or with its spaces left out.
    """

    def __init__(self, phrases: Iterable[tuple[str, T]]) -> None:
        self._by_first_word: dict[str, list[tuple[str, T]]] = defaultdict(list)
        for phrase, value in phrases:
            if plain := _plain(phrase).strip():
                for stem in {plain, plain.replace(" ", "")}:
                    for spelling in (stem, f"{stem}s", f"{stem}es"):
                        self._by_first_word[spelling.partition(" ")[0]].append((f" {spelling} ", value))

    def within(self, text: str) -> list[T]:
        return [value for _, value in self.matches(text)]

    def matches(self, text: str) -> Iterator[tuple[str, T]]:
        plain = _plain(text)
        for word in self._by_first_word.keys() & plain.split():
            yield from (each for each in self._by_first_word[word] if each[0] in plain)


def fingerprint(text: str) -> str:
    return blake2s(_plain(text).encode(), digest_size=8).hexdigest()


def masked(text: str, phrases: Phrases[T]) -> str:
    """With GAP in place of each of the phrases."""
    letters = list(map(_letters, text))
    origins = [position for position, each in enumerate(letters) for _ in each]
    hidden: set[int] = set()
    for spelling, _ in phrases.matches(text):
        pattern = rf"(?<!\S)(?=({' +'.join(map(re.escape, spelling.split()))})(?!\S))"
        for found in re.finditer(pattern, "".join(letters)):
            hidden.update(range(origins[found.start(1)], origins[found.end(1) - 1] + 1))
    return "".join(
        each if position not in hidden else "" if position - 1 in hidden else GAP
        for position, each in enumerate(text)
    )


@lru_cache(maxsize=1024)
def _plain(text: str) -> str:
    return f" {' '.join(''.join(map(_letters, text)).split())} "


@cache
def _letters(character: str) -> str:
    """Scripts without capitals join prefixes to a name, or leave no spaces, so each letter is a word."""
    parts = []
    for each in unicodedata.normalize("NFD", folded(character)):
        kind = unicodedata.category(each)
        parts.append(
            each if kind in ("Ll", "Nd") else f" {each} " if kind[0] in "LMN" or kind == "So" else " "
        )
    return "".join(parts)


class Cover(NamedTuple):
    """A note, by its record's id and its own."""

    record: str
    note: str


class Covered(InLanguage):
    """What is left of a text or a file's name, which is usually nothing, with the note that covers it."""

    cover: Cover


def covered(cover: Cover, left: str = "") -> Covered:
    text = Covered(left, getattr(left, "language", "en"))
    text.cover = cover
    return text


def cover_over(*values: str) -> Cover | None:
    return next((each.cover for each in values if isinstance(each, Covered)), None)


def cover_over_block(block: Passage) -> Cover | None:
    """A block may have had no words but for its spots or events, or nothing but a file."""
    waiting: list[object] = [each for name, each in vars(block).items() if name != "credit"]
    for each in waiting:
        if isinstance(each, Covered):
            return each.cover
        waiting += vars(each).values() if isinstance(each, Model) else each if isinstance(each, tuple) else ()
    return None


class Material(Model):
    """All that one note covers."""

    cover: Cover
    places: dict[str, tuple[str, ...]]  # paths by the document's label; an empty path is all of it
    files: tuple[str, ...] = ()
    phrases: tuple[str, ...] = ()  # names and passages, in every language: no text may hold one
    copies: tuple[str, ...] = ()  # fingerprints of texts and stories that go only where they are met whole
    pack: str = ""
    replaced: tuple[str, ...] = ()  # its cards that a stand-in plays for
    stand_in_story: str = ""
    withheld: bool = False  # so it is never lifted. A release lists only the places that it has left


def under_rules_of(exhibition: Exhibition, record: Record) -> Record:
    """With its notes as strict as they are in this exhibition."""
    if not record.notes:
        return record
    least = {each.note: each.behaviour for each in exhibition.stricter if each.record == record.id}
    notes = [each.at_least(least[each.id]) if each.id in least else each for each in record.notes]
    if any(each.behaviour == "withhold" and Target(kind="record") in each.targets for each in notes):
        notes = [each.at_least("withhold") if each.can_be_lifted else each for each in notes]
    return record.model_copy(update={"notes": tuple(notes)})


def materials(record: Record, pack: Pack | None, translations: Translations) -> list[Material]:
    return [
        _material(note, record, pack, translations) for note in record.notes if note.behaviour != "advise"
    ]


def _material(note: Note, record: Record, pack: Pack | None, translations: Translations) -> Material:
    places: dict[str, tuple[str, ...]] = {}
    files, phrases, copies = set[str](), set[str](), set[str]()
    for document in (record, pack) if pack else (record,):
        texts, media = walk.texts(document), walk.media(document)
        chosen = {path for target, path in _items(document) if target in note.targets}
        places[label(document)] = tuple(sorted(chosen))
        titles = _own_titles(record) if document is record and "" in chosen else ()
        told = {f"{path.partition('.passages.')[0]}.recordings" for path in chosen if ".passages." in path}
        files |= {name for path, name in media.items() if _is_under(path, chosen | told)}
        for wording in (texts, *translations(document).values()):
            for at, text in wording.items():
                path = usual_path(at)
                is_ticked = _is_under(path, chosen - {""})
                if path in titles or (is_ticked and (_PROSE.fullmatch(path) or _NAME.fullmatch(path))):
                    phrases.add(text)
                elif "" in chosen and _PROSE.fullmatch(path):
                    copies.add(fingerprint(text))
        copies |= {_story_print(each) for each in document.stories if _is_under(f"stories.{each.id}", chosen)}
    stand_in = note.stand_in if note.plays_a_stand_in else None
    return Material(
        cover=Cover(record.id, note.id),
        places=places,
        files=tuple(sorted(files)),
        phrases=tuple(sorted(phrases)),
        copies=tuple(sorted(copies)),
        pack=record.pack or "",
        replaced=tuple(each.id or "" for each in note.targets if stand_in and each.kind == "card"),
        stand_in_story=(stand_in and stand_in.story) or "",
        withheld=note.behaviour == "withhold",
    )


def _own_titles(record: Record) -> set[str]:
    """Their paths. One that only says what sort of thing it is, such as “Doll”, is true of others too."""
    titles = {"title": record.title} | {f"other_titles.{n}": e for n, e in enumerate(record.other_titles)}
    common = {_plain(record.object_type), _plain(UNTITLED)}
    return {path for path, title in titles.items() if _plain(title) not in common}


def _items(document: Record | Pack) -> Iterator[tuple[Target, str]]:
    """All that a note can be about, each with its path."""
    yield Target(kind="record"), ""
    for path in walk.texts(document) | walk.media(document):
        for kind, pattern in _ITEMS.items():
            if item := re.match(pattern, path):
                yield Target.model_validate({"kind": kind, "id": item[0].rpartition(".")[2]}), item[0]


def targets_in(document: Record | Pack) -> dict[Target, str]:
    return {target: path for target, path in _items(document) if path}


def target_at(path: str) -> Target:
    """The narrowest thing that a note on this text could be about."""
    steps = usual_path(path).split(".")
    found = [(_KINDS[step], id) for step, id in zip(steps[::2], steps[1::2], strict=False) if step in _KINDS]
    kind, id = found[-1] if found else ("record", None)
    return Target.model_validate({"kind": kind, "id": id})


def ancestry(path: str) -> list[str]:
    """From the whole document down to the path. A record's notes outlast a cover over all of it."""
    steps = (usual := usual_path(path)).split(".")
    above = [".".join(steps[:n]) for n in range(steps[0] == "notes", len(steps) + 1)]
    return above if usual == path else [*above, path]


def _is_under(path: str, places: set[str]) -> bool:
    return not places.isdisjoint(ancestry(path))


def _story_print(story: Story) -> str:
    return fingerprint(f"{story.title} {story.passages[0].text}")


class Covers:
    """The covers that are down."""

    def __init__(self, down: Iterable[Material]) -> None:
        self.down = tuple(down)
        self._places: dict[str, list[tuple[str, Cover]]] = defaultdict(list)
        self._same: dict[str, list[Cover]] = defaultdict(list)  # by a file's name, or a fingerprint
        self._phrases = Phrases((phrase, each.cover) for each in self.down for phrase in each.phrases)
        for each in self.down:
            for document, paths in each.places.items():
                self._places[document] += ((path, each.cover) for path in paths)
            for key in (*each.files, *each.copies):
                self._same[key].append(each.cover)

    def over_file(self, name: str) -> list[Cover]:
        return self._same.get(name, [])

    def over_text(self, *wordings: str) -> list[Cover]:
        """Give a translation's source too: a name may be spelt past finding in the translation."""
        return [
            cover
            for text in (set(wordings) if self.down else ())
            for cover in (*self._phrases.within(text), *self._same.get(fingerprint(text), ()))
        ]

    def masking(self, text: str) -> str:
        """For words that no document holds, such as a link or a rights holder."""
        return masked(text, self._phrases) if self._phrases.within(text) else text

    def over_record(self, id: str) -> list[Cover]:
        """Those over the whole of it."""
        return [cover for path, cover in self._places.get(f'record "{id}"', ()) if not path]

    def is_ticked(self, document: Document, path: str) -> bool:
        """Whether a note names this very place."""
        return _is_under(path, {place for place, _ in self._places.get(label(document), ())})

    def gone(self, shown: D, source: D, near: str = "") -> dict[str, Cover]:
        """By path, the texts, files and items that must go. Of several covers, that of the record `near`."""
        gone: dict[str, Cover] = {}

        def take(path: str, covers: Iterable[Cover]) -> None:
            if found := [*covers, *([gone[path]] if path in gone else [])]:
                gone[path] = min(found, key=lambda cover: (cover.record != near, cover))

        if not self.down:
            return gone
        sources = walk.texts(source)
        for path, cover in self._places.get(label(source), ()):
            take(path, [cover])
        for path, text in walk.texts(shown).items():
            take(path, self.over_text(text, sources.get(path, text)))
        for path, name in walk.media(source).items():
            take(path, self.over_file(name))
        for path, cover in list(gone.items()):
            if (vital := _VITAL.fullmatch(path)) and vital.lastindex:
                take(vital[vital.lastindex], [cover])
        for path, covers in self._given_away(source, gone):
            take(path, covers)
        return gone

    def without(self, shown: D, source: D, gone: Mapping[str, Cover]) -> D:
        """`shown` with a `Covered` in place of each text and file that has gone."""
        if not gone:
            return shown
        sources, left = walk.texts(source), dict[str, str]()
        for path, text in (walk.texts(shown) | walk.media(shown)).items():
            if at := [each for each in ancestry(path) if each in gone]:
                is_kept = at[0] == path and SIGNPOST.fullmatch(path)
                left[path] = covered(gone[at[0]], self.signpost(text, sources[path]) if is_kept else "")
        shown = walk.with_media(walk.with_texts(shown, left), left)
        if isinstance(shown, Record) and "" in gone:  # built afresh, for the fields that have no mark
            kept = {name: getattr(shown, name) for name in ("id", "language", "title", "notes", "pack")}
            return shown.model_construct(**kept)
        if isinstance(shown, Record | Pack):
            return cast(D, shown.model_copy(update={"stories": tuple(map(_without_husks, shown.stories))}))
        return shown

    def _given_away(self, document: Document, gone: Mapping[str, Cover]) -> Iterator[tuple[str, list[Cover]]]:
        """What would tell a visitor what has gone."""

        def over(paths: Iterable[str]) -> list[Cover]:
            return [gone[path] for path in paths if path in gone]

        if isinstance(document, Record):
            for each in document.related:
                yield f"related.{each.id}", self.over_record(each.record or "")
        if isinstance(document, Pack):
            for card in document.cards:
                yield f"cards.{card.id}.instruction", over([f"cards.{card.opposite}"])
                if card.group:
                    yield f"groups.{card.group}", over([f"cards.{card.id}"])
            wanted = {each.stand_in_story for each in self.down if each.pack == document.id}
            for story in document.stories:
                ways_in = [f"cards.{card.id}" for card in document.cards if card.story == story.id]
                if story.id not in wanted and all(each in gone for each in ways_in):
                    yield f"stories.{story.id}", over(ways_in)
        for story in document.stories if isinstance(document, Record | Pack) else ():
            at = f"stories.{story.id}"
            yield at, self._same.get(_story_print(story), [])
            for part in ("recordings", "sources"):
                yield f"{at}.{part}", over(f"{at}.passages.{each.id}" for each in story.passages)

    def signpost(self, text: str, source: str) -> str:
        """The translation, unless it has fewer gaps than its source, and so has kept a name."""
        ours, theirs = (
            GAP if fingerprint(each) in self._same else masked(each, self._phrases) for each in (text, source)
        )
        left, original = (ours, text) if ours.count(GAP) >= theirs.count(GAP) else (theirs, source)
        return InLanguage(left, getattr(original, "language", "en"))


def _without_husks(story: Story) -> Story:
    sources = tuple(each for each in story.sources if not cover_over(each.label))
    recordings = tuple(each for each in story.recordings if each.file)
    return story.model_copy(update={"sources": sources, "recordings": recordings})
