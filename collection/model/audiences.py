"""Other wording of a document's texts, for an audience such as children of seven."""

from typing import Annotated, Self, TypeVar

from pydantic import StringConstraints, model_validator

from collection.model import walk
from collection.model.declared import Declared
from collection.model.fields import Document, Id, IfUsed, Model, Refusal, RequiredText, UniqueIds
from collection.model.problems import Code

WORDING_TOO_LONG = Code(
    "wording-too-long", "the wording of {of} has {length:,} characters, and there is room for {limit:,}"
)
# Such as `stories.show.title`. What is listed by position, such as a source, could not be followed.
_Path = Annotated[str, StringConstraints(pattern=r"^[a-z_]+(\.[a-z0-9][a-z0-9_-]*)*$", max_length=400)]


class Wording(Model):
    audience: Id
    of: _Path  # the usual text
    text: Annotated[RequiredText, Declared("Wording")]

    @property
    def id(self) -> str:
        """Translations are stored under it, so its form must never change."""
        return f"{self.audience}:{self.of.replace('.', ':')}"

    @property
    def path(self) -> str:
        return f"wordings.{self.id}.text"


Wordings = Annotated[tuple[Wording, ...], UniqueIds, IfUsed, Declared("Other wording", item="Wording")]


class Reworded(Document):
    """A document that declares `wordings`."""

    @model_validator(mode="after")
    def _wordings_fit(self) -> Self:
        limits = rewordable(self) if wordings_of(self) else {}
        for each in wordings_of(self):
            if len(each.text) > limits.get(each.of, len(each.text)):
                raise Refusal(WORDING_TOO_LONG.at(of=each.of, length=len(each.text), limit=limits[each.of]))
        return self

    def can_reword(self, path: str) -> bool:
        """Other titles and sources are quoted, and not worded."""
        return not (path.startswith(("wordings.", "other_titles.")) or path.endswith(".label"))


R = TypeVar("R", bound=Reworded)


def wordings_of(document: Model) -> tuple[Wording, ...]:
    return getattr(document, "wordings", ())


def rewordable(document: Reworded) -> dict[str, int]:
    """By path, the most characters that each text may have."""
    return {path: limit for path, _, limit in walk.limited_texts(document) if document.can_reword(path)}


def worded_for(audience: str, document: R) -> R:
    """As that audience reads it."""
    return walk.with_texts(document, {e.of: e.text for e in wordings_of(document) if e.audience == audience})


def usual_path(path: str) -> str:
    """Of the text that a wording stands for. Any other path is its own."""
    return ".".join(path.split(".")[1].split(":")[1:]) if path.startswith("wordings.") else path


def audience_at(path: str) -> str:
    """Empty for a usual text."""
    return path.split(".")[1].partition(":")[0] if path.startswith("wordings.") else ""


def audience_name(id: str) -> str:
    return id.replace("-", " ").capitalize()
