"""A document as cells: the smallest things that a curator or a file can change apart from each other."""

from collections.abc import Iterable
from typing import Any

from collection.model import walk
from collection.model.fields import Dating, Model
from collection.model.rights import USES, Rights

Key = tuple[str, ...]  # fields, items' ids and a mapping's keys, from the document down
Cells = dict[Key, Any]  # without the blank ones

_UNDATED = Dating()


def is_blank(value: object) -> bool:
    return value is None or value in ("", (), {}) or (isinstance(value, Dating) and value == _UNDATED)


def is_unsaid(key: Key, value: object) -> bool:
    """A picture that has no permitted uses may be shown nowhere, which is saying something."""
    return is_blank(value) and not (key[-1:] == ("uses",) and value == ())


def parts(key: Key, value: Any) -> dict[str, Any] | None:
    """None for a value that is one cell. A date's words and years go together."""
    if isinstance(value, Model):
        return None if isinstance(value, Dating) else vars(value)
    if isinstance(value, tuple):
        if key == ("other_titles",):
            return {title: title for title in value}
        if key[-1:] == ("targets",):  # a card and its story may share an id
            return None
        named = {getattr(each, "id", None) or getattr(each, "language", ""): each for each in value}
        return None if "" in named else named
    return value if isinstance(value, dict) else None


def cells(value: Any, key: Key = ()) -> Cells:
    found = parts(key, value)
    if found is None:
        return {} if is_blank(value) else {key: value}
    return {at: cell for name, part in found.items() for at, cell in cells(part, (*key, name)).items()}


def interleaved(order: Iterable[str], others: Iterable[str]) -> list[str]:
    """`order`, with each of the others that it lacks after the one that it follows among them."""
    result, position = list(order), 0
    for each in others:
        if each not in result:
            result.insert(position, each)
        position = result.index(each) + 1
    return result


def is_rearranged(before: Iterable[str], after: Iterable[str]) -> bool:
    old, new = list(before), list(after)
    return [each for each in old if each in new] != [each for each in new if each in old]


def in_words(value: object) -> str:
    if is_blank(value):
        return ""
    if isinstance(value, Dating):
        return f"{value.text} ({value.earliest or '?'} to {value.latest or '?'})".strip()
    if isinstance(value, Rights):
        said = (
            value.holder,
            ", ".join(USES[use] for use in value.uses),
            f"until {value.until}" if value.until else "",
        )
        return "; ".join(filter(None, said))
    if isinstance(value, Model):
        texts = "\n".join(walk.texts(value).values())
        return texts or ("A picture" if walk.media(value) else ", ".join(map(str, cells(value).values())))
    if isinstance(value, tuple | dict):
        return "\n\n".join(map(in_words, value.values() if isinstance(value, dict) else value))
    return ("Yes" if value else "No") if isinstance(value, bool) else str(value)
