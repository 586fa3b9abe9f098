"""The page that shows how far each language of an exhibition has got."""

from collections.abc import Sequence
from functools import partial
from urllib.parse import urlencode

from fastapi import Response

from collection.catalogue.coverage import Tally, coverage, tally, totals
from collection.catalogue.listing import page_of, search_within
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.model.translation import Status
from collection.studio.pages.owners import Owner
from collection.studio.surveys import surveyed
from collection.studio.wording import INTERFACE_URL

_PAGE = 25  # objects
_SHOWN: dict[str, tuple[str, set[Status]]] = {
    "": ("Every object", set()),
    "missing": ("With something missing", {"missing"}),
    "stale": ("With something out of date", {"stale"}),
    "unreviewed": ("Not yet all reviewed", {"missing", "stale", "model-translated"}),
}


def coverage_page(owner: Owner) -> Response:
    exhibition: Exhibition = owner.draft.document
    asked = {name: owner.request.query_params.get(name, "") for name in ("q", "show")}
    page, languages = owner.request.query_params.get("page", ""), exhibition.languages
    tallies, job = surveyed(owner, exhibition, ("coverage", languages), partial(tally, languages=languages))
    with owner.catalogue.reading() as drafts:
        ids = _with_any(search_within(drafts, exhibition, asked["q"]), tallies, asked["show"])
        found = page_of(ids, int(page) if page.isdecimal() and len(page) < 10 else 1, _PAGE)
        grid = coverage(drafts, exhibition.model_copy(update={"records": tuple(found.items)}))
    urls = [owner.url]
    for member, _ in grid.rows[1:-1]:  # a game follows its record
        is_game = isinstance(member.document, Pack)
        urls.append(urls[-1].replace("/records/", "/games/") if is_game else f"/records/{member.document.id}")
    in_all = totals(tallies.values(), languages)
    for _, cells in (grid.rows[0], grid.rows[-1]):
        in_all = {code: counts + cells.get(code, type(counts)()) for code, counts in in_all.items()}
    return owner.page(
        "coverage",
        grid=grid,
        columns=[code for code in languages if in_all[code] or code in grid.languages],
        urls=[*(f"{url}/translations" for url in urls), INTERFACE_URL],
        in_all=in_all,
        job=job,
        found=found,
        asked=asked,
        again=f"{owner.path}?{urlencode(asked)}&page=",
        filters={key: label for key, (label, _) in _SHOWN.items()},
    )


def _with_any(ids: Sequence[str], tallies: dict[str, Tally], show: str) -> Sequence[str]:
    if not (wanted := _SHOWN.get(show, _SHOWN[""])[1]):
        return ids
    return [id for id in ids if id in tallies and not wanted.isdisjoint(tallies[id].statuses)]
