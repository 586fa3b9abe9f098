"""A document that has been checked, and is ready to be saved."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Generic

from collection.catalogue.drafts import Draft
from collection.catalogue.media import STORED_NAME, kind_of
from collection.catalogue.text_limits import too_long
from collection.catalogue.validation import Invalid, validated
from collection.model import walk
from collection.model.fields import Mark
from collection.model.kinds import D, about
from collection.model.problems import Code
from collection.model.record import Record

NOT_STORED = Code("not-stored", '"{name}" is not the name of a stored {noun}; add the {noun} first')


@dataclass(slots=True)
class Edit(Generic[D]):
    document: D
    content: str  # as JSON
    latest: Draft[D] | None
    archived: bool

    @property
    def is_idle(self) -> bool:
        return bool(
            self.latest and (self.latest.document, self.latest.archived) == (self.document, self.archived)
        )


def former_titles(edits: Iterable[Edit[Any]]) -> Iterator[tuple[str, str]]:
    """The id of each record that is retitled, with the title that it had."""
    for each in edits:
        old = each.latest.document if each.latest else None
        if isinstance(old, Record) and old.title != each.document.title:
            yield old.id, old.title


def checked(document: D, latest: Draft[D] | None, *, archived: bool, is_restored: bool = False) -> Edit[D]:
    """Validates again, because model_copy does not."""
    fields = document.model_dump(warnings=False)
    return from_valid(validated(type(document), fields, document), latest, archived, is_restored)


def from_valid(
    document: D, latest: Draft[D] | None, archived: bool, is_restored: bool = False, *, content: str = ""
) -> Edit[D]:
    """For a document that is just as validation gave it. `content` is its JSON, if that is to hand."""
    has_files = any(map(vars(document).get, walk.fields_holding(type(document), Mark.MEDIA)))
    if problems := [
        NOT_STORED.at(path, name=name, noun=kind.value)
        for path, (name, kind, _) in (walk.attachments(document) if has_files else {}).items()
        if not STORED_NAME.fullmatch(name) or kind_of(name) is not kind
    ] + ([] if is_restored else too_long(document, latest.document if latest else None)):
        raise Invalid(about(document, problems))
    return Edit(document, content or document.model_dump_json(), latest, archived)
