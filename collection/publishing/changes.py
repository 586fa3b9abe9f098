"""How the drafts differ from the current release."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from collection.catalogue import texts
from collection.interface import bundled
from collection.model import places, walk
from collection.model.comparison import Difference, compare, status_difference
from collection.model.fields import Document
from collection.model.interface import Interface
from collection.model.kinds import KINDS, folder_name
from collection.model.language import fallbacks
from collection.model.pack import Pack
from collection.publishing.build import in_scope
from collection.publishing.contents import Contents
from collection.publishing.pins import Key
from collection.publishing.scope import Scope
from collection.releases import layout

_KINDS = {folder_name(kind): kind for kind in KINDS}


@dataclass(frozen=True)
class Changed:
    kind: type[Document]
    id: str
    title: str
    verb: Literal["added", "changed", "removed"]
    differences: list[Difference] = field(default_factory=list)  # of one that changed
    translations: dict[str, list[Difference]] = field(default_factory=dict)  # by language
    # By each language that it is shown in, the differences that a visitor meets.
    seen: dict[str, list[Difference]] = field(default_factory=dict)


def changes(scope: Scope, own: Mapping[Key, Mapping[str, bytes]]) -> Iterator[Changed]:
    """`own` has the files of each document in scope, and of the interface."""
    contents, live = scope.contents, scope.live
    released = _released(scope)
    # A release holds the interface only once some of it is translated, but it is never added or removed.
    others = [each for each in scope.documents if not isinstance(each, Interface)]
    for document in [*others, contents.interface]:
        kind, files = type(document), own[type(document), document.id]
        paths = released.pop((kind, document.id), [])
        if not (live and paths and files) and kind is not Interface:
            if paths or files:  # a pack that is withheld whole has none
                yield Changed(kind, document.id, _title(contents, document), "added" if files else "removed")
            continue
        hashes = {path: live.hashes[path] for path in paths if live}
        if hashes == {path: layout.digest(content) for path, content in files.items()}:
            continue
        before = {path: live.read(path) for path in paths if live}
        if changed := _changed_editions(contents, document, before, files):
            yield changed
    for (kind, id), paths in released.items():
        assert live
        source = next(path for path in paths if _language(path) == layout.SOURCE)
        yield Changed(kind, id, json.loads(live.read(source)).get("title", id), "removed")


def _changed_editions(
    contents: Contents, document: Document, before: Mapping[str, bytes], after: Mapping[str, bytes]
) -> Changed | None:
    """A difference that only some exhibition has is told under that one's title."""
    found: Changed | None = None
    for exhibition, edition in contents.editions(document).items():
        ids = edition.document.id, document.id, layout.opaque(document.id)  # it may have gone by another
        new = _edition(after, ids, exhibition)
        old = {layout.SOURCE: new[layout.SOURCE]} | _edition(before, ids, exhibition)
        # A language that has gone is told once, as a change to its exhibition.
        old = {code: old[code] for code in old if code in new or code in contents.translations(document)}
        if old == new:
            continue
        changed = _changed(contents, document, old, new)
        is_usual = exhibition == next(iter(contents.editions(document)))
        found = found or replace(changed, differences=[], translations={}, seen={})
        title = "" if is_usual else f"In “{contents.exhibitions[exhibition].title}”"
        _add(found.differences, changed.differences, title)
        for language in changed.translations:
            _add(found.translations.setdefault(language, []), changed.translations[language], title)
        for language in changed.seen:
            _add(found.seen.setdefault(language, []), changed.seen[language], title)
    return found


def _add(told: list[Difference], more: list[Difference], title: str) -> None:
    told += [replace(each, place=places.joined(title, each.place)) for each in more if each not in told]


def _edition(files: Mapping[str, bytes], ids: Sequence[str], exhibition: str) -> dict[str, bytes]:
    """Those of a document's files that an exhibition reads, by language."""
    editions: dict[tuple[str, str], dict[str, bytes]] = defaultdict(dict)
    for path, content in files.items():
        _, called, name = path.split("/")
        editions[called, name.removesuffix(".json").rpartition(".")[0]][_language(path)] = content
    wanted = ((called, each) for called in ids for each in (exhibition, ""))
    return next((editions[each] for each in wanted if each in editions), {})


def _released(scope: Scope) -> dict[Key, list[str]]:
    """The paths that the current release has for each document in scope."""
    found: dict[Key, list[str]] = defaultdict(list)
    if scope.earlier:
        for kind, id in in_scope(scope):
            for path in scope.ledger.entry(kind, id).get("files", ()):
                found[kind, id].append(path)
    elif scope.live:
        for path in sorted(scope.live.hashes):
            if document := document_at(path):
                found[document].append(path)
    return found


def document_at(path: str) -> Key | None:
    folder, *steps = path.split("/")
    return (_KINDS[folder], steps[0]) if folder in _KINDS and len(steps) == 2 else None


def _language(path: str) -> str:
    return path.rpartition("/")[2].split(".")[-2]


def _changed(contents: Contents, document: Document, old: dict[str, bytes], new: dict[str, bytes]) -> Changed:
    kind = type(document)
    before, after = (kind.model_validate_json(each[layout.SOURCE]) for each in (old, new))
    translations = {
        language: list(_translations(contents, document, language, old.get(language), new.get(language)))
        for language in sorted({*old, *new} - {layout.SOURCE})
        if old.get(language) != new.get(language)
    }
    seen = {code: _seen(before, after, old, new, code) for code in contents.languages(document)}
    title = _title(contents, document)
    return Changed(kind, document.id, title, "changed", compare(before, after), translations, seen)


def _title(contents: Contents, document: Document) -> str:
    if isinstance(document, Pack):
        return f"{contents.records[contents.players(document.id)[0]].title} (cards)"
    return str(getattr(document, "title", ""))


def _entries(document: Document, language: str, file: bytes | None) -> dict[str, dict[str, str]]:
    own: dict[str, dict[str, str]] = json.loads(file or b"{}")
    if not isinstance(document, Interface):
        return own
    given = {path: each._asdict() for path, each in bundled.translations(language).items()}
    return given | bundled.carried_over(own)


def _translations(
    contents: Contents, document: Document, language: str, before: bytes | None, after: bytes | None
) -> Iterator[Difference]:
    old, new = (_entries(document, language, each) for each in (before, after))
    standings = contents.translations(document).get(language, {})
    stale = {path: old[path] | {"status": "stale"} for path in old if standings.get(path) == ("", "stale")}
    for path in new | old:
        was, now = (each.get(path, {"text": "", "status": "missing"}) for each in (old, stale | new))
        if was["text"] != now["text"]:
            yield Difference(texts.place(document, language, path), was["text"], now["text"])
        elif was != now:
            yield status_difference(texts.place(document, language, path), was["status"], now["status"])


def _seen(
    before: Document, after: Document, old: dict[str, bytes], new: dict[str, bytes], language: str
) -> list[Difference]:
    was, now = (
        {
            path: entry["text"]
            for code in reversed(fallbacks(language, document.language))
            for path, entry in _entries(document, code, by_language.get(code)).items()
        }
        for document, by_language in ((before, old), (after, new))
    )
    if isinstance(after, Interface):
        paths = [path for path in now | was if was.get(path) != now.get(path)]
        return [Difference(path, was.get(path, ""), now.get(path, "")) for path in paths]
    return compare(walk.with_texts(before, was), walk.with_texts(after, now))
