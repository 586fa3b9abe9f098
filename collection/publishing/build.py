"""The next release and its ledger, made from the last and from the documents in scope. Nothing is written."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from collection.content_notes import Covers
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.interface import Interface
from collection.model.language import fallbacks
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.rights import Rights
from collection.publishing import files, search_index
from collection.publishing.ledger import Ledger, made_at, name, users_of
from collection.publishing.pins import Key
from collection.publishing.scope import SUBTITLES, Scope, covered, setting
from collection.releases import index, layout, rights
from collection.releases.listing import Listing, empty_listing
from collection.releases.reader import Release

_SUMMARIES = ("unreviewed", "materials", "covered", "aliases", "marks")  # a ledger has each for an exhibition


class Build:
    """`own` has the files of each document in scope. The documents must have passed the checks."""

    def __init__(self, scope: Scope, own: Mapping[Key, Mapping[str, bytes]], warned: Iterable[Key]) -> None:
        self._scope, self._contents, self.earlier, self._old = (
            scope,
            scope.contents,
            scope.earlier,
            scope.ledger,
        )
        self.files: dict[str, bytes] = {}  # by path. Some may be as they were
        self.media: set[str] = set()  # stored names that may be new
        self._gone: set[str] = set()  # paths, unless they are also among the above
        self._entries: dict[str, Any] = {}  # changes to the ledger
        self._revise_documents(own)
        for exhibition in self._contents.exhibitions.values():
            self._sum_up(exhibition)
        self._drop_unused_summaries()
        self._gone.add(layout.LOANS)
        self.files.update(files.loans_file(self._contents))
        changes: dict[str, str | None] = dict.fromkeys(self._gone)
        changes |= {path: layout.digest(content) for path, content in self.files.items()}
        changes |= {layout.media_path(each): layout.hash_in(each) for each in self.media}
        before = self.earlier.hashes if self.earlier else None
        self.hashes: Listing[str] = (before if isinstance(before, Listing) else empty_listing()).updated(
            changes
        )
        self.contents = files.contents_hash(self.hashes, self._contents.exhibitions)
        self.ledger = Ledger(self._head(warned), self._old.entries.updated(self._entries))

    def _head(self, warned: Iterable[Key]) -> dict[str, Any]:
        drafts = self._contents.drafts
        change, looked_at = drafts.latest_change(), self._entries.keys()
        still_warned = {each for each in self._old.head.get("warned", ()) if each not in looked_at}
        return {
            "change": change,
            "made_at": made_at(drafts.connection, change),
            "settings": {id: setting(each) for id, each in self._contents.exhibitions.items()},
            "ended": self._contents.last_days.fingerprint,
            "behind": sorted(name(*each) for each in drafts.pins),  # these may have later revisions already
            "warned": sorted(still_warned | {name(*each) for each in warned}),
        }

    def _revise_documents(self, own: Mapping[Key, Mapping[str, bytes]]) -> None:
        scope = self._scope
        staying = {(type(each), each.id): each for each in scope.documents}
        users: dict[str, dict[str, bool]] = defaultdict(dict)  # by what is used: whether each still uses it
        restated: set[str] = set()
        for kind, id in {*staying, *in_scope(scope)}:
            before = self._old.entry(kind, id)
            now = self._entry(staying[kind, id], own[kind, id]) if (kind, id) in staying else {}
            self._entries[name(kind, id)] = now or None
            self._gone.update(before.get("files", ()))
            self.files |= own.get((kind, id), {})
            for used in {*before.get("uses", ())} ^ {*now.get("uses", ())}:
                users[used][name(kind, id)] = used in now.get("uses", ())
            if before.get("rights") != now.get("rights"):
                restated.update(before.get("rights", ()), now.get("rights", ()))
        for used, changed in users.items():
            everyone = dict.fromkeys(self._old.entries.get(users_of(used), ()), True) | changed
            left = self._entries[users_of(used)] = sorted(each for each in everyone if everyone[each]) or None
            if (file := used.removeprefix(layout.media_path(""))) != used:
                self.media.add(file) if left else self._gone.add(used)
                if self._old.entries.get(users_of(_rights_in(file))):  # they come and go with the file
                    restated.add(file)
        if restated:
            self._revise_rights(restated)

    def _entry(self, document: Document, own: Mapping[str, bytes]) -> dict[str, Any]:
        contents, kind = self._contents, type(document)
        stated = files.stated_rights(contents, document)
        uses = {*map(layout.media_path, contents.media(document)), *map(_rights_in, stated)}
        entry: dict[str, Any] = {
            "pin": list(contents.drafts.pin(kind, document.id)),
            "files": list(own),
            "rights": {at: each.model_dump(mode="json") for at, each in stated.items()},
        }
        if isinstance(document, Record):
            uses |= {name(Record, each.record) for each in document.related if each.record}
            uses |= {name(Pack, document.pack)} if document.pack else set()
            if any(any(contents.drafts.subtitles(each)) for each in contents.with_packs([document])):
                uses.add(SUBTITLES)
            unreviewed = contents.unreviewed_in(contents.with_packs([document]), contents.languages(document))
            entry |= {"pack": document.pack, "unreviewed": unreviewed}
        if isinstance(document, Pack):
            entry["languages"] = contents.languages(document)
        return {field: value for field, value in (entry | {"uses": sorted(uses)}).items() if value}

    def _latest(self, key: str) -> Any:
        return self._entries[key] if key in self._entries else self._old.entries.get(key)

    def _revise_rights(self, restated: set[str]) -> None:
        earlier = self.earlier
        before = (
            json.loads(earlier.read(layout.RIGHTS)) if earlier and layout.RIGHTS in earlier.hashes else {}
        )
        now = rights.strictest(
            (file, Rights.model_validate(said))
            for file in restated
            if self._latest(users_of(layout.media_path(file)))
            for user in self._latest(users_of(_rights_in(file))) or ()
            if (said := self._latest(user).get("rights", {}).get(file))
        )
        stated = {file: each for file, each in before.items() if file not in restated}
        stated |= {file: each.model_dump(mode="json") for file, each in now.items()}
        self._gone.add(layout.RIGHTS)
        if stated:
            self.files[layout.RIGHTS] = layout.encoded(dict(sorted(stated.items())))

    def _sum_up(self, exhibition: Exhibition) -> None:
        """So that a kiosk need not open every record. What the records in scope counted for is replaced."""
        scope, id = self._scope, exhibition.id
        is_afresh = id in scope.afresh
        now = scope.records_in(exhibition)
        before = [] if is_afresh else [each for each in scope.listed_before[id] if each in scope.record_ids]
        unreviewed = Counter[str]({} if is_afresh else self._old.entries[f"unreviewed/{id}"])
        unreviewed.subtract(
            code for each in before for code in self._old.entry(Record, each).get("unreviewed", ())
        )
        unreviewed.update(
            code for each in now for code in self._latest(name(Record, each.id)).get("unreviewed", ())
        )
        self._entries[f"unreviewed/{id}"] = {code: unreviewed[code] for code in sorted(exhibition.languages)}
        own = self._contents.unreviewed_in([exhibition], exhibition.languages)
        languages = [code for code in exhibition.languages if unreviewed[code] > 0 or code in own]
        self.files[layout.review_path(id)] = files.review_file(languages)
        self._entries[f"materials/{id}"] = [
            each.model_dump(mode="json") for each in scope.materials_in(exhibition)
        ]
        self._entries[f"covered/{id}"] = covered(self._contents.covers(exhibition))
        named = files.namer(self._contents, exhibition)
        aliases = {} if is_afresh else self._old.entries.get(f"aliases/{id}", {})
        self._entries[f"aliases/{id}"] = (
            aliases | {named(e.id): e.id for e in now if named(e.id) != e.id} or None
        )
        self.files[layout.covers_path(id)] = files.covers_file(self._contents, exhibition)
        if len(exhibition.records) <= index.MOST_UNINDEXED:
            self._entries[f"marks/{id}"] = None
        elif is_afresh:
            entries = files.index_entries(self._contents, exhibition, now)
            for code in exhibition.languages:
                self.files |= dict(search_index.whole_index(id, code, entries[code], named))
            self._keep_marks(exhibition, {"games": [], "tallies": {}}, {}, entries)
        elif now or scope.listed_before[id] != exhibition.records:
            self._revise_index(exhibition, before, now)

    def _revise_index(self, exhibition: Exhibition, before: list[str], now: list[Record]) -> None:
        assert self.earlier
        scope, id, named = self._scope, exhibition.id, files.namer(self._contents, exhibition)
        earlier, covers = self.earlier.showing(id), Covers(self._contents.listed_covers(exhibition))
        new = files.index_entries(self._contents, exhibition, now)
        old = {
            code: {each: index.entry(*_label(earlier, named(each), code), covers) for each in before}
            for code in exhibition.languages
        }
        revision = search_index.Revision(
            self.earlier, scope.listed_before[id], exhibition.records, scope.record_ids
        )
        marks = None
        if scope.listed_before[id] != exhibition.records or _marks(old) != _marks(new):
            marks = self._keep_marks(exhibition, self._old.entries[f"marks/{id}"], old, new)
        for code in exhibition.languages:
            head = revision.head(id, code)
            if marks:
                choices, games = index.choices(marks["tallies"][code]), marks["games"][: index.MOST_GAMES]
                head = index.Head(choices=choices, games=tuple(map(named, games)), parts=head.parts)
            self.files |= dict(revision.files(id, code, head, new[code]))

    def _keep_marks(
        self, exhibition: Exhibition, kept: Mapping[str, Any], old: files.Entries, new: files.Entries
    ) -> dict[str, Any]:
        """What the heads of its index are made from."""
        tallies = {}
        for code, entries in new.items():
            counts = Counter[str](kept["tallies"].get(code, {})) + index.tally(entries.values())
            tallies[code] = dict(sorted((counts - index.tally(old.get(code, {}).values())).items()))
        games = set(kept["games"]) - self._scope.record_ids
        games |= {id for id, each in new[exhibition.languages[0]].items() if index.PLAYABLE in each.marks}
        marks = {"games": [id for id in exhibition.records if id in games], "tallies": tallies}
        self._entries[f"marks/{exhibition.id}"] = marks
        return marks

    def _drop_unused_summaries(self) -> None:
        if not (earlier := self.earlier):
            return
        exhibitions, wanted = self._contents.exhibitions, set[str]()
        for id in self._scope.listed_before.keys() - exhibitions.keys():
            self._gone |= {layout.review_path(id), layout.covers_path(id)}
            self._entries |= {f"{each}/{id}": None for each in _SUMMARIES}
        for each in exhibitions.values():
            is_indexed = len(each.records) > index.MOST_UNINDEXED
            for path in (index.head_path(each.id, code) for code in each.languages if is_indexed):
                named = json.loads(self.files.get(path) or earlier.read(path))["parts"]
                wanted |= {path, *map(index.part_path, named)}
        assert isinstance(earlier.hashes, Listing)
        self._gone |= {path for path in earlier.hashes.group("index/") if path not in wanted}


def in_scope(scope: Scope) -> Iterator[Key]:
    """All that the last release may have had."""
    yield from ((Exhibition, id) for id in scope.listed_before)
    yield from ((Record, id) for id in sorted(scope.record_ids))
    yield from ((Pack, id) for id in sorted(scope.pack_ids))
    yield Interface, scope.contents.interface.id


def _rights_in(file: str) -> str:
    """In a ledger, its users are the documents that state any."""
    return f"rights/{file}"


def _label(release: Release, id: str, language: str) -> tuple[Record, dict[str, str]]:
    record = release.source(Record, id)
    return record, {
        path: each.text
        for code in reversed(fallbacks(language, record.language))
        for path, each in release.translations(Record, id, code).items()
    }


def _marks(entries: files.Entries) -> list[dict[str, tuple[bool, dict[str, str]]]]:
    return [{id: (bool(e.words), e.marks) for id, e in by_id.items()} for by_id in entries.values()]
