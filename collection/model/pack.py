"""A pack: the cards and settings that, with a family of rules, make a game. A new family is entered here."""

from collections.abc import Mapping
from typing import Annotated, Literal, Self, TypeVar, get_args

from pydantic import (
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationInfo,
    field_validator,
    model_validator,
)

from collection.errors import CollectionError
from collection.model.audiences import Reworded, Wordings
from collection.model.blocks import kind_of
from collection.model.declared import Declared
from collection.model.families.base import BaseSettings
from collection.model.families.counters import CountersCard, CountersSettings
from collection.model.families.happy_families import Group, HappyFamiliesCard, HappyFamiliesSettings
from collection.model.families.lotto import LottoCard, LottoSettings
from collection.model.families.old_maid import OldMaidCard, OldMaidSettings
from collection.model.families.questions import QuestionsCard, QuestionsSettings
from collection.model.families.race import RaceSettings, Squares
from collection.model.families.rummy import RummyCard, RummySettings
from collection.model.families.snap import SnapSettings
from collection.model.fields import (
    LINE,
    PARAGRAPH,
    Colour,
    Colours,
    Id,
    IfUsed,
    Media,
    Model,
    Refusal,
    RequiredText,
    Text,
    UniqueIds,
)
from collection.model.printing import FRAMES, LETTERINGS, Frame, Lettering, PictureIs
from collection.model.problems import Code
from collection.model.rights import Rights
from collection.model.story import Stories

FORMAT = 2
S = TypeVar("S", bound=BaseSettings)

NO_CARDS = Code("no-cards", "must list at least one card", "These rules need at least one card.")
TOO_MANY_CARDS = Code(
    "too-many-cards",
    "lists {count} different cards, and these rules take at most {most}",
    "There are {count} different cards, and these rules take at most {most}.",
)

Settings = (
    SnapSettings
    | HappyFamiliesSettings
    | RummySettings
    | CountersSettings
    | OldMaidSettings
    | RaceSettings
    | LottoSettings
    | QuestionsSettings
)
FAMILIES: dict[str, type[BaseSettings]] = {
    each.model_fields["family"].default: each for each in get_args(Settings)
}


class Card(QuestionsCard, LottoCard, OldMaidCard, CountersCard, RummyCard, HappyFamiliesCard):
    """It has every family's fields, so that a pack can change its rules."""


def readable_format(number: object) -> object:
    if isinstance(number, int) and number > FORMAT:
        raise ValueError(
            f"this pack is in format {number}, made for a newer version of the kiosk, and this version "
            f"reads up to format {FORMAT}; update the kiosk software"
        )
    if isinstance(number, str):
        raise ValueError("must be a whole number, without quotes")
    return number


Line = Annotated[Text, StringConstraints(max_length=60)]


class Character(Model):
    """Plays one of the computer's seats. Whatever is left empty, the kiosk supplies."""

    id: Id
    name: Annotated[RequiredText, StringConstraints(max_length=30), Declared("Name")]
    picture: Annotated[Media, Declared("Portrait", "Best as a cut-out, from the waist up.")] = ""
    pleased_picture: Annotated[Media, Declared("Portrait, pleased")] = ""
    dismayed_picture: Annotated[Media, Declared("Portrait, dismayed")] = ""
    greeting: Annotated[Line, Declared("Says at the start")] = ""
    pleased: Annotated[Line, Declared("Says on doing well")] = ""
    dismayed: Annotated[Line, Declared("Says when the visitor does well")] = ""
    winning: Annotated[Line, Declared("Says on winning")] = ""
    losing: Annotated[Line, Declared("Says on losing")] = ""


class Pack(Reworded):
    format: Annotated[Literal[1, 2], BeforeValidator(readable_format)] = 1
    settings: Annotated[Settings, Field(discriminator="family"), Declared("Rules")]
    provenance: Annotated[
        Text,
        Declared(
            "About this pack",
            "Tell visitors what is photographed, redrawn or reconstructed.",
            lines=3,
            words=40,
            longest=PARAGRAPH,
        ),
    ] = ""
    colours: Colours = Colours()
    back: Annotated[Media, Declared("Card back")] = ""
    counter: Annotated[Media, Declared("Counter picture")] = ""
    groups: Annotated[
        tuple[Group, ...],
        UniqueIds,
        Declared("Families", "Leave a colour grey to let the kiosk choose.", item="Family"),
    ] = ()
    cards: Annotated[tuple[Card, ...], UniqueIds, Declared("Cards", item="Card")] = Field(
        default=(), validate_default=True
    )
    board: Annotated[
        Media, Declared("Picture of the board", "Without one, the kiosk draws a board."), IfUsed
    ] = ""
    squares: Annotated[Squares, Declared("Squares", item="Square"), IfUsed] = ()
    stories: Stories = ()
    backdrop: Annotated[
        Media,
        Declared("Backdrop", "For wide screens: scenery in its top three tenths, and a plain surface below."),
        IfUsed,
    ] = ""
    tall_backdrop: Annotated[
        Media, Declared("Tall backdrop", "For tall screens: scenery in its top quarter."), IfUsed
    ] = ""
    box: Annotated[
        Media,
        Declared(
            "Lid of the box",
            "A photograph shows as it is. On an SVG drawing, the kiosk letters the title near the top.",
        ),
        IfUsed,
    ] = ""
    characters: Annotated[
        tuple[Character, ...],
        UniqueIds,
        Declared("Characters", "They play the computer’s seats, in this order.", item="Character"),
        IfUsed,
    ] = Field(default=(), max_length=7)
    lettering: Annotated[Lettering, Declared("Lettering", choices=LETTERINGS), IfUsed] = ""
    frame: Annotated[Frame, Declared("Frame", choices=FRAMES), IfUsed] = ""
    stock: Annotated[Colour | None, Declared("Card colour", "Leave it grey for white card."), IfUsed] = None
    ink: Annotated[Colour | None, Declared("Ink colour", "Leave it grey for black ink."), IfUsed] = None
    picture_is: PictureIs = ""
    credit: Annotated[
        Text,
        Declared("Picture credit", "For every card that has no credit of its own.", longest=LINE),
        IfUsed,
    ] = ""
    rights: Annotated[
        Rights | None, Declared("Rights", "For every picture of the game that has none of its own."), IfUsed
    ] = None
    wordings: Wordings = ()

    @field_validator("cards")
    @classmethod
    def _as_many_as_its_rules_take(cls, cards: tuple[Card, ...], info: ValidationInfo) -> tuple[Card, ...]:
        if (settings := info.data.get("settings")) and len(cards) not in settings.card_range:
            most = settings.card_range[-1]
            raise Refusal(TOO_MANY_CARDS.at(count=len(cards), most=most) if cards else NO_CARDS.at())
        return cards

    @model_validator(mode="after")
    def _in_the_format_that_it_needs(self) -> Self:
        """So that an earlier kiosk asks to be updated, and does not call what is new a misspelling."""
        parts: list[Model] = [
            self,
            *self.cards,
            *self.stories,
            *(each for story in self.stories for each in story.recordings),
        ]
        has_blocks = any(kind_of(each) != "passage" for story in self.stories for each in story.passages)
        if self.settings.since_format > self.format or has_blocks or any(map(_has_new_fields, parts)):
            self.__dict__["format"] = FORMAT
        return self

    @property
    def renamed(self) -> Mapping[str, Declared]:
        return self.settings.editing.renamed

    def can_reword(self, path: str) -> bool:
        """What is printed on the cards is the same for everyone."""
        return path.startswith(("stories.", "provenance")) and super().can_reword(path)

    def settings_as(self, kind: type[S]) -> S:
        if not isinstance(self.settings, kind):
            raise CollectionError(
                f"The pack '{self.id}' is not for {kind.editing.title}. Choose one that is."
            )
        return self.settings

    def card(self, card_id: str) -> Card:
        for card in self.cards:
            if card.id == card_id:
                return card
        raise KeyError(card_id)

    def group(self, group_id: str) -> Group:
        for group in self.groups:
            if group.id == group_id:
                return group
        raise KeyError(group_id)


def _has_new_fields(part: Model) -> bool:
    """A field that came after format 1 is one that is not written when it is empty."""
    return any(field.exclude_if and getattr(part, name) for name, field in type(part).model_fields.items())
