"""Field types and the small parts that records and packs have in common."""

from enum import Enum
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from collection.model.language import fallbacks
from collection.model.validators import not_blank, one_a_language, printable, unique_ids


class Mark(Enum):
    """Tags a field so that `collection.model.walk` can find it."""

    TRANSLATABLE = "translatable"
    MEDIA = "media"


Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9-]*$", max_length=80)]
Language = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}(_[A-Za-z0-9]{2,8}){0,2}$")]
Colour = Annotated[str, StringConstraints(pattern=r"^#[0-9a-fA-F]{6}$")]
Printable = AfterValidator(printable)
UniqueIds = AfterValidator(unique_ids)
Link = Annotated[str, StringConstraints(pattern=r"^(https?://\S+)?$", max_length=500), Printable]
Number = Annotated[str, StringConstraints(max_length=200), Printable]
Text = Annotated[str, StringConstraints(max_length=20_000), Printable, Mark.TRANSLATABLE]
RequiredText = Annotated[Text, AfterValidator(not_blank)]
Media = Annotated[str, StringConstraints(max_length=300), Printable, Mark.MEDIA]


class Model(BaseModel):
    """Absent text, links and pictures are empty strings."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True, defer_build=True)


class Document(Model):
    """Something with revisions and translations of its own."""

    id: Id
    language: Language = "en"


class Colours(Model):
    accent: Colour = "#24505c"
    ground: Colour = "#dfe8e4"


class Source(Model):
    label: Text
    link: Link = ""


class Passage(Model):
    id: Id
    heading: Text = ""
    text: Text


Passages = Annotated[tuple[Passage, ...], UniqueIds]


class Recording(Model):
    """A story read aloud."""

    language: Language
    file: Annotated[Media, AfterValidator(not_blank)]


class Story(Model):
    id: Id
    title: RequiredText
    picture: Media = ""
    passages: Passages = Field(min_length=1)
    sources: tuple[Source, ...] = ()
    recordings: Annotated[tuple[Recording, ...], AfterValidator(one_a_language)] = ()

    def recording(self, language: str) -> Recording | None:
        """The one in this language, or for fr_CA the one in fr."""
        by_language = {each.language: each for each in self.recordings}
        return next((by_language[each] for each in fallbacks(language, "") if each in by_language), None)


Stories = Annotated[tuple[Story, ...], UniqueIds]
