"""What else must go out, if a release of only some drafts is to uncover nothing.

A note reaches other records, so a mixture can show what both the release and the drafts would cover.
"""

from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.listing import with_a_game
from collection.catalogue.tables import ListingRow, RevisionRow
from collection.content_notes import Cover, Covers, Material
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.kinds import KINDS
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing.contents import Contents
from collection.publishing.pins import ABSENT, Key, in_batches
from collection.publishing.unpublished import Unpublished

_Hidden = dict[tuple[int, str, str], Cover]  # by strictness, language and path


class Need(NamedTuple):
    of: Key
    on: Key
    why: str


def needed_for_covers(found: Unpublished, mixed: Contents, going: set[Key]) -> Iterator[Need]:
    """What goes out is covered as the drafts cover it. What stays loses a cover only if the drafts do."""
    drafted, waiting = found.drafted, found.pins.keys() - going
    known = {key: pin for key, pin in found.pins.items() if pin != ABSENT or key[0] is Exhibition}
    released = Contents(found.drafts, pins=known)
    for version in (mixed, drafted, released):
        version.players = cache(partial(_players, found, version))
    noted = set(found.drafts.connection.scalars(select(col(ListingRow.id)).filter_by(has_notes=True)))
    noted |= _ever_noted(found)
    doubtful = _may_differ(found, [mixed, drafted, released], noted)
    for id, exhibition in mixed.exhibitions.items():
        here: Key = Exhibition, id
        for among in (doubtful, noted):  # usually the first few show that the rest need not be read
            now, wanted = _materials(mixed, id, among), _materials(drafted, id, among)
            before = _materials(released, id, among - found.new)
            lacking, lost = ([each for each in these if each not in now] for these in (wanted, before))
            if not (lacking or lost):
                break
        if not (lacking or lost):
            continue
        was_listed = set(found.before[id].records if id in found.before else ()) - found.new
        players = {each for kind, pack in going if kind is Pack for each in found.players(pack)}
        fresh = {each for each in exhibition.records if each not in was_listed}
        ids = [e for e in exhibition.records if lost or e in fresh or e in players or (Record, e) in going]
        mixed.drafts.load(Record, ids)
        records = [mixed.records[each] for each in ids if each in mixed.records]
        fresh_packs = {
            each.pack: each.id for each in records if each.id in fresh or (Record, each.id) in going
        }
        by_now, by_wanted, by_lacking, by_lost = map(_by_strictness, (now, wanted, lacking, lost))
        for document in (exhibition, *mixed.with_packs(records)):
            key: Key = type(document), document.id
            hidden = _hidden(mixed, document, by_now)
            # Through what it comes to be shown: itself, the record that plays it, or a new listing.
            bringers: list[Key] = [key]
            if isinstance(document, Pack) and document.id in fresh_packs:
                bringers.append((Record, fresh_packs[document.id]))
            bringers += [here] * (bringers[-1][0] is Record and bringers[-1][1] in fresh)
            if bringer := _first(bringers, going):
                for place, cover in _hidden(mixed, document, by_lacking).items():
                    if place not in hidden and (on := _first(_makers(drafted, cover, here), waiting)):
                        yield Need(bringer, on, "for a note that covers what it shows")
            bared = {at: by for at, by in _hidden(mixed, document, by_lost).items() if at not in hidden}
            for place, cover in bared.items():
                if not (cause := _first(_makers(released, cover, here), going)):
                    continue
                if other := _hidden(mixed, document, by_wanted).get(place):
                    on = _first(_makers(drafted, other, here), waiting)
                else:
                    on = _first(_removers(drafted, id, document, place, by_lost, records), waiting)
                if on:
                    yield Need(cause, on, "so that nothing is uncovered")


def _players(found: Unpublished, contents: Contents, pack: str) -> list[str]:
    """Without reading every record. One that is unpublished may have this pack only in its draft."""
    edited = with_a_game(found.drafts, [id for kind, id in found.pins if kind is Record])
    ids = sorted({*found.players(pack), *edited})
    return [id for id in ids if id in contents.records and contents.records[id].pack == pack]


def _ever_noted(found: Unpublished) -> set[str]:
    """Of the unpublished records, which may be thousands. None is read."""
    query = select(col(RevisionRow.id)).filter_by(kind=KINDS[Record])
    query = query.where(col(RevisionRow.content).not_like('%"notes":[]%'))
    batches = (ids for kind, ids in in_batches(found.pins) if kind is Record)
    return {
        id
        for ids in batches
        for id in found.drafts.connection.scalars(query.where(col(RevisionRow.id).in_(ids)))
    }


def _may_differ(found: Unpublished, versions: list[Contents], noted: set[str]) -> set[str]:
    """The records whose notes might not cover the same in each version."""
    if len({each.last_days.fingerprint for each in versions}) > 1:
        return noted
    ids = {id for kind, id in found.pins if kind is Record}
    ids.update(each for kind, id in found.pins if kind is Pack for each in found.players(id))
    for id in (id for kind, id in found.pins if kind is Exhibition):
        shown = [each.exhibitions[id] for each in versions if id in each.exhibitions]
        if len(shown) < len(versions) or len({(each.languages, each.stricter) for each in shown}) > 1:
            return noted
        ids.update(*(set(each.records).symmetric_difference(shown[0].records) for each in shown))
    return noted & ids


def _materials(contents: Contents, id: str, noted: set[str]) -> list[Material]:
    if not (exhibition := contents.exhibitions.get(id)):
        return []
    contents.drafts.load(Record, ids := sorted(noted.intersection(exhibition.records)))
    records = filter(None, map(contents.records.get, ids))
    return [each for record in records for each in contents.materials(exhibition, record)]


def _by_strictness(materials: list[Material]) -> list[Covers]:
    """All that is covered, then what cannot be lifted in play, then what is withheld."""
    kept_from_play = (each for each in materials if each.replaced or each.withheld)
    return [Covers(materials), Covers(kept_from_play), Covers(each for each in materials if each.withheld)]


def _hidden(contents: Contents, document: Document, levels: list[Covers]) -> _Hidden:
    hidden: _Hidden = {}
    for level, covers in enumerate(each for each in levels if each.down):
        for language, texts in {"": {}, **contents.wordings(document)}.items():
            gone = covers.gone(walk.with_texts(document, texts), document) if texts or not language else {}
            hidden |= {(level, language, path): cover for path, cover in gone.items()}
        for language, path, words in contents.drafts.subtitles(document):
            if over := covers.over_text(words):
                hidden[level, language, path] = over[0]
    return hidden


def _makers(contents: Contents, cover: Cover, exhibition: Key) -> list[Key]:
    """The documents that decide what a note covers."""
    pack = contents.records[cover.record].pack
    return [(Record, cover.record), (Pack, pack or ""), exhibition]


def _removers(
    drafted: Contents,
    id: str,
    document: Document,
    place: tuple[int, str, str],
    lost: list[Covers],
    records: list[Record],
) -> Iterator[Key]:
    """The drafts that take away what has lost its cover. None do, if it was uncovered on purpose."""
    kind, exhibition = type(document), drafted.exhibitions.get(id)
    showing = [each.id for each in records if each.pack == document.id] if kind is Pack else [document.id]
    if kind is not Exhibition or not exhibition:
        staying = [each for each in showing if exhibition and drafted.lists(exhibition, each)]
        if kind is Pack:
            staying = [
                each for each in staying if getattr(drafted.records.get(each), "pack", "") == document.id
            ]
        if not staying:
            yield from ((Record, each) for each in showing)
            yield Exhibition, id
    if place not in _hidden(drafted, drafted.as_drafted(document), lost):
        yield kind, document.id


def _first(keys: Iterable[Key], among: set[Key]) -> Key | None:
    return next((each for each in keys if each in among), None)
