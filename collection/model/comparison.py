"""What differs between two revisions, in a curator's words."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from difflib import SequenceMatcher
from typing import Any, Literal

from collection.model import places
from collection.model.audiences import wordings_of
from collection.model.declared import Declared, declared, traits
from collection.model.fields import Document, Mark, Model
from collection.model.record import Target
from collection.model.story import Recording, Story
from collection.model.translation import Translation

_LONGEST_MARKED = 2000  # words; matching takes time with the square of this
_NOT_SHOWN = ("id", "format", "wordings")
ORDER = "_order"  # in a part, where an id would be
BUT_BLOCKS = "_own"  # in a part, all of a story but its blocks

Mood = Literal["same", "removed", "added"]


@dataclass(frozen=True)
class Difference:
    place: str
    before: str  # empty for something added
    after: str  # empty for something removed
    is_picture: bool = False  # then both are stored names
    name: str = field(default="", compare=False)  # of the field, where its value is not just words
    values: tuple[Any, Any] = field(default=(None, None), compare=False)  # that field's, before and after
    part: str = field(default="", compare=False)  # what can be restored alone: "maker", or "images.ID"

    @property
    def verb(self) -> Literal["added", "removed", "changed"]:
        return "changed" if self.before and self.after else "added" if self.after else "removed"

    @property
    def marked(self) -> list[tuple[Mood, str]]:
        """Both texts as one, in runs of words that stayed, went or came."""
        old, new = (re.findall(r"\s+|\w+|.", text) for text in (self.before, self.after))
        runs: list[tuple[Mood, str]] = []
        if max(len(old), len(new)) > _LONGEST_MARKED:
            old, new = self.before.splitlines(keepends=True), self.after.splitlines(keepends=True)
        for verb, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
            runs.append(("same" if verb == "equal" else "removed", "".join(old[start:end])))
            if verb != "equal":
                runs.append(("added", "".join(new[new_start:new_end])))
        return [run for run in runs if run[1]]


def compare(before: Model | None, after: Model | None) -> list[Difference]:
    """None stands for a document that is not there."""
    document = after or before
    renamed = document.renamed if isinstance(document, Document) else {}
    return [*_fields("", before, after, renamed), *_wordings(before, after)]


def compare_translations(
    place_of: Callable[[str], str], before: Mapping[str, Translation], after: Mapping[str, Translation]
) -> list[Difference]:
    differences: list[Difference] = []
    for path in {**before, **after}:
        place = place_of(path)
        old, new = before.get(path), after.get(path)
        found = []
        if not (old and new) or old.text != new.text:
            found.append(Difference(place, old.text if old else "", new.text if new else ""))
        if old and new and old.status != new.status:
            found.append(status_difference(place, old.status, new.status))
        if old and new and old.source != new.source:
            found.append(Difference(places.joined(place, "Translated from"), old.source, new.source))
        differences += (replace(each, part=path) for each in found)
    return differences


def status_difference(place: str, before: str, after: str) -> Difference:
    return Difference(places.joined(place, "Status"), before, after, False, "status", (before, after))


def _fields(
    place: str, before: Model | None, after: Model | None, renamed: Mapping[str, Declared]
) -> Iterator[Difference]:
    models = {name: type(each) for each in (before, after) if each for name in type(each).model_fields}
    for name, model in models.items():
        old, new = getattr(before, name, None), getattr(after, name, None)
        if old == new or name in _NOT_SHOWN:
            continue
        if not (before and after) and model.model_fields[name].default == (old if before else new):
            continue  # the defaults of something that came or went are not news
        about = renamed.get(name) or declared(model, name)
        for each in _field(place, model, name, about, (old, new), renamed):
            # Only the outermost field names the part, along with the item that `_items` left there.
            item = each.part if isinstance(new or old, tuple) else ""
            yield replace(each, part=f"{name}.{item}".removesuffix("."))


def _field(
    place: str,
    model: type[Model],
    name: str,
    about: Declared,
    values: tuple[Any, Any],
    renamed: Mapping[str, Declared],
) -> Iterator[Difference]:
    (old, new), here = values, places.joined(place, about.label)
    sample = new or old
    if name == "recordings":
        yield from _recordings(place, old or (), new or ())
    elif name == "priority":  # its number means nothing to a curator
        if None not in values:
            moves = ("Further back", "Ahead, to be shown on the kiosks")
            yield Difference("Order of exhibitions", moves[new < old], moves[new > old])
    elif isinstance(sample, Model):
        yield from _fields(here, old, new, renamed)
    elif isinstance(sample, dict):
        yield from _entries(here, about, old or {}, new or {})
    elif isinstance(sample, tuple) and sample and isinstance(sample[0], Model) and name != "targets":
        yield from _items(place, about, old or (), new or (), renamed)
    elif _words(old) != _words(new):
        was, now = (text and about.choices.get(text, text) for text in (_words(old), _words(new)))
        is_picture = Mark.MEDIA in traits(model, name)
        yield Difference(here, was, now, is_picture, "" if about.choices else name, values)


def _wordings(before: Model | None, after: Model | None) -> Iterator[Difference]:
    """Each goes by the place of its usual text."""
    old, new = (
        {each.path: each.text for each in wordings_of(side)} if side else {} for side in (before, after)
    )
    for path in new | old:
        if old.get(path) != new.get(path) and (document := after if path in new else before):
            place, part = places.place(document, path), path.removesuffix(".text")
            yield Difference(place, old.get(path, ""), new.get(path, ""), part=part)


def _recordings(place: str, before: Iterable[Recording], after: Iterable[Recording]) -> Iterator[Difference]:
    old, new = ({each.language: each.file for each in side} for side in (before, after))
    for language in new | old:
        if old.get(language) != new.get(language):
            values = language * (language in old), language * (language in new)
            was, now = recording_words(*values)
            yield Difference(places.joined(place, "Recordings"), was, now, False, "recordings", values)


def recording_words(before: str, after: str) -> tuple[str, str]:
    """Each is the recording's language, or empty where there is none."""
    another = "Another" if before else "A"
    return before and f"A recording in {before}", after and f"{another} recording in {after}"


def _entries(place: str, about: Declared, old: dict[Any, Any], new: dict[Any, Any]) -> Iterator[Difference]:
    for key in old | new:
        if _words(old.get(key)) != _words(new.get(key)):
            name = (about.item or "{}").format(key)
            yield Difference(places.joined(place, name), _words(old.get(key)), _words(new.get(key)))


def _items(
    place: str,
    about: Declared,
    before: tuple[Model, ...],
    after: tuple[Model, ...],
    renamed: Mapping[str, Declared],
) -> Iterator[Difference]:
    old, new = ({getattr(item, "id", at): item for at, item in enumerate(items)} for items in (before, after))
    names = {
        key: places.item_name(about, item, at)
        for items in (old, new)
        for at, (key, item) in enumerate(items.items())
    }
    for key in new | old:
        here = places.joined(place, names[key])
        found = list(_fields(here, old.get(key), new.get(key), renamed))
        if not found and (key in old) != (key in new):
            found = [Difference(here, names[key] * (key in old), names[key] * (key in new))]
        for each in found:
            part = key if isinstance(key, str) else ""
            if key in old and isinstance(new.get(key), Story):
                part += f".{each.part if each.part.startswith('passages.') else BUT_BLOCKS}"
            yield replace(each, part=part)
    was, now = [key for key in old if key in new], [key for key in new if key in old]
    if was != now:
        yield Difference(
            places.joined(place, about.label, "Order"),
            "\n".join(places.item_name(about, old[key], at, by_text=True) for at, key in enumerate(was)),
            "\n".join(places.item_name(about, new[key], was.index(key), by_text=True) for key in now),
            part=ORDER,
        )


def _words(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, tuple):
        return "\n".join(value if value and isinstance(value[0], str) else map(_words, value))
    if isinstance(value, date):
        return f"{value.day} {value:%B %Y}"
    if isinstance(value, Target):
        return f"{value.kind} “{value.id}”" if value.id else "the whole record"
    return "" if value is None else str(value)
