"""What becomes of a text's translations when it is reworded."""

from sqlalchemy import select
from sqlmodel import col

from collection.catalogue.change import Change
from collection.catalogue.drafts import Drafts
from collection.catalogue.tables import TranslationRow
from collection.model import walk
from collection.model.fields import Document
from collection.model.kinds import KINDS
from collection.model.translation import Translation, standings

ByLanguage = dict[str, dict[str, Translation]]  # and then by path


def current_translations(drafts: Drafts, document: Document) -> ByLanguage:
    """Those that visitors would read."""
    kind, sources = type(document), walk.texts(document)
    query = select(col(TranslationRow.language)).filter_by(kind=KINDS[kind], id=document.id).distinct()
    return {
        language: {
            path: Translation(text=text, source=sources[path], status=status)
            for path, (text, status) in standings(
                document, drafts.translations(kind, document.id, language).entries
            ).items()
            if status == "reviewed" or status == "model-translated"
        }
        for language in sorted({*drafts.connection.scalars(query)} - {document.language})
    }


def outdated_by(drafts: Drafts, before: Document, after: Document) -> ByLanguage:
    """The translations that this edit puts out of date, each as it would be if it were kept."""
    old, new = walk.texts(before), walk.texts(after)
    reworded = {path for path in old.keys() & new.keys() if old[path] != new[path]}
    if _by_position(old) != _by_position(new):  # so the same position may hold another item
        reworded -= _by_position(old)
    if not reworded:
        return {}
    standing = current_translations(drafts, after)
    return {
        language: lost
        for language, entries in current_translations(drafts, before).items()
        if language in standing
        and (
            lost := {
                path: entries[path].model_copy(update={"source": new[path]})
                for path in sorted(reworded & entries.keys() - standing[language].keys())
            }
        )
    }


def _by_position(texts: dict[str, str]) -> set[str]:
    return {path for path in texts if any(map(str.isdigit, path.split(".")))}


def keep(change: Change, document: Document, outdated: ByLanguage) -> None:
    """For a rewording that leaves the meaning the same. Each keeps its status."""
    kind = type(document)
    with change.translating_many():
        for language, entries in outdated.items():
            base = change.translations(kind, document.id, language).revision
            change.translate(kind, document.id, language, entries, base=base)
