"""Make a PDF from the current release."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from collection import disk
from collection.catalogue.scratch import scratch_folder
from collection.design import logos, motifs
from collection.design.colour import deepened
from collection.design.object_look import ObjectLook
from collection.design.typefaces import LETTERING_TYPES, SANS, SERIF, noto_name
from collection.errors import CollectionError
from collection.games.families import family_of
from collection.interface.words import Words
from collection.model.interface import SOURCE
from collection.publishing import take_home
from collection.publishing.printing import typesetting
from collection.publishing.printing.kit import PAPERS, kit_for, teetotum
from collection.publishing.printing.pictures import Pictures, qr_code
from collection.releases.languages import words_for
from collection.releases.view import ExhibitionView

_ON_A_LABEL = re.compile(r"images\.")
_IN_A_PACK = re.compile(r"(back|board|counter)$|cards\.|squares\.|notes\.")
LABELS_A_PART = 200
_LOGO_ROW = 11  # millimetres
_LISTED = 20  # games, in an error


class Order(NamedTuple):
    game: str | None  # None for the labels
    language: str | None = None
    paper: str = "a4"
    exhibition: str | None = None


class Printed(NamedTuple):
    pages: int
    left_out: int

    @property
    def remarks(self) -> list[str]:
        return [take_home.left_out_line(self.left_out, "print")]


def write_pdf(data: Path, order: Order, out: Path, progress: take_home.Progress = lambda *_: None) -> Printed:
    if out.is_dir() or not out.absolute().parent.is_dir():
        raise CollectionError(f"Cannot write {out}. Name a file in a folder that exists.")
    with scratch_folder(data) as folder:
        left_out = compose(data, order, folder, progress)
        pages = typeset_apart(data, folder, partial(progress, 0, 0))
        with disk.replacing(out) as written:
            shutil.copyfile(folder / typesetting.RESULT, written)
    return Printed(pages, left_out)


def compose(data: Path, order: Order, folder: Path, progress: take_home.Progress) -> int:
    """Fill the folder for the typesetter. Gives the number of files that were left out."""
    view = take_home.current_view(data, "print", order.exhibition)
    shown = view.exhibition(SOURCE)
    language = (order.language or shown.languages[0]).replace("-", "_")
    if language not in shown.languages:
        raise CollectionError(
            f"The exhibition is not in “{language}”. Choose from {', '.join(shown.languages)}."
        )
    words, paper = words_for(view, language), PAPERS[order.paper]
    templates = take_home.environment("collection.publishing.printing")
    templates.globals |= take_home.speaking(view, words) | {
        "paper": paper,
        "pictures": Pictures(folder),
        "logo": view.media(shown.logo),
        "funder_rows": logos.in_rows(logos.funders_in(view, language), (paper.width - 36) / _LOGO_ROW),
        "logo_row": _LOGO_ROW,
        "house": deepened(shown.colours.accent),
        "families": _families(language),
        "fitting": _Fitting(),
        "credits": partial(take_home.credit_line, view, words),
        "effects_of": partial(take_home.effects_of, words=words),
        "qr_code": lambda link: qr_code(link) if link else "",
        "teetotum": teetotum,
        "piece_shapes": motifs.PIECES,
        "lattice": lambda width, height: Markup(motifs.lattice(width, height)),
    }
    if order.game is None:
        for start in range(0, len(shown.records) or 1, LABELS_A_PART):
            progress(start, len(shown.records))
            looks = (ObjectLook(view, id, words) for id in shown.records[start : start + LABELS_A_PART])
            html = templates.get_template("labels.html").render(looks=looks)
            typesetting.source(folder, start).write_text(html, "utf-8")
        left_out = take_home.left_out_of(view, shown.records, _ON_A_LABEL)
    else:
        look = _game(view, order.game, words)
        html = templates.get_template("pack.html").render(
            look=look,
            kit=kit_for(look, words, paper),
            rules=take_home.rules_off_screen(look, words),
            pack_lines=take_home.pack_lines(view, look, words),
        )
        left_out = take_home.left_out_of(view, [look.record.id], _IN_A_PACK)
        typesetting.source(folder, 0).write_text(html, "utf-8")
    return len(left_out)


def games(view: ExhibitionView) -> dict[str, str]:
    """By id, the title of each object whose game can be printed."""
    records = (view.record(id, SOURCE) for id in view.perhaps_playable())
    return {each.id: each.title for each in records if each.pack and not view.over_record(each.id)}


def _game(view: ExhibitionView, game: str, words: Words) -> ObjectLook:
    records = view.exhibition(SOURCE).records
    playing = (id for id in records if view.record(id, SOURCE).pack == game)
    is_a_game = game in records and view.record(game, SOURCE).pack
    if not (record := game if is_a_game else next(playing, None)):
        known = ", ".join(list(games(view))[:_LISTED])
        advice = f"Choose from {known}." if known else "Give one of its records a game, then publish."
        raise CollectionError(f"The exhibition has no game “{game}”. {advice}")
    look = ObjectLook(view, record, words)
    if look.cover or any(family_of(look.pack).problems(look.pack)):
        raise CollectionError(
            f"Too much of “{game}” is under a content note to play it, and what is covered is never printed."
        )
    return look


def _families(language: str) -> dict[str, Markup]:
    """For CSS: our two, and each kind of lettering. A script's own Noto comes after any face for Latin."""
    script = noto_name(language)

    def listed(families: str, style: str) -> Markup:
        first, *rest = families.split(", ")
        names = [first, *[f"Noto {style} {script}"] * bool(script), *rest, *SANS.split(", ")]
        return Markup(", ".join(f"'{each}'" for each in names))

    return {"serif": listed(SERIF, "Serif")} | {
        name or "sans": listed(families, "Serif" if "Serif" in families else "Sans")
        for name, (families, _) in LETTERING_TYPES.items()
    }


class _Fitting:
    """Numbers the words that must fit a room. Copies share a number, and only the first is measured."""

    def __init__(self) -> None:
        self._keys: dict[Any, int] = {}

    def __call__(self, *what: object) -> tuple[int, bool]:
        is_first = what not in self._keys
        return self._keys.setdefault(what, len(self._keys)), is_first


def typeset_apart(data: Path, folder: Path, carry_on: Callable[[], None]) -> int:
    command = [sys.executable, "-P", "-m", typesetting.__name__, str(folder.absolute())]
    environment = os.environ | {
        "FONTCONFIG_FILE": str(Path(__file__).with_name("fonts.conf")),
        "XDG_CACHE_HOME": str(data.absolute() / "cache"),
        "TMPDIR": str(folder.absolute()),
    }
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            while True:
                carry_on()  # which raises once the work is cancelled
                with suppress(subprocess.TimeoutExpired):
                    pages, complaint = process.communicate(timeout=0.5)
                    break
        finally:
            process.kill()
    if process.returncode:
        reason = complaint.strip().rpartition("\n")[2] or "it was stopped, perhaps for lack of memory"
        raise CollectionError(f"The PDF could not be made: {reason}. Run deploy/setup, then try again.")
    return int(pages.split()[-1])
