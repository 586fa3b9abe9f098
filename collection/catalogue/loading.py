"""Load a curator's folder into drafts, whole or not at all."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from textwrap import shorten

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.change import Change
from collection.catalogue.folder import Folder
from collection.catalogue.reloading import LOADED, save_from_file
from collection.catalogue.validation import Invalid
from collection.model import walk
from collection.model.fields import Document
from collection.model.kinds import label
from collection.model.translation import Translation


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
    loaded = load_documents(catalogue, folder, lambda _: folder.documents, author, LOADED, replace=replace)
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
    latest = change.find(type(document), document.id)
    try:
        saved = save_from_file(change, document, loaded.warnings, replace=replace)
    except Invalid as error:
        raise Invalid([problem.read_from(file) for problem in error.problems]) from error
    if latest is None:
        loaded.new += 1
    elif change.draft(type(document), document.id).revision == latest.revision:
        loaded.unchanged += 1
    else:
        loaded.changed += 1
    return saved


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
