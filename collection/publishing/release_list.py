"""What each release was: its own title, who published it and when, and what it changed."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

from collection.errors import CollectionError
from collection.model.interface import Interface
from collection.model.kinds import KINDS
from collection.model.pack import Pack
from collection.publishing.changes import document_at
from collection.releases import holdings, layout
from collection.releases.listing import Listing
from collection.releases.reader import Release

_NAMED = 3  # documents, for each of added, changed and removed


@dataclass(frozen=True)
class Summary:
    number: int
    published: datetime | None = None  # None when its manifest cannot be read
    author: str = ""
    exhibition: str = ""  # the id of the one that kiosks show
    restores: int | None = None  # the earlier release that this one put back
    cut_from: int | None = None  # the release that this one is, less what was withdrawn
    is_current: bool = False
    title: str = ""  # that the exhibition had then
    manifest_hash: str = ""
    changes: Mapping[str, Any] = field(default_factory=dict)  # see `what_changed`


def list_releases(data: Path, numbers: Sequence[int] | None = None) -> list[Summary]:
    """All of them, newest first, or those with these numbers."""
    current = holdings.current_or_none(data)
    folders = holdings.folders(data) if numbers is None else [layout.release_folder(data, n) for n in numbers]
    found = []
    for folder in folders:
        is_current = bool(current and current.folder == folder)
        try:
            found.append(Summary(**_described(folder, holdings.manifest_hash(folder)), is_current=is_current))
        except (CollectionError, ValueError, LookupError, TypeError):
            found.append(Summary(int(folder.name), is_current=is_current))
    return found


@lru_cache(maxsize=200)
def _described(folder: Path, manifest_hash: str) -> dict[str, Any]:
    release = Release(folder, manifest_hash)
    manifest = release.manifest
    return {
        "number": int(folder.name),
        "published": datetime.fromisoformat(manifest["published"]),
        "author": manifest.get("author", ""),
        "exhibition": release.shown,
        "restores": manifest.get("restores"),
        "cut_from": manifest.get("cut_from"),
        "title": release.title(release.shown),
        "manifest_hash": manifest_hash,
        "changes": manifest["changes"] if release.store else _changed_in_format_1(release),
    }


def _changed_in_format_1(release: Release) -> dict[str, Any]:
    folder = release.folder.with_name(str(int(release.folder.name) - 1))
    try:
        return what_changed(Release(folder, holdings.manifest_hash(folder)), release.hashes, release.read)
    except CollectionError:
        return {}


def what_changed(
    before: Release, hashes: Mapping[str, str], read: Callable[[str], bytes], exhibitions: Iterable[str] = ()
) -> dict[str, Any]:
    """Under "added", "changed" and "removed": the `count` of documents, and the first few `titles`."""
    paths = _beside(hashes, before.hashes) | _beside(before.hashes, hashes)
    sources = {each: layout.document_path(*each) for each in map(document_at, sorted(paths)) if each}
    counts, titles = Counter[str](), dict[str, list[str]]()
    covers = (layout.covers_path(id) for id in exhibitions)
    withholds = any(b'"withheld":true' in read(path) for path in covers if path in hashes)
    for (kind, _), source in sorted(sources.items(), key=lambda each: each[0][0] is Pack):
        verb = "added" if source not in before.hashes else "changed" if source in hashes else "removed"
        verb = "changed" if kind is Interface else verb
        counts[verb] += 1
        if counts[verb] <= _NAMED:
            document = json.loads(read(source) if source in hashes else before.read(source))
            title = "a game’s cards" if kind is Pack else document.get("title", Interface.title)
            if withholds and source not in hashes:  # its title may be the very thing
                title = f"an earlier {KINDS[kind]}"
            titles.setdefault(verb, []).append(title[:100])
    return {verb: {"count": counts[verb], "titles": titles[verb]} for verb in sorted(counts)}


def _beside(one: Mapping[str, str], other: Mapping[str, str]) -> set[str]:
    return set(one.beside(other)) if isinstance(one, Listing) else {p for p in one if one[p] != other.get(p)}
