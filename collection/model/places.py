"""Paths and fields, named as a curator would name them."""

from collection.model.fields import Model, Recording

_FIELDS = {
    "alt": "Alt text",
    "back": "Card back",
    "counter": "Counter picture",
    "deal": "Cards dealt",
    "earliest": "Earliest year",
    "extra": "Museum's own fields",
    "family": "Family of rules",
    "file": "Picture",
    "group": "Family",
    "groups": "Families",
    "holder": "Held by",
    "idle_seconds": "Idle time in seconds",
    "keepsake": "One thing to remember",
    "latest": "Latest year",
    "location": "Where to find it",
    "notes": "Content notes",
    "number": "Museum number",
    "pack": "Game",
    "provenance": "About this pack",
    "records": "Objects",
    "related": "Related objects",
    "stand_in": "Stand-in card",
    "stories": "Stories",
    "targets": "Applies to",
}
_ITEMS = {
    "cards": "Card",
    "description": "Description",
    "groups": "Family",
    "images": "Picture",
    "notes": "Content note",
    "other_titles": "Other title",
    "parts": "Part",
    "passages": "Passage",
    "recordings": "Recording",
    "related": "Related object",
    "rules": "Rule",
    "sources": "Source",
    "stories": "Story",
}
_LONGEST = 50
_SEPARATOR = " › "


def field_name(field: str) -> str:
    return _FIELDS.get(field) or field.replace("_", " ").capitalize()


def item_name(field: str, item: object, position: int, *, by_text: bool = False) -> str:
    """`Story “Who made it?”`, or `Passage 2` for an item with no name of its own."""
    kind = _ITEMS.get(field) or field_name(field)
    fields = ("title", "name", "heading", *(("text", "alt") if by_text else ()))
    name = next(filter(None, (getattr(item, each, "") for each in fields)), "")
    if isinstance(item, Model) and name:
        return f"{kind} “{name if len(name) <= _LONGEST else name[:_LONGEST].rstrip() + '…'}”"
    return f"{kind} {position + 1}"


def joined(*names: str) -> str:
    return _SEPARATOR.join(filter(None, names))


def place(document: Model, path: str) -> str:
    """`stories.maker.passages.printer.text` gives `Story “Who made it?” › Passage 1 › Text`."""
    names: list[str] = []
    value: object = document
    field = ""
    for step in path.split("."):
        if isinstance(value, tuple):
            steps = [getattr(item, "id", str(position)) for position, item in enumerate(value)]
            position = steps.index(step) if step in steps else None
            value = None if position is None else value[position]
            names[-1] = f"{names[-1]} “{step}”" if position is None else item_name(field, value, position)
        else:
            parent, field, value = value, step, getattr(value, step, None)
            names.append("File" if step == "file" and isinstance(parent, Recording) else field_name(step))
    return joined(*names)
