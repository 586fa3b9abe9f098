"""Rewrite the releases that were published in a data folder, in place, without what is erased."""

import shutil
from collections.abc import Collection
from pathlib import Path
from typing import Any

from collection import disk
from collection.errors import CollectionError
from collection.publishing import files, ledger, release_store
from collection.publishing.cutting import Cut, Links, Scan
from collection.releases import holdings, layout
from collection.releases.reader import Release
from collection.releases.withdrawn import Withdrawn


def erase_from_releases(data: Path, erased: Withdrawn, titles: Collection[str], links: Links) -> None:
    """One that is damaged goes whole, since nobody can tell what it holds. Hold the lock."""
    current, scans, cuts = release_store.current_number(data), dict[str, Scan](), dict[Release, Cut]()
    links = {*links, *((layout.opaque(record), related) for record, related in links)}
    for folder in (each for each in holdings.folders(data) if not holdings.receipt(each)):
        try:
            (release := release_store.opened(folder)).verify(quickly=True)
            cuts[release] = Cut(release, erased, links, scans)
        except CollectionError:
            holdings.discard(folder)
    # A manifest names what its release removed, so the title may be in one that lacks the record.
    told = {title[:100] for title in {*titles}.union(*(each.titles for each in cuts.values()))}
    for release, cut in cuts.items():
        changed = _in_store(data, release, cut, erased) if release.store else _in_its_folder(release, cut)
        manifest = {**release.manifest, **changed, "erased": sorted(erased.ids)}
        for each in manifest.get("changes", {}).values():
            each["titles"] = ["an erased record" if title in told else title for title in each["titles"]]
        disk.write(release.folder / layout.MANIFEST, layout.encoded(manifest))
        if release.folder.name == str(current):
            release_store.point_at(data, current)
    holdings.sweep(data)
    ledger.prune_ledgers(data)
    for parent in (layout.releases_folder(data), data / ledger.FOLDER):  # left by a kill
        for left in (*parent.glob(".partial*"), *parent.glob("*/.partial*"), *parent.glob(".discarded")):
            shutil.rmtree(left) if left.is_dir() else left.unlink()


def _in_store(data: Path, release: Release, cut: Cut, erased: Withdrawn) -> dict[str, Any]:
    hashes = release_store.stored_with(data, release, cut.changes)
    ledger.carry_over(data, release, contents := files.contents_hash(hashes, release.exhibitions), erased)
    return {"contents": contents, "count": len(hashes), "lists": hashes.parts}


def _in_its_folder(release: Release, cut: Cut) -> dict[str, Any]:
    """Format 1, whose folders are named after records."""
    hashes = dict(release.hashes)
    for path, content in cut.changes.items():
        file = release.file(path)
        if content:
            disk.write(file, content)
            hashes[path] = layout.digest(content)
        elif hashes.pop(path, None):
            file.unlink()
            if not any(file.parent.iterdir()):
                file.parent.rmdir()
    return {"files": hashes}
