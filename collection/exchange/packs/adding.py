"""Put a pack in the drafts with all that it needs to be played: a record, and a place in an exhibition."""

from contextlib import ExitStack
from dataclasses import dataclass, field

from collection.catalogue import settings
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.change import Change
from collection.catalogue.drafts import by_priority
from collection.catalogue.loading import Loaded, save_translations
from collection.catalogue.reloading import PACK_ADDED, save_from_file
from collection.catalogue.validation import validated
from collection.errors import CollectionError
from collection.exchange.packs.folder import PackFolder, with_notes
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.folding import folded
from collection.model.kinds import D, label
from collection.model.pack import Pack
from collection.model.record import Record

_TITLE = "pack-title:"  # and its id, names the setting that holds the title in its files


@dataclass
class Added:
    done: list[str] = field(default_factory=list)  # a sentence for each change
    warnings: list[str] = field(default_factory=list)


def add_pack(
    catalogue: Catalogue,
    folder: PackFolder,
    *,
    author: str,
    record: str | None = None,
    title: str | None = None,
    exhibition: str | None = None,
    replace: bool = False,
) -> Added:
    """Whole or not at all. Adding the same pack again updates it; another with its id must `replace` it."""
    added = Added(warnings=list(folder.warnings))
    with ExitStack() as stack:
        staging = stack.enter_context(catalogue.media.staging())
        staging.prepare_all(folder.pictures)
        pack = staging.with_stored_names(folder.pack)
        change = stack.enter_context(catalogue.changing(author, PACK_ADDED))
        is_new = change.find(Pack, pack.id) is None
        owner = _live(change, Record, record) if record else _usual_record(change, folder, title)
        if not (is_new or replace or (record and owner.pack == pack.id)):
            _refuse_another(change, folder, title)
        if given := folder.title or title:
            settings.remember(change.connection, _TITLE + pack.id, given)
        if title and title.strip() != owner.title:
            added.warnings.append(f'The {label(owner)} already exists, and keeps its title "{owner.title}".')
        attached = owner.pack != pack.id
        if owner.pack not in (None, pack.id):
            added.warnings.append(f'The {label(owner)} no longer plays the pack "{owner.pack}".')
        noted = staging.with_stored_names(Record(id=owner.id, title=owner.title, notes=folder.notes))
        owner = with_notes(owner, noted.notes).model_copy(update={"pack": pack.id})
        held = None if is_new else _live(change, Pack, pack.id)
        if (pack := save_from_file(change, pack, added.warnings, replace=replace)) != held:
            added.done.append(f"{'Added' if is_new else 'Updated'} the {label(pack)}.")
        _save(change, owner, added)
        _show(change, owner, exhibition, added, wanted=is_new or attached or bool(record))
        _store_translations(change, folder, [pack, owner], added)
        # Last, so that a refusal stores none; before the commit, so that no draft lacks its picture.
        staging.keep()
    return added


def _refuse_another(change: Change, folder: PackFolder, title: str | None) -> None:
    """It is the same pack if it has a title that this one has had or, with no title, one of its cards."""
    held = change.draft(Pack, folder.pack.id).document
    playing = [each for each in change.documents(Record) if each.pack == held.id]
    titles = [settings.recall(change.connection, _TITLE + held.id) or ""] + [
        change.draft(Record, each.id, revision.number).document.title
        for each in playing
        for revision in change.history(Record, each.id)
    ]
    if (given := folder.title or title) and any(titles):
        is_same = folded(given).split() in (folded(each).split() for each in titles)
    else:
        ours, theirs = ({card.id for card in each.cards} for each in (held, folder.pack))
        is_same = bool(ours & theirs) or ours == theirs
    if not is_same:
        called = playing[0].title if playing else titles[0] or held.id
        raise CollectionError(
            f'The id "{held.id}" belongs to another pack, "{called}". Give this one another id at the top of '
            f"{folder.file.name}, or add --replace to put it in that one's place."
        )


def _usual_record(change: Change, folder: PackFolder, title: str | None) -> Record:
    """The record that plays the pack already, or else the one with the pack's id, made if need be."""
    pack = folder.pack
    if playing := next((each for each in change.documents(Record) if each.pack == pack.id), None):
        return playing
    if change.find(Record, pack.id):
        namesake = _live(change, Record, pack.id)
        if namesake.pack:
            raise CollectionError(
                f'The {label(namesake)} already plays the pack "{namesake.pack}". Give the new pack '
                f"another id, or use --record {namesake.id} to replace the old one."
            )
        return namesake
    if not (title := title or folder.title):
        raise CollectionError(
            f'The {label(pack)} needs a record for visitors to find it by. Put title = "..." at the top of '
            f"{folder.file.name}, or give --title, or name an existing record with --record."
        )
    fields = {"id": pack.id, "language": pack.language, "title": title}
    return validated(Record, fields, "The new record")


def _show(change: Change, record: Record, named: str | None, added: Added, *, wanted: bool) -> None:
    exhibitions = by_priority(change)
    if not (named or exhibitions):
        raise CollectionError("There is no exhibition to show the pack in. Load one with `collection load`.")
    exhibition = _live(change, Exhibition, named or exhibitions[0].id)
    if record.id in exhibition.records:
        return
    if named or wanted:
        _save(change, exhibition.model_copy(update={"records": (*exhibition.records, record.id)}), added)
    else:  # a curator who took it out would not expect a corrected card to bring it back
        added.warnings.append(
            f"The {label(record)} is not in the exhibition that kiosks show. "
            f"To put it there, add the pack again with --exhibition {exhibition.id}."
        )


def _store_translations(change: Change, folder: PackFolder, documents: list[Document], added: Added) -> None:
    loaded = Loaded(warnings=added.warnings)
    for document in documents:
        for language, by_source in folder.translations.items():
            if language != document.language:
                save_translations(change, document, language, by_source, loaded)
    if loaded.translated:
        added.done.append(f"Texts translated: {loaded.translated}.")


def _live(change: Change, kind: type[D], id: str) -> D:
    draft = change.draft(kind, id)
    if draft.archived:
        raise CollectionError(f"The {label(draft.document)} is archived. Restore it, or use another id.")
    return draft.document


def _save(change: Change, document: Document, added: Added) -> None:
    latest = change.find(type(document), document.id)
    if latest and _live(change, type(document), document.id) == document:
        return
    change.save(document, base=latest.revision if latest else 0)
    added.done.append(f"{'Updated' if latest else 'Added'} the {label(document)}.")
