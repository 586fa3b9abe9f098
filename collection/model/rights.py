"""Who owns a picture, film or recording, and where and for how long it may be shown."""

from typing import Annotated, Literal

from pydantic import AfterValidator, StringConstraints

from collection.model.declared import Declared
from collection.model.fields import Day, IfUsed, Model, Printable

Use = Literal["gallery", "web", "print"]
USES: dict[Use, str] = {"gallery": "Gallery", "web": "Web", "print": "Print"}


def _in_order(uses: tuple[Use, ...]) -> tuple[Use, ...]:
    return tuple(use for use in USES if use in uses)


class Rights(Model):
    """The default is the gallery alone, because a gallery licence rarely covers the others."""

    holder: Annotated[str, StringConstraints(max_length=300), Printable, Declared("Rights holder")] = ""
    uses: Annotated[
        tuple[Use, ...],
        AfterValidator(_in_order),
        Declared("Permitted uses", choices={str(use): name for use, name in USES.items()}),
    ] = ("gallery",)
    until: Annotated[
        Day | None, IfUsed, Declared("Last day", "Leave it empty if the licence does not end.")
    ] = None


# They apply to the files of the item that has them.
Licensed = Annotated[Rights | None, IfUsed, Declared("Rights")]
