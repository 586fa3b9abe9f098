"""The places in a record or its game that rights are stated for, and stating them for many at once."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from collection.catalogue.archiving import Progress, in_batches, unwatched
from collection.catalogue.change import Change
from collection.catalogue.drafts import Draft, Drafts
from collection.model import walk
from collection.model.fields import Model
from collection.model.kinds import KINDS
from collection.model.pack import Card, Pack
from collection.model.record import Record
from collection.model.rights import Rights
from collection.releases.rights import is_our_drawing

M = TypeVar("M", bound=Model)


class Licence(NamedTuple):
    """One statement of rights, made or not, and the files that it is about."""

    document: Record | Pack
    path: str  # of the item; empty for a game's own pictures
    files: tuple[str, ...]
    rights: Rights | None

    @property
    def key(self) -> str:
        return f"{KINDS[type(self.document)]}:{self.document.id}:{self.path}"


def licences(document: Record | Pack) -> list[Licence]:
    """Our own drawings need none."""
    files: dict[str, list[walk.Attachment]] = defaultdict(list)
    for path, file in walk.attachments(document).items():
        if not is_our_drawing(file.name):
            files[_stated_at(document, path)].append(file)
    return [
        Licence(document, path, tuple(dict.fromkeys(each.name for each in found)), found[0].rights)
        for path, found in files.items()
    ]


def with_games(
    drafts: Drafts, records: Iterable[str], progress: Progress = unwatched
) -> Iterator[Draft[Record] | Draft[Pack]]:
    """Each record, followed by its game."""
    seen = set[str]()
    for batch in in_batches(list(records), progress):
        for draft in filter(None, map(drafts.several(Record, batch).get, batch)):
            yield draft
            if (id := draft.document.pack) and id not in seen and (pack := drafts.find(Pack, id)):
                seen.add(id)
                yield pack


def state_rights(
    change: Change,
    records: Iterable[str],
    wanted: Mapping[str, object],
    only: Container[str] | None = None,
    progress: Progress = unwatched,
) -> int:
    """Set just these fields of `Rights`, at every licence or `only` those. Gives how many files."""
    count = 0
    for draft in with_games(change, records, progress):
        document = draft.document
        for licence in licences(document):
            if only is None or licence.key in only:
                rights = Rights.model_validate(dict(licence.rights or Rights()) | dict(wanted))
                document = _with_rights(document, licence.path.split(".") if licence.path else [], rights)
                count += len(licence.files)
        if document != draft.document:
            change.save(document, base=draft.revision)
    return count


def _steps(value: object) -> dict[str, object]:
    if isinstance(value, tuple):
        return {getattr(item, "id", str(position)): item for position, item in enumerate(value)}
    return vars(value)


def _stated_at(document: Model, file: str) -> str:
    """The nearest item that takes rights. A card of a game has its own only once they are stated."""
    steps, found = file.split(".")[:-1], ""
    value: object = document
    for depth, step in enumerate(steps, 1):
        value = _steps(value)[step]
        follows_game = isinstance(document, Pack) and isinstance(value, Card) and not value.rights
        if hasattr(value, "rights") and not follows_game:
            found = ".".join(steps[:depth])
    return found


def _with_rights(item: M, steps: list[str], rights: Rights) -> M:
    if not steps:
        return item.model_copy(update={"rights": rights})
    value = getattr(item, steps[0])
    if isinstance(value, tuple):
        value = tuple(
            _with_rights(each, steps[2:], rights) if key == steps[1] else each
            for key, each in zip(_steps(value), value, strict=True)
        )
    else:
        value = _with_rights(value, steps[1:], rights)
    return item.model_copy(update={steps[0]: value})
