"""What the web site and print share: the view, the templates' tools, and what is said about a game."""

import re
from base64 import b64encode
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from collection.catalogue.pictures.formats import vips
from collection.content_notes import cover_over, cover_over_block
from collection.dates import days
from collection.design import boards, motifs
from collection.design.object_look import ObjectLook
from collection.design.scans import aspect
from collection.design.track import SQUARE, track
from collection.errors import CollectionError
from collection.games.text import ScreenRuling
from collection.games.texts import text_of
from collection.interface.locales import is_right_to_left, own_name
from collection.interface.words import Words
from collection.model.families.race import Effect, RaceSettings, Square
from collection.model.rights import Use
from collection.paths import bundled
from collection.releases import opening_days
from collection.releases.languages import is_model_translated
from collection.releases.reader import current_release
from collection.releases.rights import is_our_drawing
from collection.releases.view import ExhibitionView

Progress = Callable[[int, int], None]  # steps done, and in all


def current_view(data: Path, use: Use, exhibition: str | None) -> ExhibitionView:
    vips()  # before anything else imports it, since this chooses its fonts
    if not (release := current_release(data)):
        raise CollectionError("Nothing has been published yet. Publish, then try again.")
    if exhibition and exhibition not in release.exhibitions:
        raise CollectionError(
            f"The current release has no exhibition “{exhibition}”. "
            f"Choose from {', '.join(release.exhibitions)}, or publish it first."
        )
    wanted, day = [exhibition] if exhibition else opening_days.in_turn(release), days.today()
    if not (running := next((id for id in wanted if not opening_days.has_ended(release, id, day)), None)):
        raise CollectionError(
            f"“{release.title(wanted[0])}” has closed, so no site or print is made of it. "
            "If it has been extended, change its last day and publish."
        )
    return ExhibitionView(release.showing(running), use, day)


def left_out_of(view: ExhibitionView, records: Iterable[str], paths: re.Pattern[str]) -> set[str]:
    """The files at these paths that would have been used, but for their rights."""
    return {name for id in records for path, name in view.left_out(id) if paths.match(path)}


def left_out_line(count: int, use: Use) -> str:
    where = "the web" if use == "web" else use
    if not count:
        return "No files were left out for their rights."
    if count == 1:
        return f"1 file was left out, because its rights do not permit {where}."
    return f"{count:,} files were left out, because their rights do not permit {where}."


def environment(package: str) -> Environment:
    """Every value is escaped. Templates call `say` and `count`, which message extraction finds there."""
    templates = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters |= {"lang": _lang, "written_in": _written_in, "own_name": own_name, "css": _css_string}
    templates.globals |= {
        "icon": _icon,
        "ornament": _ornament,
        "cover_over": cover_over,
        "cover_over_block": cover_over_block,
    }
    return templates


def speaking(view: ExhibitionView, words: Words) -> dict[str, Any]:
    """What every template in one language is given."""
    translated = words.say(
        "These languages are model-translated, by an AI language model, and not yet fully checked by a "
        "person: {languages}.",
        languages=words.name_of(words.language),
    )
    return {
        "words": words,
        "say": words.say,
        "count": words.count,
        "language": words.language,
        "exhibition": view.exhibition(words.language),
        "model_translated": translated if is_model_translated(view, words.language) else "",
    }


def credit_line(view: ExhibitionView, words: Words, file: Path, credit: str) -> list[str]:
    """What must be said beside a picture or a film."""
    if is_our_drawing(file.name) and not credit:
        return [words.say("A new drawing, not the original object.")]
    holder = view.rights_in(file.name).holder
    return [each for each in (credit, view.masking(f"© {holder}") * (holder not in credit)) if each]


def pack_lines(view: ExhibitionView, look: ObjectLook, words: Words) -> list[str]:
    """How far the pack is the real one, and whose pictures it has."""
    pack, say = look.listed_pack, words.say
    names = [
        pack.board,
        pack.back,
        *(each.picture for each in pack.cards),
        *(s.picture for s in pack.squares),
    ]
    files = [path for name in names if (path := look.picture(name))]
    lines = [pack.provenance]
    if not pack.provenance:
        if any(card.name and not (card.attested or look.is_scan(card)) for card in pack.cards):
            lines.append(say("Some of these cards are not known from the original pack."))
        is_race = isinstance(pack.settings, RaceSettings)
        if any(is_our_drawing(each.name) for each in files) or (is_race and not _has_its_board(look)):
            lines.append(say("New drawings, not the original object."))
    lines += [pack.credit] * bool(files) + [look.credit(card) for card in pack.cards]
    holders = (view.rights_in(each.name).holder for each in files)
    lines += [view.masking(f"© {each}") for each in holders if not any(each in line for line in lines)]
    return list(dict.fromkeys(filter(None, lines)))


class Rules(NamedTuple):
    outline: str  # for a record with no rules of its own
    rulings: list[str]


def rules_off_screen(look: ObjectLook, words: Words) -> Rules:
    about = text_of(look.pack).about(words, look.pack)
    return Rules(about.outline, [each for each in about.rulings if not isinstance(each, ScreenRuling)])


def effects_of(square: Square, words: Words) -> list[str]:
    return [_effect(each, square.number, words) for each in square.effects]


def _effect(effect: Effect, number: int, words: Words) -> str:
    say, count = words.say, words.count
    match effect.do:
        case "go" | "move":
            to = effect.to or 0 if effect.do == "go" else number + (effect.by or 0)
            if to <= 0:
                return say("Back to the start.")
            return say("On to square {n}.", n=to) if to > number else say("Back to square {n}.", n=to)
        case "back":
            return say("Go back to where your turn began.")
        case "repeat":
            return say("The same throw again!")
        case "pay":
            n = effect.amount or 0
            return count("{n} counter goes into the pool.", "{n} counters go into the pool.", n)
        case "take":
            return count("{n} counter from the pool!", "{n} counters from the pool!", effect.amount or 0)
        case "miss":
            return count("Miss {n} turn.", "Miss {n} turns.", effect.turns or 0)
        case "again":
            return say("Have another turn!")
        case "wait":
            return say("Wait here until another player comes.")
        case "out":
            return say("This piece is out of the game.")


class Board(NamedTuple):
    """Lengths are in its widths."""

    file: Path | None  # the pack's own picture
    drawing: bytes  # or else ours, as SVG
    height: float
    pitch: float


def board_of(look: ObjectLook, words: Words) -> Board:
    """Ours stands in for a picture that is covered or not permitted, as on the kiosk."""
    pack = look.listed_pack
    if (picture := look.picture(pack.board)) and (places := boards.places_on_picture(pack)):
        height = 1 / aspect(picture)
        return Board(picture, b"", height, boards.pitch([(x, y * height) for x, y in places]))
    cells, vignettes = boards.cells_of(pack, words, look.picture)
    drawn, side = track(cells, pack.settings_as(RaceSettings).layout == "grid", look.accent), boards.VIGNETTE
    pictures = "".join(
        f'<image x="{drawn.centres[n][0] - side / 2}" y="{drawn.centres[n][1] + 11 - side / 2}" '
        f'width="{side}" height="{side}" href="data:image/png;base64,{_embedded(path)}"/>'
        for n, path in vignettes
    )
    size = f'width="{drawn.width}" height="{drawn.height}" viewBox="0 0 {drawn.width} {drawn.height}"'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{drawn.under}{pictures}{drawn.over}</svg>'
    return Board(None, svg.encode(), drawn.height / drawn.width, SQUARE / drawn.width)


def _has_its_board(look: ObjectLook) -> bool:
    return bool(look.picture(look.listed_pack.board) and boards.places_on_picture(look.listed_pack))


def _embedded(picture: Path) -> str:
    return b64encode(scaled(picture, 200, 200).pngsave_buffer(keep="none")).decode()


def scaled(picture: Path | bytes, width: int, height: int) -> Any:
    """In sRGB, to fit inside the size. An SVG is read from memory, where it can find no other files."""
    image = vips().Image
    if isinstance(picture, Path) and picture.suffix != ".svg":
        found = image.thumbnail(str(picture), width, height=height, size="down", export_profile="srgb")
    else:
        content = picture.read_bytes() if isinstance(picture, Path) else picture
        found = image.thumbnail_buffer(content, width, height=height)
    return found.colourspace("srgb")


@cache
def _written_in(language: str) -> Markup:
    direction = "rtl" if is_right_to_left(language) else "ltr"
    return Markup(' lang="{}" dir="{}"').format(language.replace("_", "-"), direction)


@pass_context
def _lang(context: Context, text: str) -> Markup:
    """Attributes for a text that has no translation, and so is not in the page's language."""
    language = getattr(text, "language", context["language"])
    return Markup() if language == context["language"] else _written_in(language)


def _css_string(text: str) -> Markup:
    escaped = (each if each.isalnum() or each == " " else f"\\{ord(each):x} " for each in text)
    return Markup(f"'{''.join(escaped)}'")


@cache
def _icon(name: str) -> Markup:
    drawing = (bundled("assets") / "icons" / f"{name}.svg").read_text().strip()
    drawing = drawing.replace(
        ' xmlns="http://www.w3.org/2000/svg"', f' class="icon {name}" aria-hidden="true"'
    )
    return Markup(drawing.replace("#000", "currentColor"))


def _ornament(motif: int, colour: str) -> Markup:
    shapes = motifs.ornament(motif, 50, 50, 36, colour)
    return Markup(f'<svg class="ornament" viewBox="0 0 100 100" aria-hidden="true">{shapes}</svg>')
