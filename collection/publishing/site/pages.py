"""Every page of the site, in every language."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache, partial
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar
from urllib.parse import urlsplit

from jinja2 import FileSystemBytecodeCache

from collection.catalogue.scratch import scratch_folder
from collection.content_notes import Cover
from collection.design import logos
from collection.design.colour import deepened, lightened
from collection.model.blocks import TimelineBlock, kind_of
from collection.model.interface import SOURCE
from collection.paths import bundled
from collection.publishing import take_home
from collection.publishing.site.files import Files
from collection.publishing.site.reading import ENTRIES_A_PAGE, MOST_MOMENTS, Reading
from collection.releases.addresses import HOME, lasting_name, page_name
from collection.releases.languages import words_for
from collection.releases.timeline import moments
from collection.releases.view import ExhibitionView
from collection.subtitles import clock

T = TypeVar("T")

OBJECTS_A_PAGE = 48
_LOGOS_ACROSS = 15  # in heights of a row, on a wide screen
_BY_DATE = "by_date"
# The site has no use for a table's scenery, and subtitles count with their film.
_USED = re.compile(r"(?!(tall_)?backdrop$|characters\.|counter$|back$|.*\.subtitles\.\d+\.file$)")
_FONT = ("eb-garamond.woff2", "eb-garamond-licence.txt")


@dataclass(frozen=True)
class Site:
    sources: dict[str, Path]  # by address
    objects: int
    languages: int
    left_out: int
    last_day: date | None

    @property
    def remarks(self) -> list[str]:
        """For the curator."""
        lines = [take_home.left_out_line(self.left_out, "web")]
        if day := self.last_day:
            lines.append(
                f"Some of it may be shown only until {day.day} {day:%B %Y}. On the day after, write the site "
                "again, or take it down if the exhibition has closed."
            )
        return lines


@contextmanager
def gathered(data: Path, exhibition: str | None, progress: take_home.Progress) -> Iterator[Site]:
    """Its files last as long as the block."""
    view = take_home.current_view(data, "web", exhibition)
    shown = view.exhibition(SOURCE)
    with scratch_folder(data) as scratch:
        files, steps = Files(view, scratch, data / "cache" / "thumbnails"), count(1)
        lifted_view, name = lru_cache(64)(view.lifting), cache(partial(page_name, view))
        for language in shown.languages:
            edition = _Edition(view, language, files, lifted_view, name, scratch)
            for record in shown.records:
                edition.write_object(record)
                progress(next(steps), len(shown.languages) * len(shown.records))
            edition.write_lists()
        files.sources |= {f"files/{each}": bundled("assets") / "fonts" / each for each in _FONT}
        files.sources["files/site.css"] = Path(__file__).with_name("site.css")
        left_out = take_home.left_out_of(view, shown.records, _USED)
        ends = filter(None, (files.last_day, view.first_loan_end(), shown.closes))
        yield Site(
            files.sources, len(shown.records), len(shown.languages), len(left_out), min(ends, default=None)
        )


class _Tile(NamedTuple):
    page: str
    title: str
    date: str
    picture: Path | None
    accent: str
    ground: str
    is_covered: bool


class _Pager(NamedTuple):
    stem: str
    number: int  # from 1
    pages: int

    def name(self, number: int) -> str:
        return self.stem if number == 1 else f"{self.stem}_{number}"

    @property
    def near(self) -> list[int]:
        """Enough to reach any page in a few steps."""
        steps = (self.number + step for step in (-10, -1, 0, 1, 10))
        return sorted({1, self.pages, *(each for each in steps if 1 <= each <= self.pages)})


def _paged(stem: str, items: Sequence[T], size: int) -> Iterator[tuple[_Pager, Sequence[T]]]:
    starts = range(0, len(items) or 1, size)
    return ((_Pager(stem, n, len(starts)), items[at : at + size]) for n, at in enumerate(starts, 1))


class _Edition:
    """The site in one language."""

    def __init__(
        self,
        view: ExhibitionView,
        language: str,
        files: Files,
        lifted_view: Callable[[frozenset[Cover]], ExhibitionView],
        name: Callable[[str], str],
        scratch: Path,
    ) -> None:
        self._view, self._files, self._lifted_view, self._name = view, files, lifted_view, name
        self._words, self._exhibition = words_for(view, language), view.exhibition(language)
        self._tiles: dict[str, _Tile] = {}
        self._is_by_date_wanted = False
        self._templates = take_home.environment("collection.publishing.site")
        self._templates.bytecode_cache = FileSystemBytecodeCache(str(scratch))  # for the other languages
        self._templates.filters |= {"clock": clock, "kind": kind_of, "host": _host}
        funders = logos.funders_in(view, language)
        self._templates.globals |= take_home.speaking(view, self._words) | {
            "files": files,
            "logo": view.media(self._exhibition.logo),
            "funders": funders,
            "funders_width": max(map(logos.width_of, logos.in_rows(funders, _LOGOS_ACROSS)), default=0),
            "house": (deepened(self._exhibition.colours.accent), lightened(self._exhibition.colours.ground)),
            "tile_of": self._tile,
            "cards_page": self._cards_page,
            "by_date_page": self._by_date_page,
            "new_id": map("n{}".format, count()).__next__,
            "board_of": partial(take_home.board_of, words=self._words),
            "rules_of": partial(take_home.rules_off_screen, words=self._words),
            "effects_of": partial(take_home.effects_of, words=self._words),
        }

    def write_object(self, record: str) -> None:
        reading, name = self._reading(record), self._name(record)
        self._write("object", name, r=reading)
        if name != lasting_name(record):  # where its QR code leads
            self._write("onward", lasting_name(record), title=reading.record.title, to=name)
        if reading.entries:
            for pager, positions in _paged(f"{name}_cards", range(len(reading.entries)), ENTRIES_A_PAGE):
                self._write("cards", pager.name(pager.number), r=reading, pager=pager, positions=positions)
        self._tile(record)  # while it is still cached

    def write_lists(self) -> None:
        tiles = list(map(self._tile, self._exhibition.records))
        for pager, some in _paged(HOME, tiles, OBJECTS_A_PAGE):
            self._write("home", pager.name(pager.number), pager=pager, tiles=some)
            if pager.number == 1 and self._words.language == self._exhibition.languages[0]:
                self._write("home", HOME, is_front=True, pager=pager, tiles=some)
        if self._is_by_date_wanted:
            every = moments(self._view, TimelineBlock(id="all"), self._words.language)
            for pager, dated in _paged(_BY_DATE, every, MOST_MOMENTS):
                self._write("by_date", pager.name(pager.number), pager=pager, moments=dated)

    def _write(self, template: str, name: str, is_front: bool = False, **values: object) -> None:
        """The front page is the first language's home page again, one folder up."""
        language = self._words.language
        root, here = ("", f"{language}/") if is_front else ("../", "")
        page = self._templates.get_template(f"{template}.html").render(
            values, page=name, root=root, here=here
        )
        self._files.write(f"{name}.html" if is_front else f"{language}/{name}.html", page)

    def _reading(self, record: str) -> Reading:
        return Reading(self._view, record, self._words, self._lifted_view)

    def _tile(self, record: str) -> _Tile:
        """With every cover down, whatever is lifted round it."""
        if record not in self._tiles:
            r = self._reading(record)
            self._tiles[record] = _Tile(
                self._name(record),
                r.record.title,
                r.record.date.text,
                r.emblem(),
                r.accent,
                r.ground,
                bool(r.cover),
            )
        return self._tiles[record]

    def _cards_page(self, record: str, entry: int = 0) -> str:
        return _Pager(f"{self._name(record)}_cards", 1, 1).name(entry // ENTRIES_A_PAGE + 1)

    def _by_date_page(self) -> str:
        self._is_by_date_wanted = True
        return _BY_DATE


def _host(link: str) -> str:
    try:
        return urlsplit(link).netloc.removeprefix("www.") or link
    except ValueError:
        return link
