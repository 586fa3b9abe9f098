"""Add cards from one photograph of the pack: upload it, then correct, name and group what was found."""

from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from itertools import product
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import FileResponse

from collection.card_photos.photographs import Outline, Photograph, Photographs, is_outline
from collection.catalogue.change import Change
from collection.catalogue.media import Staging
from collection.catalogue.pictures.thumbnails import MEDIA_TYPE
from collection.errors import CollectionError
from collection.model.families.base import Editing
from collection.model.pack import FAMILIES, Card, Pack
from collection.model.printing import LONGEST_ON_A_CARD
from collection.model.record import Record
from collection.studio import games
from collection.studio.forms.editing import SAVED, save_checked, unused_id
from collection.studio.forms.fields import Choice, Count, Data, Field, Radios, Tick, inputs
from collection.studio.forms.form import WHOLE_FORM, Form
from collection.studio.forms.rows import PlainRows, fresh_id
from collection.studio.pages.owners import Owned, Owner
from collection.studio.photographed_cards import KEEP, REPLACE, add_photographed, ticks
from collection.studio.web.context import Editor
from collection.studio.wording import sentence

router = APIRouter(prefix="/games/{id}/photograph")
_MOST_CARDS = 200  # in one photograph
_PREVIEW_SIDE = 400
_CORNERS = ("Top left", "Top right", "Bottom right", "Bottom left")
_PLACES = [
    Count(f"{axis}{at}", f"{corner}, {way}", required=True, span=3)
    for at, corner in enumerate(_CORNERS)
    for axis, way in (("x", "across"), ("y", "down"))
]
_ATTESTED = Tick("attested", "These cards are attested", "The real pack is known to have them.")
_WITH_CARDS = {name: each.editing for name, each in FAMILIES.items() if each.editing.card_fields}
_NO_CARDS = (
    "No cards were found in “{}”. Lay them apart on a plain cloth of another colour, with all of each card "
    "in view, and photograph them from above. Or outline them yourself, with “Add a card”."
)


class _Refused(Exception):
    """Rolls the transaction back."""


@router.api_route("", methods=["GET", "POST"])
def from_a_photograph(owner: Owned) -> Response:
    if not owner.posted["photograph"]:
        return _upload(owner)
    photograph = Photographs(owner.catalogue.folder).open(owner.posted["photograph"])
    form = _form(owner, dict(owner.posted.fields))
    if owner.posted["do"]:
        _obey(form, photograph, owner.posted["do"])
    elif _saved(owner, form, photograph):
        return owner.redirect(owner.url, SAVED)
    return _review(owner, form, photograph)


@router.get("/picture")
def photograph_picture(
    context: Editor,
    name: str,
    corners: Annotated[str, Query(pattern=r"^(\d{1,5}(,\d{1,5}){7})?$")] = "",
    camera: Annotated[str, Query(pattern=r"^(-?\d\.\d{1,4},){2}\d{1,2}\.\d{1,4}$")] = "0.0,0.0,1.0",
) -> Response:
    """The whole photograph, or the card at these corners."""
    photographs, kept = Photographs(context.catalogue.folder), {"Cache-Control": "private, max-age=86400"}
    with suppress(CollectionError):
        photograph = photographs.open(name)
        if not corners:
            return FileResponse(photographs.media.thumbnail(name, 2048), 200, kept, MEDIA_TYPE)
        across, down, focus = map(float, camera.split(","))
        if focus and (card := _outline(corners.split(","), photograph)):
            return Response(
                photograph.crop(card, (across, down, focus), _PREVIEW_SIDE), 200, kept, "image/jpeg"
            )
    raise HTTPException(404)


def _upload(owner: Owner) -> Response:
    titles = {name: each.title for name, each in _WITH_CARDS.items()}
    explanations = {name: each.explanation for name, each in _WITH_CARDS.items()}
    fields = [] if owner.pack else [Radios("family", "Rules", "", titles, None, explanations, required=True)]
    form = Form(fields, {"family": owner.posted["family"] or next(iter(titles))})
    if owner.posting:
        try:
            if not (uploads := owner.posted.files("file")):
                raise CollectionError("Choose the photograph first.")
            called = f"The file “{uploads[0].filename}”"
            photograph = Photographs(owner.catalogue.folder).take(uploads[0].received(), called)
        except CollectionError as error:
            form.errors["file"] = sentence(str(error))
        else:
            form = _form(owner, {"family": owner.posted["family"]})
            for card in photograph.find_cards()[:_MOST_CARDS]:
                _place(form, _new_row(form), card)
            return _review(
                owner, form, photograph, "" if _rows(form) else _NO_CARDS.format(uploads[0].filename)
            )
    return owner.page("photograph_upload", 422 if form.errors else 200, form=form)


def _editing(owner: Owner, family: str) -> Editing:
    if owner.pack:
        return owner.pack.settings.editing
    if family not in _WITH_CARDS:
        raise CollectionError("This record has no game now. Go back, and choose the rules from the list.")
    return _WITH_CARDS[family]


def _form(owner: Owner, typed: dict[str, str]) -> Form:
    editing = _editing(owner, typed.get("family", ""))
    keep = "Keep it, and count these as more copies" if "copies" in editing.card_fields else "Keep it"
    fields = [
        Field("name", "Name"),
        *([Field("group", editing.group_word)] if "group" in editing.card_fields else []),
        *(inputs(Card, name, hint="")[0] for name in ticks(editing)),
        Tick("back", "The back of the cards"),
        Choice("already", "The game’s picture", "", {"": "Choose", REPLACE: "Replace it", KEEP: keep}),
    ]
    return Form([PlainRows("cards", "Card", "", [*fields, *_PLACES]), _ATTESTED], typed, unsaved=True)


def _rows(form: Form) -> list[str]:
    """The prefix of each card's controls."""
    return [f"cards.{key}." for key in dict.fromkeys(form.text("cards").split())]


def _new_row(form: Form) -> str:
    form.typed["cards"] = f"{form.text('cards')} {fresh_id('card')}"
    return _rows(form)[-1]


def _place(form: Form, row: str, card: Outline) -> None:
    numbers = (str(number) for corner in card for number in corner)
    form.typed |= {row + field.key: number for field, number in zip(_PLACES, numbers, strict=True)}


def _outline(texts: list[str], photograph: Photograph) -> Outline | None:
    if not all(text.isdecimal() and len(text) < 6 for text in texts):
        return None
    corners = list(zip(map(int, texts[::2]), map(int, texts[1::2]), strict=True))
    width, height = photograph.size
    return corners if is_outline(corners) and all(x <= width and y <= height for x, y in corners) else None


def _outlines(form: Form, photograph: Photograph) -> dict[str, Outline]:
    """By row, of those whose corners make sense."""
    every = {
        row: _outline([form.text(row + each.key) for each in _PLACES], photograph) for row in _rows(form)
    }
    return {row: card for row, card in every.items() if card}


def _obey(form: Form, photograph: Photograph, button: str) -> None:
    """Obey "add", "turn" for every card, or "turn", "remove" or "show" with a row's key."""
    action, _, key = button.partition(" ")
    cards, chosen = _outlines(form, photograph), f"cards.{key}."
    if action == "add" and len(_rows(form)) < _MOST_CARDS:
        _place(form, row := _new_row(form), _room_for_another(list(cards.values()), photograph.size))
        form.focus = f"{row}x0"
    elif action == "remove" and chosen in (rows := _rows(form)):
        form.typed["cards"] = " ".join(each for each in form.text("cards").split() if each != key)
        neighbours = rows[rows.index(chosen) + 1 :] or rows[-2:-1]
        form.focus = f"{neighbours[0]}name" if neighbours else "add"
    else:
        form.focus = button
        for row, card in cards.items():
            if action == "turn" and (row == chosen or not key):
                _place(form, row, [card[3], *card[:3]])


def _room_for_another(cards: list[Outline], size: tuple[int, int]) -> Outline:
    """As large as the others, and as far from them as it can be without leaving their midst."""
    boxes = [[(min(axis), max(axis)) for axis in zip(*card, strict=True)] for card in cards]
    boxes = boxes or [[(side * 2 // 5, side * 3 // 5) for side in size]]
    width, height = (
        sorted(end - start for start, end in axis)[len(boxes) // 2] for axis in zip(*boxes, strict=True)
    )
    starts = [[start for start, _ in axis] for axis in zip(*boxes, strict=True)]
    x, y = max(
        product(*(range(min(axis), max(axis) + 1, 1 + max(size) // 100) for axis in starts)),
        key=lambda at: min(
            max(abs(at[0] - left) / width, abs(at[1] - top) / height)
            for left, top in zip(*starts, strict=True)
        ),
    )
    x, y = min(x, size[0] - width), min(y, size[1] - height)
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def _review(owner: Owner, form: Form, photograph: Photograph, warning: str = "") -> Response:
    cards = _outlines(form, photograph)
    typed_groups = [form.text(f"{row}group") for row in _rows(form)]
    return owner.page(
        "photograph",
        422 if form.errors else 200,
        form=form,
        photograph=photograph,
        cards=cards,
        camera=",".join(f"{each:.4f}" for each in photograph.camera(list(cards.values()))),
        editing=_editing(owner, form.text("family")),
        groups=dict.fromkeys(
            [*(each.name for each in (owner.pack.groups if owner.pack else ())), *typed_groups]
        ),
        warning=warning,
    )


def _saved(owner: Owner, form: Form, photograph: Photograph) -> bool:
    data: Data = {}
    form.read(data)
    cards = _outlines(form, photograph)
    form.errors |= dict(_faults(form, cards, photograph))
    if form.errors:
        return False
    camera = photograph.camera(list(cards.values()))
    # The cards are cut before the catalogue is locked, since that takes seconds.
    try:
        with owner.catalogue.media.staging() as staging:
            for row, card in zip(data["cards"], cards.values(), strict=True):
                row["picture"] = staging.prepare(BytesIO(photograph.crop(card, camera)), "A card")
            with owner.changing("Added cards from a photograph") as change:
                _save(owner, change, form, data, staging)
    except _Refused:
        pass
    except CollectionError as error:
        form.errors[WHOLE_FORM] = str(error)
    except OSError as error:
        form.errors[WHOLE_FORM] = f"The cards could not be stored ({error.strerror}). Tell your technician."
    return not form.errors


def _faults(form: Form, cards: dict[str, Outline], photograph: Photograph) -> Iterator[tuple[str, str]]:
    width, height = photograph.size
    if not 0 < len(_rows(form)) <= _MOST_CARDS:
        yield WHOLE_FORM, f"Outline at least one card, and at most {_MOST_CARDS}."
    for row in _rows(form):
        if row not in cards:
            yield (
                f"{row}x0",
                f"The corners must go clockwise round the card, within {width} across and {height} down.",
            )
        if (length := len(form.text(f"{row}name"))) > (limit := LONGEST_ON_A_CARD["name"]):
            yield f"{row}name", f"This has {length} characters, and a card has room for {limit}. Shorten it."


def _save(owner: Owner, change: Change, form: Form, data: Data, staging: Staging) -> None:
    """Into whatever the pack holds by now, so there is nothing to conflict with."""
    record = change.draft(Record, owner.record.id).document
    played = change.find(Pack, record.pack or "")
    if played and form.typed.pop("family", ""):
        raise CollectionError("This record has just been given a game. Save again to add these cards to it.")
    if played:
        pack = played.document.model_dump(mode="json")
    else:
        pack = {
            "id": unused_id(change, Pack, record.title),
            "language": record.language,
            "cards": [],
            "groups": [],
        }
        games.set_family(pack, form.text("family"))
    with games.settings_following(pack):
        for at, field, why in add_photographed(pack, data["cards"], attested=data["attested"]):
            form.errors[_rows(form)[at] + field] = why
    if form.errors:
        raise _Refused
    staging.keep()
    whole = Form([], {})  # the pack's cards are not in the order of the form's
    save_checked(change, whole, Pack, pack, played.revision if played else 0)
    if whole.errors:
        raise CollectionError(whole.errors[WHOLE_FORM])
    if not played:
        change.amend(Record, record.id, pack=pack["id"])
