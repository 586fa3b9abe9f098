"""The records that a list shows, those of them that a curator selected, and work on many at once."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields
from typing import Self
from urllib.parse import urlencode

from fastapi import Response

from collection.catalogue.archiving import Progress
from collection.catalogue.change import Change
from collection.catalogue.drafts import Drafts
from collection.catalogue.listing import Filters, Order, matching_ids
from collection.errors import CollectionError
from collection.studio.jobs import Job, jobs
from collection.studio.web.context import Context
from collection.studio.web.posted import Posted
from collection.studio.web.templating import counted

ORDERS: dict[Order, str] = {
    "title": "Title",
    "number": "Museum number",
    "year": "Date",
    "changed": "Last changed",
}
SHOWN: dict[str, tuple[str, Filters]] = {
    "": ("All records", {}),
    "unshown": ("Not in any exhibition", {"exhibited": False}),
    "game": ("With a game", {"has_game": True}),
    "no-game": ("Without a game", {"has_game": False}),
    "notes": ("With content notes", {"has_notes": True}),
    "archived": ("Archived", {"archived": True}),
}
_LONGEST_YEAR = 9  # characters


@dataclass(frozen=True)
class Search:
    """As it is typed, and as an address or a form carries it."""

    q: str = ""
    show: str = ""  # one of SHOWN, or "in-" or "out-" and an exhibition
    order: str = "title"
    since: str = ""
    until: str = ""

    @classmethod
    def given(cls, values: Mapping[str, str]) -> Self:
        return cls(**{each.name: values.get(each.name, each.default) for each in fields(cls)})  # type: ignore[arg-type]

    @property
    def sorting(self) -> Order:
        return next((each for each in ORDERS if each == self.order), "title")

    @property
    def filters(self) -> Filters:
        filters = SHOWN.get(self.show, SHOWN[""])[1].copy()
        match self.show.partition("-"):
            case "in", _, id:
                filters["exhibition"] = id
            case "out", _, id:
                filters["not_in"] = id
        since, until = _year(self.since), _year(self.until)
        is_backwards = since is not None and until is not None and since > until
        filters["years"] = (until, since) if is_backwards else (since, until)
        return filters

    @property
    def url(self) -> str:
        """It lacks only the page's number."""
        return (
            f"/records?{urlencode({name: text for name, text in vars(self).items() if text} | {'page': ''})}"
        )


def _year(text: str) -> int | None:
    if not (text := text.strip()):
        return None
    if not (text.removeprefix("-").isdecimal() and len(text) <= _LONGEST_YEAR):
        raise CollectionError(
            f"“{text[:20]}” is not a year. Type one in figures, such as 1850, or -50 for 50 BC."
        )
    return int(text)


def selected(drafts: Drafts, posted: Posted) -> list[str]:
    """In the list's order: all that match the search, those on the page, or those that are ticked."""
    if posted["every"]:
        search = Search.given(posted.fields)
        ids = matching_ids(drafts, search.q, order=search.sorting, **search.filters)
        if len(ids) != posted.number("every"):
            raise CollectionError(
                f"Nothing was done: the list now has {counted(len(ids), 'record')}, and it had "
                f"{posted.number('every'):,} when you chose them all. Go back, reload it and choose again."
            )
        return ids
    if not (ids := (posted["whole-page"] or posted["records"]).split()):
        raise CollectionError("Go back and tick at least one record.")
    return list(dict.fromkeys(ids))


def carried(posted: Posted) -> dict[str, str]:
    """The selection, for a form that asks one more thing about it."""
    names = ("every", "whole-page", "records", "back", *vars(Search()))
    return {name: posted[name] for name in names if posted[name]}


def change_many(
    context: Context, reason: str, work: Callable[[Change, Progress], str], back: str
) -> Response:
    """As one change, which she can follow and cancel if it is long. `work` gives the notice."""

    def run(job: Job) -> str:
        with context.changing(reason) as change:
            notice = work(change, job.report)
            job.report(job.total, job.total)  # the last chance to cancel
        return notice

    token = secrets.token_urlsafe(12)
    job = jobs(context).ask(("selection", token), run)
    if job.claimed:
        return context.redirect(back, job.outcome.result())
    return context.redirect(f"/selection/{token}?{urlencode({'back': back})}")


def follow_change(context: Context, token: str, back: str) -> Response:
    job = jobs(context).ask(("selection", token), lambda _: "")  # one that is over has nothing more to say
    if job.claimed:
        return context.redirect(back, job.outcome.result())
    return context.page("selection_waiting", job=job, back=back)
