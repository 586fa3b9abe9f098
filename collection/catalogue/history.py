"""What a revision changed."""

from collection.catalogue.drafts import Drafts
from collection.catalogue.texts import translation_differences
from collection.model.comparison import Difference, compare
from collection.model.fields import Document


def differences(
    drafts: Drafts, kind: type[Document], id: str, before: int, after: int, language: str | None = None
) -> list[Difference]:
    """Between two revisions of a document, or of its translation. Revision 0 is nothing at all."""
    if language:
        texts = [drafts.translations(kind, id, language, at).entries if at else {} for at in (before, after)]
        return translation_differences(drafts.draft(kind, id).document, language, *texts)
    old, new = (drafts.draft(kind, id, at) if at else None for at in (before, after))
    found = compare(old.document if old else None, new.document if new else None)
    if old and new and old.archived != new.archived:
        was, now = ("Archived" if each.archived else "In use" for each in (old, new))
        found.insert(0, Difference("Status", was, now))
    return found
