"""Places in a document, named as a curator would name them."""

from itertools import groupby

from collection.model.audiences import audience_at, audience_name, usual_path
from collection.model.blocks import RichBlock
from collection.model.declared import Declared, declared
from collection.model.fields import Document, Model

_LONGEST = 50


def item_name(of: Declared, item: object, position: int, *, by_text: bool = False) -> str:
    """`Story “Who made it?”`, or `Passage 2` for an item with no name of its own."""
    kind = item.about.label if isinstance(item, RichBlock) else of.item or of.label
    fields = ("title", "name", "heading", *(("text", "alt") if by_text else ()))
    name = next(filter(None, (getattr(item, each, "") for each in fields)), "")
    if isinstance(item, Model) and name:
        return f"{kind} “{name if len(name) <= _LONGEST else name[:_LONGEST].rstrip() + '…'}”"
    return f"{kind} {getattr(item, 'number', position + 1)}"


def joined(*names: str) -> str:
    """A part that is called as its whole is, such as a date's words, is named once."""
    steps = (step for name in names for step in name.split(" › ") if step)
    return " › ".join(step for step, _ in groupby(steps))


def place(document: Model, path: str) -> str:
    """`stories.maker.passages.printer.text` gives `Story “Who made it?” › Passage 1 › Text`."""
    if audience := audience_at(path):
        return joined(f"For “{audience_name(audience)}”", place(document, usual_path(path)))
    names: list[str] = []
    value: object = document
    field, renamed = Declared(""), document.renamed if isinstance(document, Document) else {}
    for step in path.split("."):
        if isinstance(value, tuple):
            steps = [getattr(item, "id", str(position)) for position, item in enumerate(value)]
            position = steps.index(step) if step in steps else None
            value = None if position is None else value[position]
            names[-1] = f"{names[-1]} “{step}”" if position is None else item_name(field, value, position)
        else:
            field = renamed.get(step) or declared(type(value) if isinstance(value, Model) else Model, step)
            names.append(field.label)
            value = getattr(value, step, None)
    return joined(*names)
