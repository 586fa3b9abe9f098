"""The kiosk's own words, as something that curators can translate."""

from typing import ClassVar

from collection.model.fields import Document


class Interface(Document):
    """Holds translations and their history. Its texts come with the program: see `collection.interface`."""

    title: ClassVar[str] = "The kiosk’s own words"


INTERFACE_ID, SOURCE = "kiosk", "en"


def interface() -> Interface:
    """There is only one."""
    return Interface(id=INTERFACE_ID, language=SOURCE)
