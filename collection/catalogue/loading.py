"""Load a curator's folder into drafts, whole or not at all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.change import Change
from collection.catalogue.folder import Folder
from collection.catalogue.history import without_save
from collection.catalogue.validation import Invalid, validated
from collection.model import walk
from collection.model.comparison import compare
from collection.model.fields import Document
from collection.model.kinds import label
from collection.model.problems import shortened
from collection.model.translation import Translation

_LOADED = "Loaded from a folder"


@dataclass
class Loaded:
    new: int = 0
    changed: int = 0
    unchanged: int = 0
    translated: int = 0  # texts
    warnings: list[str] = field(default_factory=list)


def load_folder(catalogue: Catalogue, root: Path, *, author: str, replace: bool = False) -> Loaded:
    """Unless told to `replace` them, edits since the last load stay wherever the file has not changed."""
    folder = Folder(root)
    loaded = load_documents(catalogue, folder, lambda _: folder.documents, author, _LOADED, replace=replace)
    sources = {text for document in folder.documents.values() for text in walk.texts(document).values()}
    loaded.warnings += [
        f'translations/{language}.po: no document in the folder has the text "{shorten(source, 60)}"; '
        "make the msgid match it exactly"
        for language, by_source in folder.translations.items()
        for source in by_source
        if source not in sources
    ]
    return loaded


def load_documents(
    catalogue: Catalogue,
    folder: Folder,
    chosen: Callable[[Change], dict[Path, Document]],
    author: str,
    reason: str,
    *,
    replace: bool = True,
) -> Loaded:
    """`chosen` picks from the folder's documents, once nobody else can change the catalogue."""
    loaded = Loaded(warnings=folder.warnings)
    with catalogue.media.staging() as staging:
        staging.prepare_all(folder.pictures)
        with catalogue.changing(author, reason) as change, change.translating_many():
            for file, document in chosen(change).items():
                saved = _save(change, staging.with_stored_names(document), file, loaded, replace=replace)
                for language, by_source in folder.translations.items():
                    if language != saved.language:
                        save_translations(change, saved, language, by_source, loaded)
            # Last, so that a refused load stores none; before the commit, so that no draft lacks its picture.
            staging.keep()
    return loaded


def _save(change: Change, document: Document, file: Path, loaded: Loaded, *, replace: bool) -> Document:
    """The file's own version is saved before a merged one, so that the next load can tell what it changed."""
    latest = change.find(type(document), document.id)
    revision = base = latest.revision if latest else 0
    try:
        merged = (
            _with_edits(change, document, latest.document, loaded) if latest and not replace else document
        )
        if not (latest and merged != document and merged == latest.document):
            revision = change.save(document, base=base)
            if merged != document:
                revision = change.save(merged, base=revision, is_restored=True)
    except Invalid as error:
        raise Invalid([problem.read_from(file) for problem in error.problems]) from error
    if latest is None:
        loaded.new += 1
    elif revision == base:
        loaded.unchanged += 1
    else:
        loaded.changed += 1
    return merged


def _with_edits(change: Change, given: Document, held: Document, loaded: Loaded) -> Document:
    kind, earlier = type(given), _last_loaded(change, given)
    if held in (given, earlier):
        return given
    merged, overruled = given, compare(held, given)
    if earlier:
        hers, before, theirs = (each.model_dump(mode="json") for each in (held, earlier, given))
        merged = validated(kind, without_save(hers, before, theirs), given)
        overruled = compare(validated(kind, without_save(theirs, before, hers), given), merged)
    for differences, said in (
        (compare(given, merged), "kept what was edited since the last load, which --replace would drop"),
        (overruled, "the file replaced what was edited, which the history keeps"),
    ):
        if places := list(dict.fromkeys(each.place.split(" › ")[0] for each in differences)):
            loaded.warnings.append(f"{label(given)}: {said}: {shortened(places)}")
    return merged


def _last_loaded(change: Change, document: Document) -> Document | None:
    """As its file then had it."""
    kind, id = type(document), document.id
    loads = [each.number for each in change.history(kind, id) if each.reason == _LOADED]
    drafts = [change.draft(kind, id, number) for number in loads[:2]]
    return next((each.document for each in reversed(drafts) if each.change == drafts[0].change), None)


def save_translations(
    change: Change, document: Document, language: str, by_source: dict[str, Translation], loaded: Loaded
) -> None:
    stored = change.translations(type(document), document.id, language)
    entries = {}
    for path, source in walk.texts(document).items():
        new, old = by_source.get(source), stored.entries.get(path)
        if new is None or new == old:
            continue
        if old is None or old.source != source or old.status != "reviewed" or new.status == "reviewed":
            entries[path] = new
        elif old.text != new.text:
            loaded.warnings.append(f"{label(document)}: {path}: kept the reviewed {language} translation")
    if entries:
        change.translate(type(document), document.id, language, entries, base=stored.revision)
        loaded.translated += len(entries)
