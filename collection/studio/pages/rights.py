"""The rights of an exhibition's pictures, films and recordings, set many at once."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from fastapi import APIRouter, Response
from pydantic import ValidationError

from collection.catalogue.archiving import Progress
from collection.catalogue.change import Change
from collection.catalogue.licensing import Licence, licences, state_rights, with_games
from collection.catalogue.media import kind_of
from collection.catalogue.validation import located_problems
from collection.model import places
from collection.model.exhibition import Exhibition
from collection.model.fields import MediaKind
from collection.model.record import Record
from collection.model.rights import Rights
from collection.studio.forms.fields import Choice, Data, Field, Tick, inputs
from collection.studio.forms.form import WHOLE_FORM, Form
from collection.studio.forms.rights import day_input, rights_in_words
from collection.studio.pages.owners import Owned
from collection.studio.selection import change_many
from collection.studio.web.context import Context
from collection.studio.web.templating import counted
from collection.studio.wording import beside_field

router = APIRouter()

_RECORDS_A_PAGE = 25
_USES = {
    "": "Leave as they are",
    "gallery": "Gallery only",
    "gallery web": "Gallery and web",
    "gallery print": "Gallery and print",
    "gallery web print": "Gallery, web and print",
}
WISHES: list[Field] = [
    *inputs(Rights, "holder", span=2, hint="Leave it empty to keep each one’s own."),
    Choice("uses", "Permitted uses", "", _USES, span=2),
    day_input(Rights, "until", span=2, hint="Leave it empty to keep each one’s own."),
    Tick("endless", "Remove any last day"),
]


class Row(NamedTuple):
    key: str
    record: Record
    what: str
    picture: str
    standing: str


class Paging(NamedTuple):
    number: int
    pages: int


def wished(form: Form) -> Data:
    """The fields of `Rights` that a form of WISHES asks to set. Anything wrong goes into its errors."""
    data: Data = {}
    form.read(data)
    wanted = {name: data[name] for name in ("holder", "until") if data.get(name)}
    if data["uses"]:
        wanted["uses"] = data["uses"].split()
    if data["endless"] and "until" in wanted:
        form.errors["until"] = "Give a last day or remove it, but not both."
    elif data["endless"]:
        wanted["until"] = None
    try:
        Rights.model_validate(wanted)
    except ValidationError as error:
        for where, problem in located_problems(error, wanted):
            form.blame(where, beside_field(problem, None))
    if not (wanted or form.errors):
        form.errors[WHOLE_FORM] = "Give a rights holder, permitted uses or a last day."
    return wanted


def set_rights(
    context: Context, records: Sequence[str], wanted: Data, back: str, only: set[str] | None = None
) -> Response:
    def work(change: Change, progress: Progress) -> str:
        count = state_rights(change, records, wanted, only, progress)
        return f"Rights set for {counted(count, 'file')}. They take effect once they are published."

    return change_many(context, "Set the rights of its files", work, back)


@router.api_route("/exhibitions/{id}/rights", methods=["GET", "POST"])
def rights(owner: Owned, page: int = 1) -> Response:
    records, posted = owner.catalogue.get(Exhibition, owner.id).records, owner.posted
    pages = max(1, ceil(len(records) / _RECORDS_A_PAGE))
    page = min(max(1, page), pages)
    shown = records[(page - 1) * _RECORDS_A_PAGE : page * _RECORDS_A_PAGE]
    form, ticked = Form(WISHES, dict(posted.fields)), posted["files"].split()
    if owner.posting:
        wanted, is_all = wished(form), posted["do"] == "all"
        if not (ticked or is_all):
            form.errors.setdefault(WHOLE_FORM, "Tick at least one file in the list below.")
        if not form.errors:
            return set_rights(
                owner, records, wanted, f"{owner.url}/rights?page={page}", None if is_all else set(ticked)
            )
    rows: list[Row] = []
    with owner.catalogue.reading() as drafts:
        for draft in with_games(drafts, shown):
            if isinstance(draft.document, Record):
                record = draft.document
            rows += (_row(record, each) for each in licences(draft.document))
    status = 422 if form.errors else 200
    return owner.page("rights", status, form=form, rows=rows, ticked=ticked, found=Paging(page, pages))


def _row(record: Record, licence: Licence) -> Row:
    what = (
        places.place(licence.document, licence.path) or f"The game’s {counted(len(licence.files), 'picture')}"
    )
    picture = next((each for each in licence.files if kind_of(each) is MediaKind.PICTURE), "")
    return Row(licence.key, record, what, picture, rights_in_words(licence.rights))
