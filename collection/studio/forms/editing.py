"""What a form edits, and the life of its page: show, rearrange, refuse, stop a conflict, or save."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import dataclass
from dataclasses import field as default
from typing import Protocol

from pydantic import ValidationError
from starlette.responses import Response

from collection.catalogue.change import Change
from collection.catalogue.drafts import Drafts, Revision
from collection.catalogue.validation import Invalid, located_problems
from collection.errors import CollectionError
from collection.model.fields import Document
from collection.model.kinds import D
from collection.studio.forms.baseline import Baseline
from collection.studio.forms.conversions import take_played
from collection.studio.forms.fields import Data, Field, Location
from collection.studio.forms.form import WHOLE_FORM, Form
from collection.studio.forms.merging import is_outgrown, merge, revive
from collection.studio.forms.rows import fresh_id, slug
from collection.studio.web.context import Context
from collection.studio.wording import beside_field

SAVED = "Saved as a draft. Visitors will see it once it is published."
NEW = "_new"  # in an address, where an id would be; no id has an underscore
_MOST_SAVES = 30  # that are looked through for who changed a form


class Subject(Protocol):
    """What a form edits."""

    def history(self, drafts: Drafts) -> list[Revision]:
        """Newest first; empty for something not yet saved."""
        return []

    def data(self, drafts: Drafts, revision: int) -> Data:
        """A copy that the form may change."""

    def is_stored(self, data: Data) -> bool:
        """False for something new, or removed."""
        return True

    def save(self, change: Change, form: Form, data: Data, latest: int) -> str:
        """Returns the page to go to. To refuse, it adds to the form's errors."""


class _Refused(Exception):
    """Rolls the transaction back."""


def edit(
    context: Context,
    subject: Subject,
    fields: Sequence[Field],
    *,
    template: str = "edit",
    reason: str,
    saved: str = SAVED,
    afterword: Callable[[], str] = str,
    review: Callable[[Change, Form], None] = lambda *_: None,
    **values: object,
) -> Response:
    """Answer a GET or a POST. `reason` is what the history will say was done.

    `review` sees the save before it is kept, and can stop it by `form.asking`.
    `afterword` is called once the save has been made, and adds to the message `saved`.
    """
    catalogue, posted = context.catalogue, context.posted
    if not context.posting:
        with catalogue.reading() as drafts:
            form = _as_saved(drafts, subject, fields, _latest(subject.history(drafts)))
        return context.page(template, form=form, **values)

    form = Form(fields, dict(posted.fields), posted.number("base"), unsaved=True)
    if posted["seen"]:
        form.baseline = Baseline.unpacked(posted["seen"])
    else:  # a page from before the studio was upgraded
        with catalogue.reading() as drafts:
            form.baseline = _as_saved(drafts, subject, fields, form.base).baseline
    form.take_uploads(catalogue, posted)
    take_played(context, form)
    status = 422
    try:
        if posted["do"]:
            form.rearrange(posted["do"])
            if is_outgrown(form):  # or showing it again would drop what has no control now
                with catalogue.reading() as drafts:
                    _meets_conflict(drafts, subject, form)
            return context.page(template, form=form, **values)
        with context.changing(reason) as change:
            if _meets_conflict(change, subject, form):
                status = 409
                raise _Refused
            form.drop_blank_rows()
            data = subject.data(change, form.base)
            if form.conflict and 0 < form.conflict.began < form.base:
                revive(form, data, subject.data(change, form.conflict.began))
            form.read(data)
            onward = subject.save(change, form, data, form.base)
            if not form.errors:
                review(change, form)
            if form.errors or form.asking:
                raise _Refused
    except _Refused:
        pass
    except CollectionError as error:
        form.errors[WHOLE_FORM] = str(error)
    else:
        return context.redirect(onward, saved + afterword())
    return context.page(template, status, form=form, **values)


def _meets_conflict(drafts: Drafts, subject: Subject, form: Form) -> bool:
    """A colleague's edit to another page of the document is none, nor is one that the form already holds."""
    history, base = subject.history(drafts), form.base

    def authors() -> list[str]:
        since = [each for each in history[:_MOST_SAVES] if each.number > base]
        numbers = [number for each in since for number in (each.number, each.number - 1)]
        forms = {number: _as_saved(drafts, subject, form.fields, number) for number in set(numbers)}
        texts = {number: each.stored and each.texts() for number, each in forms.items()}
        return [each.author for each in since if texts[each.number] != texts[each.number - 1]]

    return merge(form, _as_saved(drafts, subject, form.fields, _latest(history)), authors)


def _latest(history: list[Revision]) -> int:
    return history[0].number if history else 0


def _as_saved(drafts: Drafts, subject: Subject, fields: Sequence[Field], revision: int) -> Form:
    data = subject.data(drafts, revision)
    return Form.showing(fields, data, revision, stored=subject.is_stored(data))


def save_checked(change: Change, form: Form, kind: type[D], data: Data, base: int, at: Location = ()) -> None:
    """Save `data`, or put each fault by its field. The form shows the part of the data that is `at`."""
    try:
        document = kind.model_validate(data)
        if not form.errors:
            change.save(document, base=base)
        return
    except ValidationError as error:
        located = list(located_problems(error, data))
    except Invalid as error:
        located = [(tuple(problem.path.split(".")), problem) for problem in error.problems]
    for where, problem in located:
        form.blame(where[len(at) :] if where[: len(at)] == at else (), beside_field(problem, change))


def unused_id(drafts: Drafts, kind: type[Document], words: str) -> str:
    id = slug(words)
    is_taken = drafts.find(kind, id) or drafts.withdrawals.has_erased_id(kind, id)
    return id if id and not is_taken else fresh_id(words)


@dataclass(frozen=True)
class Whole(Subject):
    """A document. One whose id is NEW starts as `blank`, and takes its id from its title."""

    kind: type[Document]
    id: str
    onward: str  # a new document's id is added to it
    blank: Data = default(default_factory=dict)
    tidy: Callable[[Data], None] = lambda _: None  # before the data is checked

    def history(self, drafts: Drafts) -> list[Revision]:
        return drafts.history(self.kind, self.id)

    def data(self, drafts: Drafts, revision: int) -> Data:
        if self.id == NEW:
            return deepcopy(self.blank)
        return drafts.draft(self.kind, self.id, revision).document.model_dump(mode="json")

    def is_stored(self, data: Data) -> bool:
        return "id" in data

    def save(self, change: Change, form: Form, data: Data, latest: int, at: Location = ()) -> str:
        if self.id == NEW:
            data["id"] = unused_id(change, self.kind, data["title"])
        self.tidy(data)
        save_checked(change, form, self.kind, data, latest, at)
        return self.onward + (data["id"] if self.id == NEW else "")


@dataclass(frozen=True)
class Item(Subject):
    """One story, note or card. If a colleague removed it meanwhile, saving twice puts it back."""

    whole: Whole
    key: str  # of the list
    id: str
    blank: Data = default(default_factory=dict)
    tidy: Callable[[Data], None] = lambda _: None

    def history(self, drafts: Drafts) -> list[Revision]:
        return self.whole.history(drafts)

    def data(self, drafts: Drafts, revision: int) -> Data:
        items: list[Data] = self.whole.data(drafts, revision)[self.key]
        return next((item for item in items if item["id"] == self.id), deepcopy(self.blank))

    def is_stored(self, data: Data) -> bool:
        return "id" in data

    def save(self, change: Change, form: Form, data: Data, latest: int) -> str:
        data["id"] = fresh_id(data.get("title") or data.get("name", "")) if self.id == NEW else self.id
        self.tidy(data)
        document = self.whole.data(change, latest)
        items = {item["id"]: item for item in document[self.key]} | {data["id"]: data}
        document[self.key] = list(items.values())
        return self.whole.save(change, form, document, latest, (self.key, list(items).index(data["id"])))
