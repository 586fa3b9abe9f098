"""What every family's settings and cards have."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, NamedTuple

from pydantic import Field

from collection.model.declared import Declared
from collection.model.fields import LINE, Id, IfUsed, Media, Model, RequiredText, Text
from collection.model.printing import LONGEST_ON_A_CARD, PictureIs
from collection.model.rights import Licensed

MOST_COPIES = 20


class OneOf(NamedTuple):
    """Marks an id as that of an item in one of the pack's lists."""

    items: str


class Columns(NamedTuple):
    """What a mapping's rows, keys and values are called."""

    row: str
    keys: str
    values: str


class Pasting(NamedTuple):
    """The card fields that are pasted from a spreadsheet, in the order of its columns."""

    needed: tuple[str, ...]  # together they tell one card from another
    optional: tuple[str, ...]
    named_after: str  # the field that names a card whose row gives no name


class Track(NamedTuple):
    """How a board's squares are edited."""

    settings: tuple[str, ...]  # those that are chosen beside the board
    numbers: Mapping[str, str]  # by deed, the field of an effect that holds its number
    # By deed, with {n} and a plural's {s}. "-deed" is for a number below 0, and "deed-0" for 0.
    sayings: Mapping[str, str]


class Editing(NamedTuple):
    """A family as a curator meets it. The studio's forms come from this and the declared fields."""

    title: str
    explanation: str
    card_fields: tuple[str, ...]  # those that the rules read; the first is shown in the list of cards
    pack_fields: tuple[str, ...]
    usual_copies: int  # of a card that has just been typed
    usual_settings: Mapping[str, object]  # for those that have no default
    names_repeat: bool  # whether different cards may have one name
    renamed: Mapping[str, Declared] = {}  # fields that these rules have their own words for
    pasting: Pasting | None = None
    track: Track | None = None

    @property
    def group_word(self) -> str:
        """What one of the pack's groups is called."""
        return self.renamed["group"].label if "group" in self.renamed else "Family"


class BaseSettings(Model):
    editing: ClassVar[Editing]
    since_format: ClassVar[int]
    card_range: ClassVar[range] = range(1, 201)  # how many different cards a pack may list

    @classmethod
    def usual_for(cls, copies: Sequence[int]) -> Mapping[str, object]:
        """The usual settings for a pack with these numbers of each card."""
        return cls.editing.usual_settings


class BaseCard(Model):
    id: Id
    name: Annotated[RequiredText, Declared("Name", longest=LONGEST_ON_A_CARD["name"])]
    subtitle: Annotated[
        Text,
        IfUsed,
        Declared(
            "Second line",
            "Printed under the name, such as “the Baker”.",
            longest=LONGEST_ON_A_CARD["subtitle"],
        ),
    ] = ""
    picture: Annotated[Media, Declared("Picture", "Without one, the card shows its name alone.")] = ""
    picture_is: PictureIs = ""
    credit: Annotated[
        Text, IfUsed, Declared("Picture credit", "Who made the picture, or owns it.", longest=LINE)
    ] = ""
    rights: Licensed = None
    copies: Annotated[int, Declared("Copies")] = Field(default=1, ge=1, le=MOST_COPIES)
    attested: Annotated[
        bool,
        Declared(
            "Attested", "The real pack is known to have this card. Otherwise it counts as a reconstruction."
        ),
    ] = False
    story: Annotated[
        Id | None, Declared("Story that it opens", "Write these under Card stories."), OneOf("stories")
    ] = None
