"""A story: a titled list of blocks, with its sources."""

from typing import Annotated

from pydantic import Field, StringConstraints

from collection.model.blocks import Block, in_language, one_a_language
from collection.model.declared import Declared
from collection.model.fields import (
    HEADING,
    IfUsed,
    Item,
    Language,
    Media,
    MediaKind,
    Model,
    NotBlank,
    RequiredText,
    Source,
    Text,
    UniqueIds,
)
from collection.model.rights import Licensed


class Recording(Model):
    """A story read aloud."""

    language: Language
    file: Annotated[Media, MediaKind.RECORDING, NotBlank, Declared("Sound file")]
    rights: Licensed = None


class Story(Item):
    title: Annotated[RequiredText, Declared("Title", longest=HEADING)]
    picture: Annotated[Media, Declared("Picture")] = ""
    rights: Licensed = None
    # Its blocks of every kind. Translations are stored under this name, so it cannot change.
    passages: Annotated[
        tuple[Block, ...],
        UniqueIds,
        Declared("Blocks", "Short passages suit a standing reader.", item="Passage"),
    ] = Field(min_length=1)
    sources: Annotated[
        tuple[Source, ...],
        Declared("Sources", "Where the facts come from. Visitors see these under the story.", item="Source"),
    ] = ()
    recordings: Annotated[
        tuple[Recording, ...], one_a_language(MediaKind.RECORDING), Declared("Recordings", item="Recording")
    ] = ()

    fact: Annotated[
        Text,
        StringConstraints(max_length=160),
        IfUsed,
        Declared(
            "One line of history",
            "Shown, with the first source, to whoever wins a card that opens this story.",
        ),
    ] = ""

    def recording(self, language: str) -> Recording | None:
        return in_language(self.recordings, language)


Stories = Annotated[tuple[Story, ...], UniqueIds, Declared("Stories", item="Story")]
