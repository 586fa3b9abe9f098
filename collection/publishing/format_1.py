"""A release as a kiosk that reads only format 1 can take it, kept in `cache/format-1/`.

Such a kiosk refuses any field that it does not know, lets a note cover only what is ticked on the note's own
record, and knows nothing of rights. So what it would refuse or wrongly show is left out.
"""

import json
import re
import shutil
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any

from collection import disk
from collection.content_notes import GAP, Covers, Material
from collection.errors import CollectionError
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.interface import Interface
from collection.model.kinds import D, folder_name, label
from collection.model.language import fallbacks
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.search_index import whole_index
from collection.releases import holdings, index, layout
from collection.releases.reader import Release
from collection.releases.store import Store
from collection.releases.view import materials_from_records

_KEPT = 3  # releases
_FAMILIES = ("rummy", "counters", "happy-families", "snap")
_CARD = "id name picture copies attested story group joker kind amount opposite instruction"
_PASSAGE = "id heading text"
# All that such a kiosk knows: by the name of a document's folder or of a field, the fields inside.
_KNOWN = {
    "exhibitions": "id language title introduction credits records languages colours logo typeface "
    "idle_seconds priority",
    "records": "id language number title other_titles object_type maker place date holder location link "
    "summary keepsake description parts rules images stories related notes pack extra",
    "packs": "id language settings provenance colours back counter groups cards stories",
    "settings": "family deal smallest_set largest_set points counters owl_counters owl_cards turns",
    "colours": "accent ground",
    "date": "text earliest latest",
    **dict.fromkeys(("description", "parts", "rules", "passages"), _PASSAGE),
    "images": "id file alt credit",
    "stories": "id title picture passages sources recordings",
    "sources": "label link",
    "recordings": "language file",
    "related": "id record number title text",
    "notes": "id title text behaviour targets stand_in",
    "targets": "kind id",
    "groups": "id name colour",
    **dict.fromkeys(("cards", "stand_in"), _CARD),
}
_ABOVE_A_COVER = re.compile(r".+\.heading|stories\.[^.]+\.title")


def folder(data: Path) -> Path:
    """Laid out like a data folder."""
    return data / "cache" / "format-1"


def prepare(data: Path, release: Release) -> bytes:
    """Gives its pointer. It reads the whole release, unless that has been done."""
    cache, number = folder(data), int(release.folder.name)
    layout.releases_folder(cache).mkdir(parents=True, exist_ok=True)
    with disk.locked(cache):
        if not (made := prepared(data, number)) or made["made_from"] != release.manifest_hash:
            _write(cache, number, release)
        hash = layout.file_digest(manifest_file(data, number))
    return layout.encoded({"format": 1, "number": number, "manifest": hash})


def manifest_file(data: Path, number: int) -> Path:
    return layout.release_folder(folder(data), number) / layout.MANIFEST


def prepared(data: Path, number: int) -> Mapping[str, Any] | None:
    """Its manifest, with that file's own `hash`."""
    try:
        file = manifest_file(data, number)
        return _read(file, file.stat().st_mtime_ns)
    except (OSError, ValueError):
        return None


def file_at(data: Path, number: int, path: str) -> Path | None:
    if hash := (prepared(data, number) or {}).get("files", {}).get(path):
        stores = (Store(layout.releases_folder(each)) for each in (data, folder(data)))
        files = (each.path(layout.stored_name(path, hash)) for each in stores)
        return next((each for each in files if each.is_file()), None)
    return None


@lru_cache(maxsize=_KEPT)
def _read(file: Path, _: int) -> Mapping[str, Any]:
    content = file.read_bytes()
    return {**json.loads(content), "hash": layout.digest(content)}


def _write(cache: Path, number: int, release: Release) -> None:
    store, simpler, hashes = Store(layout.releases_folder(cache)), _Editions(release), {}
    for path, content in simpler.files():
        hashes[path] = layout.digest(content)
        if release.hashes.get(path) != hashes[path]:
            store.put(layout.stored_name(path, hashes[path]), content)
    if not simpler.exhibitions:
        raise CollectionError(f"Release {number} has nothing that a kiosk of an earlier version can show.")
    store.flush()
    hashes |= {path: release.hashes[path] for path in map(layout.media_path, sorted(simpler.media))}
    manifest = {name: release.manifest[name] for name in ("id", "number", "published", "author")}
    manifest |= {"format": 1, "made_from": release.manifest_hash, "exhibitions": simpler.exhibitions}
    disk.write(
        layout.release_folder(cache, number) / layout.MANIFEST, layout.encoded(manifest | {"files": hashes})
    )
    latest_first = sorted(holdings.folders(cache), key=lambda each: -each.stat().st_mtime_ns)
    for old in latest_first[_KEPT:]:
        shutil.rmtree(old)
    store.sweep({hash for each in holdings.held(cache) for hash in each.hashes.values()})


class _Editions:
    """Such a kiosk has one edition of a document, so an exhibition with its own gets copies with new ids."""

    def __init__(self, release: Release) -> None:
        self._release = release
        self.exhibitions: list[str] = []
        self.media: set[str] = set()

    def files(self) -> Iterator[tuple[str, bytes]]:
        release, served = self._release, set[str]()
        names = {path.rpartition("/")[2] for path in release.hashes}
        apart = [id for id in release.exhibitions if f"{id}.{layout.SOURCE}.json" in names]
        together = [id for id in release.exhibitions if id not in apart]
        for ids in filter(None, (together, *([id] for id in apart))):
            simpler = _Simplifier(release.showing(ids[0]), ids)
            yield from simpler.files() if ids is together else (_copy(*e, ids[0]) for e in simpler.files())
            served.update(simpler.exhibitions)
            self.media |= simpler.media
        self.exhibitions = [id for id in release.exhibitions if id in served]
        if not served and release.withdrawn:  # given nothing, it would keep showing what was withdrawn
            self.exhibitions = [release.shown]
            title, notice = release.title(release.shown), "This exhibition has closed."
            for each in (
                Record(id="closed", title=notice),
                Exhibition(id=release.shown, title=title, introduction=notice, records=("closed",)),
            ):
                fields = _known(folder_name(type(each)), each.model_dump(mode="json"))
                yield layout.document_path(type(each), each.id), layout.encoded(fields)


def _copy(path: str, content: bytes, exhibition: str) -> tuple[str, bytes]:
    def renamed(id: str | None) -> str | None:
        return id and f"{id[:60]}-{layout.opaque(f'{exhibition} {id}')}"

    (top, *steps), fields = path.split("/"), json.loads(content)
    is_source = steps[-1] == f"{layout.SOURCE}.json"
    if top in (folder_name(Record), folder_name(Pack)):
        path = f"{top}/{renamed(steps[0])}/{steps[1]}"
        if is_source:
            fields |= {name: renamed(fields[name]) for name in ("id", "pack") if name in fields}
            for each in fields.get("related", ()):
                each["record"] = renamed(each["record"])
    elif (
        isinstance(fields, dict) and (name := "games" if top == "index" else "records" * is_source) in fields
    ):
        fields[name] = list(map(renamed, fields[name]))
    return path, layout.encoded(fields)


class _Simplifier:
    def __init__(self, release: Release, ids: list[str]) -> None:
        self._release = release
        self.exhibitions: list[str] = []
        self.media: set[str] = set()
        # A document is the same in all these exhibitions, so whatever any of them covers is covered.
        materials = {each.cover: each for id in ids for each in _materials(release.showing(id))}
        self._covers = Covers(materials.values())
        self._ending = {
            name for name, each in release.rights().items() if each.until or "gallery" not in each.uses
        }
        self._listed = {id: release.source(Exhibition, id) for id in ids}
        self._languages = sorted({code for each in self._listed.values() for code in each.languages})
        self._translated: dict[str, dict[str, None]] = {}  # languages, by the document's folder
        for path in release.hashes:
            place, _, file = path.rpartition("/")
            self._translated.setdefault(place, {})[file.removesuffix(".json").rpartition(".")[2]] = None

    def files(self) -> Iterator[tuple[str, bytes]]:
        release = self._release
        ids = dict.fromkeys(id for each in self._listed.values() for id in each.records)
        kept = {id for id in ids if not (self._covers.over_record(id) or id in release.loans)}
        packs, entries = set[str](), dict[str, dict[str, index.Entry]]()
        for id in (id for id in ids if id in kept):
            record = release.source(Record, id)
            related = tuple(each for each in record.related if each.record is None or each.record in kept)
            pack = record.pack if record.pack and self._can_play(record, record.pack) else None
            packs |= {pack} if pack else set()
            record, texts = self._simpler(record.model_copy(update={"related": related, "pack": pack}))
            yield from self._written(record, texts)
            entries[id] = {
                code: index.entry(record, _chosen(texts, code), Covers([])) for code in self._languages
            }
        for id in sorted(packs):
            yield from self._written(*self._simpler(release.source(Pack, id)))
        for id, exhibition in self._listed.items():
            records = tuple(each for each in exhibition.records if each in kept)
            if records:
                self.exhibitions.append(id)
                yield from self._written(*self._simpler(exhibition.model_copy(update={"records": records})))
                if layout.review_path(id) in release.hashes:
                    yield layout.review_path(id), release.read(layout.review_path(id))
                for code in exhibition.languages if len(records) > index.MOST_UNINDEXED else ():
                    yield from whole_index(id, code, {each: entries[each][code] for each in records})
        yield from ((at, release.read(at)) for at in release.hashes if at.startswith(folder_name(Interface)))

    def _can_play(self, record: Record, id: str) -> bool:
        """Not if the rules are new, or if it is another record's note that covers or replaces a card."""
        pack = self._release.source(Pack, id)
        ticked = [(each, set(each.places.get(label(pack), ()))) for each in self._covers.down]
        own = [(each, places) for each, places in ticked if each.cover.record == record.id]
        covered = {path for _, places in own for path in places}
        replaced = {card for each, _ in own for card in each.replaced}
        return pack.settings.family in _FAMILIES and all(
            places <= covered and (each.pack != id or replaced.issuperset(each.replaced))
            for each, places in ticked
        )

    def _simpler(self, source: D) -> tuple[D, dict[str, dict[str, Any]]]:
        """With its translations, by language and then path."""
        kind, hidden = type(source), self._hidden_by_the_kiosk(source)

        def taken(shown: D) -> dict[str, str]:
            """By path, each text and file that must go, with any words of it that can stay."""
            if not (gone := self._covers.gone(shown, source)):
                return {}
            without = self._covers.without(shown, source, gone)
            whole, left = (walk.texts(each) | walk.media(each) for each in (shown, without))
            return {
                path: left[path] if GAP in left.get(path, "") else ""
                for path in whole
                if left.get(path) != whole[path] and not hidden(path)
            }

        gone = taken(source)
        ending = {path: "" for path, name in walk.media(source).items() if name in self._ending}
        document = walk.with_texts(source, {path: str(left) or GAP for path, left in gone.items()})
        document = walk.with_media(document, dict.fromkeys(gone, "") | ending)
        document = kind.model_validate(_tidied(_known(folder_name(kind), document.model_dump(mode="json"))))
        sources, before, texts = walk.texts(document), walk.texts(source), {}
        for code in self._translated[f"{folder_name(kind)}/{source.id}"]:
            if code != layout.SOURCE:
                also = taken(self._release.document(kind, source.id, code)) if self._covers.down else {}
                texts[code] = {
                    path: each._asdict()
                    for path, each in self._release.translations(kind, source.id, code).items()
                    if path in sources and sources[path] == before.get(path) and path not in also
                }
        return document, texts

    def _hidden_by_the_kiosk(self, document: Document) -> Callable[[str], bool]:
        """What it covers by itself can stay, for a visitor to uncover."""
        places = {
            path
            for each in self._covers.down
            if isinstance(document, Pack) or each.cover.record == document.id
            for path in each.places.get(label(document), ())
            if path and not each.withheld
        }
        behind = set[str]()
        if isinstance(document, Pack):
            opened = {card.story for card in document.cards if f"cards.{card.id}" not in places}
            stand_ins = {each.stand_in_story for each in self._covers.down}
            ticked = {card.story for card in document.cards if f"cards.{card.id}" in places}
            behind = {f"stories.{id}." for id in ticked - opened - stand_ins}
        inside = tuple(f"{path}." for path in places)
        return lambda at: (
            at.startswith(tuple(behind)) or (at.startswith(inside) and not _ABOVE_A_COVER.fullmatch(at))
        )

    def _written(self, document: Document, texts: Mapping[str, object]) -> Iterator[tuple[str, bytes]]:
        kind = type(document)
        self.media.update(walk.media(document).values())
        fields = _known(folder_name(kind), document.model_dump(mode="json"))
        yield layout.document_path(kind, document.id), layout.encoded(fields)
        for code, entries in texts.items():
            if entries:
                yield layout.document_path(kind, document.id, code), layout.encoded(entries)


def _materials(release: Release) -> list[Material]:
    listed = release.materials()
    return materials_from_records(release) if listed is None else listed


def _chosen(texts: Mapping[str, Mapping[str, Any]], language: str) -> dict[str, str]:
    codes = reversed(fallbacks(language, ""))
    return {path: each["text"] for code in codes for path, each in texts.get(code, {}).items()}


def _known(name: str, value: Any) -> Any:
    """Without new fields, or blocks of the new kinds."""
    if isinstance(value, list):
        return [_known(name, each) for each in value if name != "passages" or "kind" not in each]
    if isinstance(value, dict) and name in _KNOWN:
        return {field: _known(field, value[field]) for field in _KNOWN[name].split() if field in value}
    return value


def _tidied(fields: dict[str, Any]) -> dict[str, Any]:
    """Without what has been left empty."""
    if "images" in fields:
        fields["images"] = [each for each in fields["images"] if each["file"]]
    if "stories" in fields:
        fields["stories"] = [each for each in fields["stories"] if each["passages"]]
    for story in fields.get("stories", ()):
        story["recordings"] = [each for each in story["recordings"] if each["file"]]
    stories = {each["id"] for each in fields.get("stories", ())}
    for card in fields.get("cards", ()):
        card["story"] = card["story"] if card["story"] in stories else None
    for note in fields.get("notes", ()):
        if note["behaviour"] == "withhold":  # of which nothing is left to cover
            is_played = note["stand_in"] and note["targets"][0]["kind"] == "card"
            note["behaviour"] = "replace" if is_played else "advise"
    return fields
