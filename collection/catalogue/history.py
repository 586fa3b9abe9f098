"""What a revision changed, and how to take back some of it."""

from collections.abc import Sequence
from typing import Any

from collection.catalogue.drafts import Drafts
from collection.catalogue.texts import translation_differences
from collection.model.audiences import Wording
from collection.model.comparison import BUT_BLOCKS, ORDER, Difference, compare
from collection.model.exhibition import Stricter
from collection.model.fields import Document

Data = dict[str, Any]  # a document as plain values
_ABSENT = object()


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


def with_part(latest: Data, earlier: Data, part: str) -> Data:
    """One `Difference.part` as it was earlier, and all else as it is."""
    if part == BUT_BLOCKS:
        return earlier | {"passages": latest["passages"]}
    name, _, id = part.partition(".")
    if not id:
        return {key: value for key, value in latest.items() if key != name} | (
            {name: earlier[name]} if name in earlier else {}
        )
    now, was = (_by_id(side.get(name, [])) for side in (latest, earlier))
    story, _, within = id.partition(".")
    if within and name == "stories" and story in now and story in was:
        return latest | {name: list((now | {story: with_part(now[story], was[story], within)}).values())}
    if id == ORDER:
        return latest | {
            name: [now[each] for each in woven([e for e in was if e in now], list(now), set(now))]
        }
    items = {each: item for each, item in now.items() if each != id} | ({id: was[id]} if id in was else {})
    return latest | {name: [items[each] for each in woven(list(now), list(was), set(items))]}


def without_save(before: Any, after: Any, latest: Any) -> Any:
    """`latest` with one save taken back. What was edited again since then stays as it is."""
    if before == after:
        return latest
    if after == latest:
        return before
    sides = before, after, latest
    if all(isinstance(each, dict) for each in sides):
        merged = {key: without_save(*(each.get(key, _ABSENT) for each in sides)) for key in latest | before}
        return {key: value for key, value in merged.items() if value is not _ABSENT}
    if all(isinstance(each, list) for each in sides):
        was, then, now = map(_by_id, sides)
        is_ambiguous = any(
            len(by_id) < len(each) for by_id, each in zip((was, then, now), sides, strict=True)
        )
        if is_ambiguous or any(key == repr(then[key]) for key in then.keys() - was.keys() - now.keys()):
            return latest  # with no ids, an item that was edited again cannot be followed
        items = without_save(was, then, now)
        is_reordered_since = [each for each in then if each in now] != [each for each in now if each in then]
        first, second = (now, was) if is_reordered_since else (was, now)
        return [items[each] for each in woven(list(first), list(second), set(items))]
    return latest


def ids_without_save(before: Sequence[str], after: Sequence[str], latest: Sequence[str]) -> Sequence[str]:
    """As `without_save`, for a list of thousands of ids."""
    if before == after or after == latest:
        return latest if before == after else before
    was, then, now = set(before), set(after), set(latest)
    is_reordered_since = [*filter(now.__contains__, after)] != [*filter(then.__contains__, latest)]
    first, second = (latest, before) if is_reordered_since else (before, latest)
    wanted = (now - (then - was)) | (was - then)
    return (
        list(filter(wanted.__contains__, first))
        if wanted.issubset(first)
        else woven(list(first), list(second), wanted)
    )


def _by_id(items: list[Any]) -> Data:
    """An item with no id goes by its content."""
    return {_id(each) if isinstance(each, dict) else repr(each): each for each in items}


def _id(item: Data) -> str:
    for model in (Wording, Stricter):  # whose ids are made of their fields
        if item.keys() == model.model_fields.keys():
            return model.model_construct(**item).id
    return str(item.get("id", item))


def woven(first: list[str], second: list[str], wanted: set[str]) -> list[str]:
    """In the order of `first`. One that only `second` has comes after its neighbour there."""
    placed = set(first)
    following: dict[str | None, list[str]] = {}
    neighbour = None
    for each in second:
        if each in placed:
            neighbour = each
        else:
            following.setdefault(neighbour, []).append(each)
    order = [*following.get(None, ()), *(e for each in first for e in (each, *following.get(each, ())))]
    return [each for each in order if each in wanted]
