"""An exhibition's objects: adding them, taking them out and putting them in order."""

from collections.abc import Callable, Sequence
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Response

from collection.catalogue.archiving import in_use
from collection.catalogue.drafts import Drafts
from collection.catalogue.listing import lately_changed, list_records, page_of, search_within, titles
from collection.errors import CollectionError
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.studio.forms.rows import moved
from collection.studio.pages.owners import Owned
from collection.studio.selection import Search, selected
from collection.studio.web.context import Context, own_page
from collection.studio.web.templating import counted

router = APIRouter(prefix="/exhibitions")

PAGE_SIZE = 25
_OFFERED = 8  # records offered for adding


@router.get("/{id}")
def objects(owner: Owned, find: str = "", q: str = "", page: int = 1) -> Response:
    """`find` searches the exhibition, and `q` the rest of the catalogue."""
    exhibition: Exhibition = owner.draft.document
    with owner.catalogue.reading() as drafts:
        found = page_of(search_within(drafts, exhibition, find), page, PAGE_SIZE)
        records = drafts.several(Record, found.items)
        withdrawn = drafts.withdrawals.withdrawn.records_among(found.items)
        others = (
            list_records(drafts, q, order="changed", size=_OFFERED, not_in=owner.id) if q.strip() else None
        )
        offered = others.records if others else lately_changed(drafts, exhibition.records, _OFFERED)
    searches = urlencode({name: text for name, text in (("find", find), ("q", q)) if text} | {"page": ""})
    return owner.page(
        "objects",
        found=found,
        records=records,
        withdrawn=withdrawn,
        positions={id: exhibition.records.index(id) + 1 for id in found.items},
        offered=[each.document for each in offered],
        others=others.total if others else 0,
        others_url=Search(q, f"out-{owner.id}").url + "1",
        again=f"{owner.url}?{searches}",
        find=find,
        q=q,
    )


@router.post("/{id}/objects")
def arrange_objects(owner: Owned) -> Response:
    """A row's own button names its record. Any other acts on the selection."""
    posted, name = owner.posted, owner.draft.document.title
    action, _, id = posted["do"].partition(" ")
    back = own_page(posted["back"] or owner.url)
    with owner.catalogue.reading() as drafts:
        ids = [id] if id else selected(drafts, posted)
    match action:
        case "add":
            return owner.redirect(back, add_objects(owner, owner.id, name, ids))
        case "remove":
            return owner.redirect(back, take_objects_out(owner, owner.id, name, ids))
        case "up" | "down":
            said, position = _move(owner, owner.id, ids, lambda listed: moved(listed, id, action))
        case "move":
            if not ((typed := posted["position"].strip()).isdecimal() and len(typed) < 10 and int(typed)):
                raise CollectionError("Go back and type the position to move to, in figures. The first is 1.")
            said, position = _move(owner, owner.id, ids, lambda listed: _placed(listed, ids, int(typed)))
        case _:
            raise HTTPException(400, "Go back and press the button for what should be done.")
    if not posted["q"]:  # the page follows the object, unless she is working through a search
        back = f"{owner.url}?page={(position - 1) // PAGE_SIZE + 1}"
    # The fragment puts the keyboard back on the button, to be pressed again.
    return owner.redirect(back + (f"#{action}-{id}" if id else ""), said)


def add_objects(context: Context, exhibition: str, name: str, ids: Sequence[str]) -> str:
    """At the end. Gives the notice."""
    with context.catalogue.reading() as drafts:
        what = _called(drafts, _absent(drafts, exhibition, ids))
    with context.changing(f"Added {what}") as change:
        listed, absent = (
            change.draft(Exhibition, exhibition).document.records,
            _absent(change, exhibition, ids),
        )
        there = len(set(ids).intersection(listed))
        if not (absent or there):
            raise CollectionError(
                "What you chose is archived or no longer there. Go back and reload the page."
            )
        change.amend(Exhibition, exhibition, records=(*listed, *absent))
        said = f"Added {_called(change, absent)} to {name[:100]}." if absent else "Nothing was added."
    notes = {"Already there": there, "Archived, so left out": len(ids) - len(absent) - there}
    return said + "".join(f" {note}: {count:,}." for note, count in notes.items() if count)


def take_objects_out(context: Context, exhibition: str, name: str, ids: Sequence[str]) -> str:
    """Gives the notice."""
    with context.catalogue.reading() as drafts:
        leaving = set(ids).intersection(drafts.draft(Exhibition, exhibition).document.records)
        what = _called(drafts, list(leaving))
    if not leaving:
        return f"Nothing was taken out: what you chose is not in {name[:100]}."
    with context.changing(f"Took out {what}") as change:
        listed = change.draft(Exhibition, exhibition).document.records
        change.amend(Exhibition, exhibition, records=tuple(id for id in listed if id not in leaving))
    return f"Took {what} out of {name[:100]}. The exhibition’s History can undo that."


def _absent(drafts: Drafts, exhibition: str, ids: Sequence[str]) -> tuple[str, ...]:
    listed = set(drafts.draft(Exhibition, exhibition).document.records)
    return in_use(drafts, [id for id in ids if id not in listed])


def _move(
    context: Context, exhibition: str, ids: Sequence[str], arrange: Callable[[list[str]], list[str]]
) -> tuple[str, int]:
    """Gives the notice, and where the first of them now is."""
    with context.catalogue.reading() as drafts:
        done = f"Moved {_called(drafts, ids)}"
    with context.changing(done) as change:
        listed, moving = arrange(list(change.draft(Exhibition, exhibition).document.records)), set(ids)
        if not (position := next((at for at, id in enumerate(listed, 1) if id in moving), 0)):
            raise CollectionError("That is no longer in this exhibition. Go back and reload the page.")
        change.amend(Exhibition, exhibition, records=tuple(listed))
    return f"{done} to position {position:,}.", position


def _placed(listed: list[str], ids: Sequence[str], position: int) -> list[str]:
    """They keep their order among themselves. A position past the end is the end."""
    moving = set(ids)
    others = [id for id in listed if id not in moving]
    return [*others[: position - 1], *(id for id in listed if id in moving), *others[position - 1 :]]


def _called(drafts: Drafts, ids: Sequence[str]) -> str:
    if len(ids) != 1:
        return counted(len(ids), "object")
    return f"“{titles(drafts, ids).get(ids[0], 'a missing record')[:100]}”"
