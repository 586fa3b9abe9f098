"""A release's files with what has been withdrawn cut out, and nothing else changed. No draft is read."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from collection.content_notes import ORPHANED, Cover, Covers, Material, fingerprint
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.kinds import D, folder_name, label
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.search_index import part_file
from collection.releases import index, layout, rights
from collection.releases.reader import Release
from collection.releases.view import materials_from_records
from collection.releases.withdrawn import Withdrawn

Links = Collection[tuple[str, str]]  # a record, and the id of one of its related objects

_KINDS: dict[str, type[Document]] = {folder_name(kind): kind for kind in (Exhibition, Record, Pack)}
STORED = re.compile(r"[0-9a-f]{64}\.[a-z0-9]+")
NAMED_RECORD = re.compile(r'"record": ?"([^"]+)"')
NAMED_PACK = re.compile(r'"pack": ?"([^"]+)"')


class Scan(NamedTuple):
    """What a document's file names, found far quicker than by parsing it."""

    files: list[str]
    records: list[str]
    packs: list[str]


def without(document: D, records: Collection[str], files: Collection[str]) -> D:
    refused = {path: name for path, name in walk.media(document).items() if name in files} if files else {}
    return rights.without_records(rights.without(document, refused), records)


def still_covering(material: Material, others: Iterable[tuple[Document, Iterable[str]]]) -> Material | None:
    """As much of it as reaches other documents, each given with its words in every language.

    The note that explained it has gone, so nobody may lift it.
    """
    by_phrase = Covers(
        Material(cover=material.cover._replace(note=each), places={}, phrases=(each,))
        for each in material.phrases
    )
    only_copies = Covers([Material(cover=material.cover, places={}, copies=material.copies)])
    places, files, phrases, copies = dict[str, tuple[str, ...]](), set[str](), set[str](), set[str]()
    for document, texts in others:
        if paths := material.places.get(label(document)):
            places[label(document)] = paths
        files.update(set(material.files).intersection(walk.media(document).values()))
        for text in texts:
            phrases.update(each.note for each in by_phrase.over_text(text))
            if material.copies and fingerprint(text) in material.copies:
                copies.update(material.copies)
        if material.copies and only_copies.gone(document, document):  # a whole story
            copies.update(material.copies)
    if not (places or files or phrases or copies):
        return None
    return Material(
        cover=material.cover,
        places=places,
        files=tuple(sorted(files)),
        phrases=tuple(sorted(phrases)),
        copies=tuple(sorted(copies)),
        withheld=True,
    )


def holds(release: Release, withdrawn: Withdrawn) -> bool:
    return bool(release.records_in(withdrawn)) or any(
        layout.media_path(name) in release.hashes for name in withdrawn.files
    )


class Cut:
    """`changes` has each path's new content, or None if it goes. `links` are unlinked mentions that go too.

    Cuts of several releases can share `scans`, by hash.
    """

    def __init__(
        self, release: Release, withdrawn: Withdrawn, links: Links = (), scans: dict[str, Scan] | None = None
    ) -> None:
        self._release, self._links, self._scans = release, links, {} if scans is None else scans
        self.records, self._files = release.records_in(withdrawn), withdrawn.files
        self.changes: dict[str, bytes | None] = {}
        self.titles: set[str] = set()  # of the records that go
        if not (links or holds(release, withdrawn)):
            return
        self._editions: dict[str, list[str]] = {}  # by the path of a source: the paths of its languages
        for path in release.hashes:
            if path.partition("/")[0] in _KINDS and path.count("/") == 2:
                folder, _, name = path.rpartition("/")
                source = f"{folder}/{'.'.join([*name.split('.')[:-2], layout.SOURCE])}.json"
                self._editions.setdefault(source, []).append(path)
        self._used: set[str] = set()  # files
        self._lost: set[str] = set()  # the words of what has gone from documents that stay
        self._cut_documents()
        self._cut_media()
        for id in release.exhibitions:
            self._cut_index(id, keep=self._cut_covers(id))
        self._drop_unused_parts()
        self._keep_keys(layout.LOANS, lambda id: id not in self.records)

    def _read(self, path: str) -> bytes:
        return self.changes.get(path) or self._release.read(path)

    def _put(self, path: str, value: object) -> None:
        content = None if value is None else layout.encoded(value)
        if (content and layout.digest(content)) != self._release.hashes.get(path):
            self.changes[path] = content

    def _keep_keys(self, path: str, keeps: Callable[[str], bool]) -> None:
        if path in self._release.hashes:
            entries = json.loads(self._read(path))
            if (left := {key: each for key, each in entries.items() if keeps(key)}) != entries:
                self._put(path, left or None)

    def _scan(self, source: str) -> Scan:
        if (hash := self._release.hashes[source]) not in self._scans:
            text = self._release.read(source).decode()
            self._scans[hash] = Scan(*(each.findall(text) for each in (STORED, NAMED_RECORD, NAMED_PACK)))
        return self._scans[hash]

    def _cut_documents(self) -> None:
        played, linking = set[str](), {id for id, _ in self._links}
        for source in sorted(self._editions, key=lambda path: path.startswith(folder_name(Pack))):
            (folder, id, _), scan = source.split("/"), self._scan(source)
            kind = _KINDS[folder]
            if kind is Record and id in self.records:
                self.titles.add(json.loads(self._read(source))["title"])
            if (kind is Record and id in self.records) or (kind is Pack and id not in played):
                self.changes |= dict.fromkeys(self._editions[source])
                continue
            played.update(scan.packs)
            is_whole = self._files.isdisjoint(scan.files) and self.records.isdisjoint(scan.records)
            if is_whole and kind is not Exhibition and id not in linking:
                self._used.update(scan.files)
            else:
                self._cut_document(source, kind.model_validate_json(self._read(source)))

    def _cut_document(self, source: str, before: Document) -> None:
        left = without(before, self.records, self._files)
        if isinstance(left, Record):
            related = tuple(each for each in left.related if (left.id, each.id) not in self._links)
            left = left.model_copy(update={"related": related})
        self._used.update(walk.media(left).values())
        words = set(self._words(source, before))
        if left != before:
            self._put(source, left.model_dump(mode="json", exclude={"sensitive_terms"}))
        for path in set(self._editions[source]) - {source}:  # which may translate a link that it never had
            self._keep_keys(path, walk.texts(left).__contains__)
        self._lost |= words.difference(self._words(source, left))

    def _words(self, source: str, document: Document) -> list[str]:
        translated = (e for e in self._editions[source] if e != source and self.changes.get(e, True))
        return walk.all_texts(document) + [
            each["text"] for path in translated for each in json.loads(self._read(path)).values()
        ]

    def _cut_media(self) -> None:
        start = layout.media_path("")
        media = (path for path in self._release.hashes if path.startswith(start))
        self.changes |= {path: None for path in media if path.removeprefix(start) not in self._used}
        self._keep_keys(layout.RIGHTS, self._used.__contains__)

    def _cut_covers(self, exhibition: str) -> bool:
        """Whether its index can be kept. One from before covers were listed has covered words in it."""
        shown = self._release.showing(exhibition)
        listed = shown.materials()
        materials = materials_from_records(shown) if listed is None else listed
        ownerless = self.records | {ORPHANED}
        if not any(e.cover.record in ownerless or self._lost.intersection(e.phrases) for e in materials):
            return True
        others, left = list(self._with_words(shown)), []
        for each in materials:
            still = still_covering(each, others)
            if each.cover.record not in ownerless:
                spent = self._lost.difference(still.phrases if still else ())
                left.append(
                    each.model_copy(update={"phrases": tuple(e for e in each.phrases if e not in spent)})
                )
            elif still:
                left.append(unnamed(still))
        self._put(layout.covers_path(exhibition), [each.model_dump(exclude_defaults=True) for each in left])
        return listed is not None

    def _with_words(self, shown: Release) -> Iterator[tuple[Document, list[str]]]:
        ids = shown.source(Exhibition, shown.shown).records
        sources = [shown.path_of(Record, id) for id in ids if id not in self.records]
        sources += {shown.path_of(Pack, id) for each in sources for id in self._scan(each).packs}
        for source in (shown.path_of(Exhibition, shown.shown), *sources):
            document = _KINDS[source.partition("/")[0]].model_validate_json(self._read(source))
            yield document, self._words(source, document)

    def _heads(self, exhibition: str) -> list[str]:
        languages = self._release.source(Exhibition, exhibition).languages
        paths = (index.head_path(exhibition, code) for code in languages)
        return [each for each in paths if each in self._release.hashes and self.changes.get(each, True)]

    def _cut_index(self, exhibition: str, *, keep: bool) -> None:
        listed = self._release.source(Exhibition, exhibition).records
        if self.records.isdisjoint(listed):
            return
        for path in self._heads(exhibition):
            if not keep or len(set(listed) - self.records) <= index.MOST_UNINDEXED:
                self.changes[path] = None
                continue
            head, ids, names, marks = json.loads(self._read(path)), iter(listed), [], set[str]()
            for name in head["parts"]:
                part = json.loads(self._release.read(index.part_path(name)))
                if rows := [row for row in part if next(ids) not in self.records]:
                    names.append(part_file(rows)[0])
                    self._put(index.part_path(names[-1]), rows)
                    marks.update(mark for row in rows for mark in row[1:])
            choices: Mapping[str, str] = {m: name for m, name in head["choices"].items() if m in marks}
            games = [id for id in head["games"] if id not in self.records]
            self._put(path, {"choices": choices, "games": games, "parts": names})

    def _drop_unused_parts(self) -> None:
        heads = [path for id in self._release.exhibitions for path in self._heads(id)]
        wanted = {index.part_path(name) for path in heads for name in json.loads(self._read(path))["parts"]}
        parts = (p for p in self._release.hashes if p.startswith("index/") and p.count("/") == 1)
        self.changes |= dict.fromkeys(path for path in parts if path not in wanted)


def unnamed(material: Material) -> Material:
    """With a cover that names neither the withdrawn record nor its note."""
    cover = Cover(ORPHANED, layout.opaque(" ".join(material.cover)))
    return material if material.cover.record == ORPHANED else material.model_copy(update={"cover": cover})
