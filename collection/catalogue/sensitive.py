"""Find an exhibition's sensitive terms in text that has no content note yet."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from collection.catalogue.coverage import members
from collection.catalogue.drafts import Drafts
from collection.model import places, walk
from collection.model.audiences import usual_path
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.folding import folded
from collection.model.pack import Pack
from collection.model.record import Record, Target
from collection.model.translation import standings


@dataclass(frozen=True)
class Flag:
    record: str  # whose notes should cover it; empty for the exhibition's own text
    document: Document  # the record, its pack or the exhibition
    path: str
    place: str
    language: str
    term: str
    text: str


def flags(drafts: Drafts, exhibition: Exhibition) -> list[Flag]:
    """In the exhibition, its records and their packs, in each of its languages."""
    if not exhibition.sensitive_terms:
        return []
    found = own_flags(drafts, exhibition)
    for member in members(drafts, exhibition):
        if isinstance(member.document, Record):
            found += record_flags(drafts, member.document, [exhibition])
    return found


def own_flags(drafts: Drafts, exhibition: Exhibition) -> list[Flag]:
    """In its title, introduction and credits."""
    return list(_search(drafts, [exhibition], exhibition, "", ()))


def record_flags(drafts: Drafts, record: Record, exhibitions: list[Exhibition] | None = None) -> list[Flag]:
    """By default for the terms of every exhibition, so that a record is flagged before it is shown."""
    if exhibitions is None:
        exhibitions = list(drafts.documents(Exhibition))
    targets = {target for note in record.notes for target in note.targets}
    if Target(kind="record") in targets:
        return []
    pack = drafts.find(Pack, record.pack) if record.pack else None
    documents: list[Record | Pack] = [record, pack.document] if pack else [record]
    return [
        flag
        for document in documents
        for flag in _search(drafts, exhibitions, document, record.id, tuple(_noted(document, targets)))
    ]


def _noted(document: Record | Pack, targets: set[Target]) -> Iterator[str]:
    """How the paths under a note start. A note may itself name what it is about."""
    ids = {(target.kind, target.id) for target in targets}
    behind_cards: set[str | None] = set()
    if isinstance(document, Record):
        yield "notes."
        yield from (f"images.{id}." for kind, id in ids if kind == "image")
        for section in ("description", "parts", "rules"):
            yield from (f"{section}.{id}." for kind, id in ids if kind == "passage")
    else:
        yield from (f"cards.{id}." for kind, id in ids if kind == "card")
        behind_cards = {card.story for card in document.cards if ("card", card.id) in ids}
        behind_cards -= {card.story for card in document.cards if ("card", card.id) not in ids}
    for story in document.stories:
        if ("story", story.id) in ids or story.id in behind_cards:
            yield f"stories.{story.id}."
        yield from (f"stories.{story.id}.passages.{id}." for kind, id in ids if kind == "passage")


def _search(
    drafts: Drafts, exhibitions: list[Exhibition], document: Document, record: str, noted: tuple[str, ...]
) -> Iterator[Flag]:
    patterns = {term: term_pattern(term) for each in exhibitions for term in each.sensitive_terms}
    if not patterns:
        return
    languages = {language for each in exhibitions for language in each.languages} - {document.language}
    for language, path, text in _wordings(drafts, document, sorted(languages)):
        if not usual_path(path).startswith(noted):
            plain = folded(text)
            for term, pattern in patterns.items():
                if pattern.search(plain):
                    lines = text.splitlines() if path.endswith(".file") else ()  # subtitles run for pages
                    quoted = next((each for each in lines if pattern.search(folded(each))), text)
                    yield Flag(record, document, path, places.place(document, path), language, term, quoted)


def _wordings(drafts: Drafts, document: Document, languages: Iterable[str]) -> Iterator[tuple[str, str, str]]:
    yield from ((document.language, path, text) for path, text in walk.texts(document).items())
    yield from drafts.subtitles(document)
    for language in languages:
        stored = drafts.translations(type(document), document.id, language).entries
        yield from ((language, path, each.text) for path, each in standings(document, stored).items())


@lru_cache(4096)
def term_pattern(term: str) -> re.Pattern[str]:
    """Whole words, with or without a plural -s. A closing * stands for any ending."""
    plain = folded(term).replace("’", "'")
    parts = re.findall(r"[^\s*-]+", plain)
    if not parts:
        return re.compile(r"(?!)")
    body = r"[\s\-‐-—]*".join(map(re.escape, parts)).replace("'", "['’]")
    # Scripts without capitals join prefixes to a word, or leave no spaces at all.
    start = r"\b" if parts[0][0].islower() else ""
    end = r"(?:e?s)?\b" if parts[-1][-1].islower() and not plain.endswith("*") else ""
    return re.compile(start + body + end)
