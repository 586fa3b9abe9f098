"""Save a document from its file. What was edited since its last file stays, where the file is unchanged."""

from collection.catalogue.change import Change
from collection.catalogue.history import without_save
from collection.catalogue.validation import validated
from collection.model.comparison import compare
from collection.model.kinds import D, label
from collection.model.pack import Pack
from collection.model.problems import shortened

# The reasons of the changes that save files, by which their revisions are found again.
LOADED = "Loaded from a folder"
PACK_ADDED = "Added from a pack's files"


def save_from_file(change: Change, given: D, warnings: list[str], *, replace: bool) -> D:
    """Gives the draft. The file's own version is saved first, to compare the next file with."""
    latest = change.find(type(given), given.id)
    merged = _with_edits(change, given, latest.document, warnings) if latest and not replace else given
    if not (latest and merged != given and merged == latest.document):
        revision = change.save(given, base=latest.revision if latest else 0)
        if merged != given:
            change.save(merged, base=revision, is_restored=True)
    return merged


def _with_edits(change: Change, given: D, held: D, warnings: list[str]) -> D:
    kind, earlier = type(given), _last_file(change, given)
    if held in (given, earlier):
        return given
    merged, overruled = given, compare(held, given)
    if earlier:
        hers, before, theirs = (each.model_dump(mode="json") for each in (held, earlier, given))
        merged = validated(kind, without_save(hers, before, theirs), given)
        overruled = compare(validated(kind, without_save(theirs, before, hers), given), merged)
    for differences, said in (
        (compare(given, merged), "kept edits that are not in the file, which --replace would drop"),
        (overruled, "the file replaced edits, which the history keeps"),
    ):
        if places := list(dict.fromkeys(each.place.split(" › ")[0] for each in differences)):
            warnings.append(f"{label(given)}: {said}: {shortened(places)}")
    return merged


def _last_file(change: Change, document: D) -> D | None:
    kind, id = type(document), document.id
    reasons = (LOADED, PACK_ADDED) if isinstance(document, Pack) else (LOADED,)
    numbers = [each.number for each in change.history(kind, id) if each.reason in reasons]
    drafts = [change.draft(kind, id, number) for number in numbers[:2]]
    return next((each.document for each in reversed(drafts) if each.change == drafts[0].change), None)
