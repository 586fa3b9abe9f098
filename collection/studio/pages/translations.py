"""Translating documents and the kiosk's own words, how far each language has got, and translators' files."""

from collections import Counter
from dataclasses import dataclass
from math import ceil
from typing import Any, Literal, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Response
from pydantic import ValidationError

from collection.catalogue import texts
from collection.catalogue.change import Change
from collection.catalogue.coverage import Line, lines
from collection.catalogue.drafts import Drafts, Revision, by_priority
from collection.catalogue.history import differences
from collection.catalogue.validation import language_problem, located_problems
from collection.interface import bundled
from collection.interface.locales import language_name
from collection.interface.messages import Message
from collection.model import places, walk
from collection.model.blocks import FilmBlock, RecordingBlock, in_language
from collection.model.fields import Document, MediaKind
from collection.model.folding import folded
from collection.model.interface import INTERFACE_ID, SOURCE, Interface, interface
from collection.model.translation import Translation
from collection.publishing import sign_off
from collection.studio.forms.editing import Subject, edit
from collection.studio.forms.fields import Data, Field, Prose, Radios, Section
from collection.studio.forms.form import Form
from collection.studio.pages.coverage import coverage_page
from collection.studio.pages.owners import Owned
from collection.studio.signed import by_revision
from collection.studio.web.context import OVERTAKEN, Context, Editor, Gone
from collection.studio.wording import INTERFACE_URL, beside_field, sentence, translation_key

router = APIRouter()
shared_router = APIRouter()  # under records, games and exhibitions
_CHOSEN = {"reviewed": "Reviewed", "model-translated": "Model-translated"}
_PAGE = 25  # messages
_VERSIONS = 10  # to a page
_Show = Literal["", "unreviewed", "missing"]
_FILTERS = {"": "Everything", "unreviewed": "Not yet reviewed", "missing": "Missing"}


@router.get("/translations")
def translations(context: Editor) -> Response:
    with context.catalogue.reading() as drafts:
        shown = by_priority(drafts)
    return context.redirect(f"/exhibitions/{shown[0].id}/coverage" if shown else "/exhibitions")


@router.get("/exhibitions/{id}/coverage")
def show_coverage(owner: Owned) -> Response:
    return coverage_page(owner)


def _line_fields(line: Line) -> Field:
    key = translation_key(line.path)
    status = Radios(f"{key}.status", f"{line.place}, status", "", _CHOSEN)
    return Section(key, line.place, "", [Prose(f"{key}.text", line.place), status])


def _posted_lines(context: Context, every: list[Line]) -> list[Line]:
    """Those that the page showed, whatever has been reviewed since."""
    return [line for line in every if f"{translation_key(line.path)}.text" in context.posted.fields]


@dataclass(frozen=True)
class _Translating(Subject):
    document: Document
    language: str
    onward: str

    def history(self, drafts: Drafts) -> list[Revision]:
        return drafts.history(type(self.document), self.document.id, self.language)

    def data(self, drafts: Drafts, revision: int) -> Data:
        stored = drafts.translations(type(self.document), self.document.id, self.language, revision).entries
        return {
            translation_key(path): {"text": text, "status": status if status in _CHOSEN else None}
            for path, (text, status) in texts.standings_in(self.document, self.language, stored).items()
        }

    def save(self, change: Change, form: Form, data: Data, latest: int) -> str:
        before, entries = self.data(change, latest), dict[str, Translation | None]()
        for key, entry in data.items():
            if form.text("all-reviewed") and form.text(f"{key}.text"):
                entry["status"] = "reviewed"
            if entry == before[key]:
                continue
            path, status = key.replace("/", "."), entry["status"] or "reviewed"
            # From the source that the page showed, so that one changed meanwhile leaves this out of date.
            fields = {**entry, "source": form.text(f"{key}.source"), "status": status}
            try:
                entries[path] = Translation.model_validate(fields) if entry["text"] else None
            except ValidationError as error:
                for _, refused in located_problems(error, fields):
                    form.blame((key, "text"), beside_field(refused))
            if entry["text"] and (
                problem := texts.problem(
                    self.document, self.language, path, entry["text"], [before[key]["text"]]
                )
            ):
                form.blame((key, "text"), sentence(f"this {problem}"))
        if not form.errors:
            change.translate(type(self.document), self.document.id, self.language, entries, base=latest)
        return self.onward

    def edit(self, context: Context, every: list[Line], shown: list[Line], **values: Any) -> Response:
        fields, counts = (
            [_line_fields(line) for line in shown],
            Counter(line.status_as_read for line in every),
        )
        values |= {"language": self.language, "lines": shown, "counts": counts}
        return edit(context, self, fields, reason="Edited the translation", **values)


@shared_router.get("/{id}/translations")
def choose_language(owner: Owned) -> Response:
    if not owner.languages:
        return owner.page("no_languages")
    return owner.redirect(f"{owner.url}/translations/{owner.languages[0]}")


@shared_router.api_route("/{id}/translations/{language}", methods=["GET", "POST"])
def translate(owner: Owned, language: str, unfinished: bool = False) -> Response:
    document = owner.draft.document
    if language_problem(language):
        raise HTTPException(404)
    if language == document.language:
        if owner.posting:
            raise Gone(
                f"The original is now said to be in {language_name(language)}.", f"{owner.url}/history"
            )
        return owner.redirect(f"{owner.url}/translations")
    with owner.catalogue.reading() as drafts:
        every = lines(drafts, document, language)
    wanted = [line for line in every if not (unfinished and line.status_as_read == "reviewed")]
    shown = _posted_lines(owner, every) if owner.posting else wanted
    subject = _Translating(document, language, owner.path + ("?unfinished=1" if unfinished else ""))
    heading = f"{language_name(language)} translation"
    return subject.edit(
        owner,
        every,
        shown,
        template="translate",
        heading=heading,
        unfinished=unfinished,
        pictures=_pictures(document, shown),
        unsubtitled=_unsubtitled(document, language),
    )


def _pictures(document: Document, shown: list[Line]) -> dict[str, str]:
    """By path, the picture that an item's first text is about: a card, a hotspot or an alt text needs it."""
    waiting = {
        path.rpartition(".")[0]: each.name
        for path, each in reversed(walk.attachments(document).items())
        if each.kind is MediaKind.PICTURE and "." in path
    }
    return {line.path: name for line in shown if (name := waiting.pop(line.path.rpartition(".")[0], ""))}


def _unsubtitled(document: Document, language: str) -> list[tuple[str, str]]:
    """The story's id and the place of each film or recording that has timed words, but not in it."""
    return [
        (story.id, places.place(document, f"stories.{story.id}.passages.{block.id}"))
        for story in getattr(document, "stories", ())
        for block in story.passages
        if isinstance(block, FilmBlock | RecordingBlock)
        and block.subtitles
        and not in_language(block.subtitles, language)
    ]


class _Page(NamedTuple):
    items: list[Any]
    number: int
    pages: int


def _page_of(items: list[Any], asked: int, size: int) -> _Page:
    pages = max(1, ceil(len(items) / size))
    number = min(max(1, asked), pages)
    return _Page(items[(number - 1) * size :][:size], number, pages)


def _check(language: str) -> None:
    if language == SOURCE or language_problem(language):
        raise HTTPException(404)


def _by_message(found: list[Line], language: str) -> dict[Message, list[Line]]:
    grouped: dict[Message, list[Line]] = {}
    for line in found:
        grouped.setdefault(bundled.wordings(language)[line.path].message, []).append(line)
    parts = bundled.messages()
    order = list(dict.fromkeys(parts.values()))  # each part of the kiosk is kept together
    return dict(sorted(grouped.items(), key=lambda each: order.index(parts[each[0]])))


def _as_read(line: Line) -> str:
    return line.text or (line.inherited.text if line.inherited else "")


def _is_wanted(message: Message, forms: list[Line], q: str, show: str) -> bool:
    words = folded(" ".join([bundled.messages()[message], *(f"{e.source} {_as_read(e)}" for e in forms)]))
    statuses = {each.status_as_read for each in forms}
    is_shown = {"": True, "unreviewed": statuses != {"reviewed"}, "missing": "missing" in statuses}[show]
    return is_shown and all(each in words for each in folded(q).split())


@router.api_route(INTERFACE_URL + "/{language}", methods=["GET", "POST"])
def translate_interface(
    context: Editor, language: str, q: str = "", show: _Show = "", page: int = 1
) -> Response:
    _check(language)
    with context.catalogue.reading() as drafts:
        every, exhibitions = lines(drafts, interface(), language), by_priority(drafts)
        standing = sign_off.standing_of(drafts, (Interface, INTERFACE_ID))
    found = [
        forms for each, forms in _by_message(every, language).items() if _is_wanted(each, forms, q, show)
    ]
    at = _page_of(found, page, _PAGE)
    on_page = [line for forms in at.items for line in forms]
    shown = _posted_lines(context, every) if context.posting else on_page
    again = f"{context.path}?{urlencode({'q': q, 'show': show})}&page="
    offered = dict.fromkeys(code for each in exhibitions for code in each.languages if code != SOURCE)
    return _Translating(interface(), language, f"{again}{at.number}").edit(
        context,
        every,
        shown,
        template="interface",
        standing=standing,
        heading=f"{Interface.title} in {language_name(language)}",
        languages=list(offered),
        exhibition=next((each for each in exhibitions if language in each.languages), None),
        messages=_by_message(shown, language),
        parts=bundled.messages(),
        wordings=bundled.wordings(language),
        comes_translated=bundled.is_given(language),
        asked={"q": q, "show": show},
        filters=_FILTERS,
        total=sum(map(len, found)),
        at=at,
        again=again,
    )


@router.get(INTERFACE_URL + "/{language}/history")
def interface_history(context: Editor, language: str, page: int = 1) -> Response:
    _check(language)
    with context.catalogue.reading() as drafts:
        every = drafts.history(Interface, INTERFACE_ID, language)
        at = _page_of(every, page, _VERSIONS)
        revisions = [
            (each, differences(drafts, Interface, INTERFACE_ID, each.number - 1, each.number, language))
            for each in at.items
        ]
        steps = by_revision(drafts, (Interface, INTERFACE_ID), every)
    latest = next(iter(every), None)
    return context.page(
        "interface_history", steps=steps, language=language, revisions=revisions, latest=latest, at=at
    )


@router.post(INTERFACE_URL + "/{language}/history")
def restore_interface(context: Editor, language: str) -> Response:
    _check(language)
    number, base = context.posted.number("version"), context.posted.number("base")
    with context.changing(f"Restored version {number}") as change:
        # By its time too, since numbers are used again once a backup is restored.
        latest = [
            (each.number, str(each.made_at)) for each in change.history(Interface, INTERFACE_ID, language)
        ]
        if latest[:1] != [(base, context.posted["stamp"])]:
            raise HTTPException(409, OVERTAKEN)
        change.restore_translations(Interface, INTERFACE_ID, language, number, base=base)
    return context.redirect(context.path, f"Version {number} is the draft again.")
