"""Take a record or a file off the kiosks at once, for good, and publish nothing else."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select
from sqlmodel import col

from collection import disk
from collection.catalogue import withdrawals
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.drafts import Drafts
from collection.catalogue.numbers import number_key
from collection.catalogue.tables import DocumentRow, RevisionRow
from collection.catalogue.withdrawals import Entry
from collection.content_notes import Material, materials, under_rules_of
from collection.errors import CollectionError
from collection.fleet.kiosks import Kiosk, all_kiosks
from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.fields import Document, MediaKind
from collection.model.kinds import KINDS
from collection.model.pack import Pack
from collection.model.record import Record
from collection.publishing import cutting, release_store
from collection.publishing.contents import Contents
from collection.publishing.pins import ABSENT
from collection.publishing.unpublished import Released, Unpublished
from collection.releases import holdings, layout, signatures, withdrawn
from collection.releases.withdrawn import Withdrawn


class Attached(NamedTuple):
    name: str  # as it is stored
    kind: MediaKind
    document: Document  # the latest revision that has it
    path: str
    is_current: bool  # if not, only the history has it, and perhaps a release


def find_record(drafts: Drafts, typed: str) -> Record:
    """By its id, or else its museum number."""
    by_number = select(col(DocumentRow.id)).filter_by(number_key=number_key(typed))
    is_an_id = drafts.find(Record, typed) or not typed.isprintable()
    return drafts.draft(Record, typed if is_an_id else drafts.connection.scalar(by_number) or typed).document


def revisions(drafts: Drafts, record: str) -> Iterator[tuple[Document, bool]]:
    """Of a record and the packs that it has had, newest first, each with whether it is in today's draft."""

    def of(kind: type[Document], id: str) -> list[Document]:
        query = select(col(RevisionRow.content)).filter_by(kind=KINDS[kind], id=id)
        contents = drafts.connection.scalars(query.order_by(col(RevisionRow.revision).desc()))
        return [kind.model_validate_json(each) for each in contents]

    own = of(Record, record)
    yield from ((each, at == 0) for at, each in enumerate(own))
    packs = [getattr(each, "pack", None) for each in own]
    for id in dict.fromkeys(filter(None, packs)):
        yield from ((each, at == 0 and id == packs[0]) for at, each in enumerate(of(Pack, id)))


def files_of(drafts: Drafts, record: str) -> list[Attached]:
    """The pictures, films and recordings that it has, and then those that it has had."""
    found: dict[str, Attached] = {}
    for document, is_current in sorted(revisions(drafts, record), key=lambda each: not each[1]):
        for path, (name, kind, _) in walk.attachments(document).items():
            if kind is not MediaKind.SUBTITLES:
                found.setdefault(name, Attached(name, kind, document, path, is_current))
    return list(found.values())


def find_file(drafts: Drafts, record: str, typed: str) -> str:
    """By its stored name, its path, or the id of its picture, card or block."""
    files = files_of(drafts, record)
    found = [e for e in files if typed == e.name] or [
        e for e in files if e.is_current and typed in (e.path, *e.path.split(".")[-2:-1])
    ]
    if len(found) == 1:
        return found[0].name
    known = ", ".join(e.path if e.is_current else e.name for e in (found or files)[:60]) or "none"
    fault = "has more than one file" if found else "has no file"
    raise CollectionError(f'The record "{record}" {fault} called "{typed}". Choose from: {known}.')


def withdraw(catalogue: Catalogue, record: str, file: str = "", *, author: str) -> Entry:
    """`file` is a stored name. No draft changes. Doing it again makes no second entry."""
    with catalogue.reading() as drafts:
        alike = (e for e in drafts.withdrawals.entries if e.file == file and (file or e.record == record))
        if not (entry := next(alike, None)):
            number = drafts.draft(Record, record).document.number
            covers = {} if file else _covered_elsewhere(catalogue, drafts, record)
            entry = Entry(author=author, record=record, number=number, file=file, covers=covers)
            withdrawals.write(catalogue.folder, entry)
    carry_out(catalogue.folder, author)
    return entry


def carry_out(data: Path, author: str = "") -> None:
    """Make kiosks' list and the current release agree with the log. It may be done again, as after a kill."""
    if not (gone := announce(data)):
        return
    with suppress(CollectionError):  # no view of a damaged release shows it either, and a publish mends that
        if not ((live := holdings.current_or_none(data)) and cutting.holds(live, gone)):
            return
    with release_store.writing(data):
        live = holdings.current_or_none(data)
        if live and holdings.is_whole(live, quickly=True):
            release_store.make_current(data, int(live.folder.name), author=author)


def announce(data: Path) -> Withdrawn:
    """Kiosks can hear as soon as this returns. It never waits for a publish."""
    if not withdrawals.files(data):
        return withdrawn.NOTHING
    withdrawn.remember(data, withdrawals.read_log(data).withdrawn.withdrawals)
    with disk.locked(data / withdrawn.FOLDER):
        gone, file = withdrawals.read_log(data).withdrawn, layout.releases_folder(data) / withdrawn.OFFERED
        listed = gone.model_dump_json(exclude_defaults=True)
        signature = signatures.sign(data, withdrawn.PURPOSE, listed.encode())
        offer = withdrawn.Offer(listed=listed, key=signatures.studio_key(data), signature=signature)
        content = offer.model_dump_json().encode()
        if not (file.exists() and file.read_bytes() == content):
            disk.write(file, content)
    return gone


def adopt(data: Path, other: Path) -> None:
    """Take in the log of an unpacked backup. What this folder's own says of an entry is later."""
    here = set(withdrawals.read_log(data).withdrawn.ids)
    for entry in withdrawals.read_log(other).entries:
        if entry.id not in here:
            withdrawals.write(data, entry)
    withdrawn.remember(data, withdrawals.read_log(data).withdrawn.withdrawals)
    withdrawn.erased_mark(data).unlink(missing_ok=True)  # the backup may hold what has been erased


def not_yet_heard(drafts: Drafts) -> list[Kiosk]:
    enrolled = (each for each in all_kiosks(drafts.connection) if each.status != "revoked")
    return [each for each in enrolled if not each.has_heard(drafts.withdrawals)]


def _covered_elsewhere(catalogue: Catalogue, drafts: Drafts, id: str) -> dict[str, tuple[Material, ...]]:
    """What its notes cover in other documents, as they are drafted or as they were published."""
    if not any(getattr(each, "notes", ()) for each, _ in revisions(drafts, id)):
        return {}
    found: dict[str, dict[str, Material]] = {}
    for contents in drafted_and_published(catalogue.folder, drafts):
        record = contents.drafts.find(Record, id)
        for exhibition in contents.drafts.documents(Exhibition):
            if not (record and id in exhibition.records and exhibition.id in contents.exhibitions):
                continue
            pack = contents.drafts.find(Pack, record.document.pack or "")
            noted = under_rules_of(exhibition, record.document)
            own = materials(noted, pack.document if pack else None, contents.wordings)
            own += (
                each
                for each in contents.covers(contents.exhibitions[exhibition.id]).down
                if each.cover.record == id
            )
            others = list(with_words(contents, exhibition.id, besides=id)) if own else []
            for left in filter(None, (cutting.still_covering(each, others) for each in own)):
                found.setdefault(exhibition.id, {})[left.model_dump_json()] = cutting.unnamed(left)
    return {exhibition: tuple(each.values()) for exhibition, each in found.items()}


def covers_left(data: Path, drafts: Drafts, entry: Entry) -> dict[str, tuple[Material, ...]]:
    """Its covers, less the words and places that no document has any longer."""
    found: dict[str, dict[str, Material]] = {}
    for contents in drafted_and_published(data, drafts) if entry.covers else ():
        for exhibition, covers in entry.covers.items():
            if not (draft := contents.drafts.find(Exhibition, exhibition)):
                continue
            others = list(with_words(Contents(contents.drafts, [draft.document]), exhibition))
            for left in filter(None, (cutting.still_covering(each, others) for each in covers)):
                found.setdefault(exhibition, {})[left.model_dump_json()] = left
    return {exhibition: tuple(each.values()) for exhibition, each in found.items()}


def drafted_and_published(data: Path, drafts: Drafts) -> list[Contents]:
    found = [Contents(drafts)]
    with suppress(CollectionError):  # what the release was made from may be lost
        released = Released(data, holdings.current_or_none(data), drafts)
        pins = Unpublished(drafts, released).pins.items()
        if known := {key: pin for key, pin in pins if pin != ABSENT}:
            found.append(Contents(drafts, pins=known))
    return found


def with_words(
    contents: Contents, exhibition: str, besides: str = ""
) -> Iterator[tuple[Document, list[str]]]:
    """Its documents, each with all that it says in any language."""
    shown = contents.exhibitions[exhibition]
    records = [each for each in contents.records_in(shown) if each.id != besides]
    for document in (shown, *contents.with_packs(records)):
        translated = [text for each in contents.wordings(document).values() for text in each.values()]
        said = [words for _, _, words in contents.drafts.subtitles(document)]
        yield document, [*walk.all_texts(document), *translated, *said]
