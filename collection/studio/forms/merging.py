"""Merge a posted form with what is stored now, control by control, against the texts that it began with."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from collection.catalogue.history import woven
from collection.studio.forms.baseline import Baseline, Conflict, Difference
from collection.studio.forms.fields import Data, Picture, Placed, Radios, Typed
from collection.studio.forms.form import TICKS, Form
from collection.studio.forms.rows import Pairs, PlainRows, Rows
from collection.studio.web.posted import label_from

_ALIKE = 0.6  # of a row's characters
_MOST_COMPARED = 50  # rows that changed in one list


def merge(form: Form, theirs: Form, authors: Callable[[], list[str]]) -> bool:
    """Bring `theirs` into the form. Each control takes whichever side changed it, and yours if both did.

    Returns whether there is something to show her before saving, which is then in `form.conflict`.
    """
    old, earlier = dict(form.baseline.texts), form.conflict
    is_removed = form.baseline.stored and not theirs.stored
    their = theirs.texts() if theirs.stored else {} if is_removed else dict(old)
    stranded = list(_stranded(form))
    for place in theirs.places():
        if isinstance(place.field, Radios) and not their.get(place.name) and place.name in old:
            their[place.name] = old[place.name]  # nobody can untick one: a translation has gone out of date
        elif isinstance(place.field, PlainRows) and theirs.stored:
            _follow_rows(place, old, their, form.typed)
    for name in _unshown(form):
        form.typed |= {each: text for each, text in their.items() if _is_within(each, name)}
    your, yours = form.texts(), form.places()
    if not is_removed:
        form.typed |= _merged([*theirs.places(), *yours], old, their, your)
    shown = form.texts()
    places = {place.name: place for place in (*theirs.places(), *yours, *form.places())}
    found = [each for place in places.values() if (each := _difference(place, old, their, your, shown))]
    # What she edited stays, so saving unseen would undo a colleague's removal of its row.
    is_revived = theirs.stored and any(name in old and name not in their for name in shown)
    is_news = bool(stranded or is_removed or is_revived or shown != your or any(e.clash for e in found))
    conflict = earlier
    if is_news:
        listed = {each.name: each for each in (earlier.differences if earlier else ())}
        for each in (*found, *stranded):
            before = listed.get(each.name)
            if not before or their.get(each.name) != old.get(each.name):
                listed[each.name] = replace(each, clash=each.clash or bool(before and before.clash))
        names = dict.fromkeys([*authors(), *(earlier.authors if earlier else ())])
        conflict = Conflict(list(names), earlier.began if earlier else form.base, list(listed.values()))
    form.base, form.baseline = theirs.base, Baseline(their, theirs.stored, conflict)
    return is_news


def is_outgrown(form: Form) -> bool:
    """Whether its controls are no longer those that its page had, as when a game's rules have changed."""
    return any(_stranded(form)) or any(_unshown(form))


def revive(form: Form, data: Data, earlier: Data) -> None:
    """Give `data` back the items that a colleague removed and the form keeps, with what it does not show."""
    if "id" not in data and "id" in earlier:
        data |= earlier
    for place in form.places():
        if isinstance(place.field, Rows) and not isinstance(place.field, PlainRows):
            now, was = (_list_at(side, place.name) for side in (data, earlier))
            wanted = {*form.text(place.name).split()} - {each.get("id") for each in now}
            now += [each for each in was if each.get("id") in wanted]


def _list_at(data: object, name: str) -> list[Data]:
    for step in name.split("."):
        if isinstance(data, list):
            data = next((each for each in data if each.get("id") == step), None)
        else:
            data = data.get(step) if isinstance(data, dict) else None
    return data if isinstance(data, list) else []


def _is_within(name: str, whole: str) -> bool:
    return name == whole or name.startswith(f"{whole}.")


def _unshown(form: Form) -> list[str]:
    """Controls that the page did not have. Their silence must not be read as an emptied box."""
    old, names = form.baseline.texts, []
    for place in form.places():
        row = place.name.rpartition(".")[0]
        if place.name not in old and place.name not in form.typed:
            names += (
                [place.name] if not place.trail or any(each.startswith(f"{row}.") for each in old) else []
            )
    return names


def _stranded(form: Form) -> Iterator[Difference]:
    """What she typed into controls that the form no longer has."""
    old, places = form.baseline.texts, {place.name for place in form.places()}
    gone = {name for name in old if name not in places and name in form.typed}
    for name in form.typed if gone else ():
        text, row = form.text(name), name.rsplit(".", 2)[0]
        is_list = name in gone and any(each.startswith(f"{name}.") for each in form.typed)
        if (name in gone or row in gone) and text and text != old.get(name) and not is_list:
            yield Difference(name, label_from(name), "", text, None, None, clash=False)


def _follow_rows(place: Placed, old: Typed, their: Typed, typed: Typed) -> None:
    """Such a row's key comes from its content. Give one that they edited its new key on every side."""
    name = place.name
    was, theirs, yours = (side.get(name, "").split() for side in (old, their, typed))
    if not (arrived := [key for key in theirs if key not in was][:_MOST_COMPARED]):
        return

    def cells(side: Typed, key: str) -> Typed:
        inside = f"{name}.{key}."
        return {
            n.removeprefix(inside): t.strip() for n, t in side.items() if n.startswith(inside) and t.strip()
        }

    new = {key: cells(their, key) for key in arrived}
    pairs = []
    for key in [key for key in yours if key not in was]:  # both added the same, as after Back
        mine = cells(typed, key)
        pairs += [(3.0, key, other) for other in arrived if new[other] == mine]
    for key in [key for key in was if key not in theirs][:_MOST_COMPARED]:
        before = cells(old, key)
        for other, after in new.items():
            one, another = (" ".join(each.values())[:300] for each in (before, after))
            likeness = SequenceMatcher(None, one, another).ratio()
            in_place = was.index(key) == theirs.index(other) and not isinstance(place.field, Pairs)
            if likeness > _ALIKE or in_place or before.items() & after.items():
                pairs.append((likeness + in_place / 10, key, other))
    taken: set[str] = set()
    for _, key, other in sorted(pairs, reverse=True):
        if taken.isdisjoint((key, other)):
            taken |= {key, other}
            for side in (old, typed):
                _rekey(side, name, key, other)


def _rekey(side: Typed, name: str, key: str, new: str) -> None:
    side[name] = " ".join(new if each == key else each for each in side.get(name, "").split())
    for each in [each for each in side if each.startswith(f"{name}.{key}.")]:
        side[f"{name}.{new}.{each.removeprefix(f'{name}.{key}.')}"] = side.pop(each)


def _merged(places: list[Placed], old: Typed, their: Typed, your: Typed) -> Typed:
    typed = {name: text for name, text in their.items() if your.get(name, old.get(name)) == old.get(name)}
    typed |= {name: text for name, text in their.items() if name not in your}
    edited = _edited_rows(old, their) | _edited_rows(old, your)
    for field, name, _, _ in places:
        if name not in their or name not in your:
            continue  # it is inside a row that only one side has
        was, theirs, yours = (side.get(name, "").split() for side in (old, their, your))
        both = set(theirs) & set(yours)
        if isinstance(field, Rows):  # a row goes only if one side removed it and the other left it alone
            kept = {key for key in (*theirs, *yours) if key in both or f"{name}.{key}" in edited}
            is_reordered = [key for key in yours if key in was] != [key for key in was if key in yours]
            is_hers = is_reordered or [key for key in theirs if key in was] == [
                key for key in was if key in theirs
            ]
            typed[name] = " ".join(woven(yours, theirs, kept) if is_hers else woven(theirs, yours, kept))
        elif field.widget in TICKS:
            typed[name] = " ".join(sorted(both | {*theirs, *yours} - {*was}))
    return typed


def _edited_rows(old: Typed, side: Typed) -> set[str]:
    changed = (name for name, text in side.items() if text != old.get(name))
    return {name[:at] for name in changed for at, each in enumerate(name) if each == "."}


def _difference(place: Placed, old: Typed, their: Typed, your: Typed, shown: Typed) -> Difference | None:
    name, field = place.name, place.field
    was, theirs, yours = (side.get(name, "") for side in (old, their, your))
    if theirs == yours or field.widget == "hidden":
        return None
    clash = was not in (theirs, yours) and field.widget not in TICKS
    if isinstance(field, Rows):
        if sorted(theirs.split()) != sorted(yours.split()):
            return None  # the rows' own fields show what came and went
        keys = shown.get(name, "").split()
        called = {key: field.called(shown, f"{name}.{key}.", n) for n, key in enumerate(keys)}
        one, other = (", ".join(called.get(key, "") for key in side.split()) for side in (theirs, yours))
        return Difference(
            name, f"Order of {field.title.lower() or 'the list'}", one, other, theirs, yours, clash
        )
    one, other = (field.described(side[name]) if side.get(name) else "" for side in (their, your))
    if field.widget == "tick":
        one, other = (field.described(side[name]) if name in side else "" for side in (their, your))
    is_picture = isinstance(field, Picture)
    return Difference(name, place.label, one, other, their.get(name), your.get(name), clash, is_picture)
