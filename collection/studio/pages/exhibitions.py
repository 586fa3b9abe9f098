"""Exhibitions: their words, look and sensitive terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Response

from collection.catalogue.drafts import by_priority
from collection.catalogue.listing import page_of
from collection.catalogue.pictures.logos import is_lost_on_white
from collection.catalogue.sensitive import own_flags, record_flags
from collection.catalogue.validation import language_problem
from collection.dates import days
from collection.interface.locales import language_name
from collection.model import places
from collection.model.declared import declared
from collection.model.exhibition import Exhibition, Funder, LogoVersion
from collection.model.record import Record
from collection.releases.holdings import current_or_none
from collection.studio.ending import ending_soon
from collection.studio.forms.editing import NEW, Whole, edit
from collection.studio.forms.fields import Choice, Field, Prose, Typed, inputs, section
from collection.studio.forms.rights import day_input
from collection.studio.forms.rows import PlainRows, Rows, Values
from collection.studio.pages.commentary import about_flag
from collection.studio.pages.owners import Owned
from collection.studio.pages.records import written_in
from collection.studio.surveys import surveyed
from collection.studio.web.context import Editor
from collection.studio.web.templating import language_menu, typefaces
from collection.studio.wording import exhibition_names

router = APIRouter(prefix="/exhibitions")

_FLAGGED_RECORDS, _FLAGS_EACH = 10, 25  # on a page
_WORDS = inputs(Exhibition, "title", "introduction")
_DATES = "Outside these days, kiosks show the next exhibition that is open, or else a notice."


class _Lines(Prose):
    """A list typed one to a line."""

    def shown(self, value: Any) -> str:
        return "\n".join(value)

    def parsed(self, text: str) -> list[str]:
        return list(dict.fromkeys(filter(None, map(str.strip, text.splitlines()))))


class _Languages(Values):
    """Every regional form is offered only in a new row, or each row would weigh 50 kB."""

    def fields_of(self, typed: Typed, inside: str) -> Sequence[Field]:
        chosen, options = typed.get(f"{inside}value", ""), language_menu(regions=True)
        if chosen:
            plain = chosen.partition("_")[0]
            forms = {code: name for code, name in options.items() if code.startswith(f"{plain}_")}
            options = language_menu(regions=False) | forms
            options |= {} if language_problem(chosen) else {chosen: language_name(chosen)}
        return [Choice("value", "Language", "", {"": "Choose a language"} | options, required=True)]


@dataclass(frozen=True)
class _Required(Choice):
    """Any of the languages that the exhibition was saved with."""

    widget = "uses"

    def shown(self, value: Any) -> str:
        return " ".join(code for code in self.options if code in (value or ()))

    def parsed(self, text: str) -> Any:
        return [code for code in self.options if code in text.split()]

    def described(self, text: str) -> str:
        return ", ".join(self.options[code] for code in self.parsed(text))


def _required(exhibition: Exhibition) -> Field:
    about = declared(Exhibition, "required_languages")
    options = {code: language_name(code) for code in exhibition.languages}
    return section("", _Required("required_languages", about.label, about.hint, options))


def _funders(exhibition: Exhibition) -> Field:
    codes = [*exhibition.languages, *(each.language for one in exhibition.funders for each in one.versions)]
    options = {"": "Choose a language"} | {code: language_name(code) for code in codes}
    version = [
        *inputs(LogoVersion, "language", options=options, required=True, span=3),
        *inputs(LogoVersion, "file", required=False, span=3),
    ]
    versions = PlainRows.of(Funder, "versions", version, ordered=False)
    return Rows.of(Exhibition, "funders", [*inputs(Funder, "name", "logo", span=3), versions])


@router.get("")
def exhibitions(context: Editor) -> Response:
    with context.catalogue.reading() as drafts:
        live = by_priority(drafts)
        archived = drafts.several(Exhibition, drafts.ids(Exhibition, archived=True)).values()
        firsts = drafts.several(Record, [id for each in live for id in each.records[:5]])
        ending = ending_soon(drafts)
    names = exhibition_names([*live, *(each.document for each in archived)])
    current = current_or_none(context.catalogue.folder)
    return context.page(
        "exhibitions",
        names=names,
        exhibitions=live,
        archived=archived,
        records=firsts,
        current=current,
        ending=ending,
        today=days.today(),
    )


@router.api_route("/_new", methods=["GET", "POST"])
def new_exhibition(context: Editor) -> Response:
    with context.catalogue.reading() as drafts:  # last in line, so that it takes over no kiosk unasked
        priority = max(-1000, min((each.priority for each in drafts.documents(Exhibition)), default=1) - 1)
    return edit(
        context,
        Whole(Exhibition, NEW, "/exhibitions/", {"priority": priority}),
        [section("", *_WORDS)],
        template="new",
        reason="Created the exhibition",
        saved="Exhibition created. Now add its objects.",
        heading="New exhibition",
        lead="Kiosks go on showing the present exhibition until you choose this one and publish.",
        back=("/exhibitions", "Exhibitions"),
    )


@router.api_route("/{id}/settings", methods=["GET", "POST"])
def exhibition_settings(owner: Owned) -> Response:
    exhibition = owner.draft.document
    faces = {"": "The kiosk’s own"} | {name: name for name in (*typefaces(), exhibition.typeface) if name}
    pale = [at for at, name in exhibition.logos.items() if is_lost_on_white(owner.catalogue.media.path(name))]
    fields = [
        section("Words", *_WORDS, *inputs(Exhibition, "credits"), written_in(exhibition.language)),
        section("Dates", day_input(Exhibition, "opens"), day_input(Exhibition, "closes"), hint=_DATES),
        _Languages.of(Exhibition, "languages", [Field("value", "Language")], layout="compact"),
        _required(exhibition),
        section(
            "Look and pace",
            *inputs(Exhibition, "colours.accent", "colours.ground", span=3),
            *inputs(Exhibition, "logo", hint="Kiosks show it on white."),
            *inputs(Exhibition, "typeface", options=faces, span=3),
            *inputs(Exhibition, "idle_seconds", span=3),
        ),
        _funders(exhibition),
        section("Take it home", *inputs(Exhibition, "site_address")),
    ]
    return owner.edit(
        "Settings",
        fields,
        template="exhibition_settings",
        has_pale_logo="logo" in pale,
        pale_funders={
            at.partition(".versions")[0]: places.place(exhibition, at) for at in pale if at != "logo"
        },
        succession=_succession(owner.id, owner.exhibitions),
    )


@router.api_route("/{id}/terms", methods=["GET", "POST"])
def terms(owner: Owned, page: int = 1) -> Response:
    exhibition: Exhibition = owner.draft.document
    flagged: dict[str, int] = {}
    job = None
    if exhibition.sensitive_terms:
        question = "terms", exhibition.sensitive_terms, exhibition.languages
        flagged, job = surveyed(
            owner,
            exhibition,
            question,
            lambda drafts, record: len(record_flags(drafts, record, [exhibition])),
        )
    at = page_of([id for id, count in flagged.items() if count], page, _FLAGGED_RECORDS)
    with owner.catalogue.reading() as drafts:
        records, own = drafts.several(Record, at.items), own_flags(drafts, exhibition)
        found = [own] * (at.number == 1)
        found += (record_flags(drafts, records[id].document, [exhibition]) for id in at.items)
    hint = "One to a line, in any language. End with * to catch any ending. Visitors never see this list."
    return owner.edit(
        "Sensitive terms",
        [section("", _Lines("sensitive_terms", "Terms", hint, lines=6))],
        template="terms",
        lead="The studio flags any text that uses one of these terms and has no content note yet.",
        flags=[(flag, about_flag(flag)) for each in found for flag in each[:_FLAGS_EACH]],
        longer=[each[0].record for each in found if each[_FLAGS_EACH:] and each[0].record],
        total=len(own) + sum(flagged.values()),
        at=at,
        job=job,
        records=records,
    )


@router.post("/{id}/show")
def show_on_kiosks(owner: Owned) -> Response:
    with owner.changing("Changed which exhibition kiosks show") as change:
        others = [each for each in by_priority(change) if each.id != owner.id]
        highest = others[0].priority if others else -1
        if highest == 1000:  # no room above, so the others step down
            for each in others:
                change.amend(Exhibition, each.id, priority=max(-1000, each.priority - 1))
        change.amend(Exhibition, owner.id, priority=min(1000, highest + 1))
    return owner.redirect("/exhibitions", "Kiosks will show this exhibition after the next publish.")


@router.post("/{id}/archive")
def archive_exhibition(owner: Owned) -> Response:
    with owner.changing("Archived") as change:
        succession = _succession(owner.id, by_priority(change))
        change.archive(Exhibition, owner.id, base=change.draft(Exhibition, owner.id).revision)
    return owner.redirect("/exhibitions", f"Archived. Its records are untouched.{succession}")


def _succession(id: str, exhibitions: list[Exhibition]) -> str:
    """What kiosks will show once this one is archived, if it is the chosen one."""
    if not exhibitions or exhibitions[0].id != id:
        return ""
    if not (following := next((each for each in exhibitions[1:] if each.records), None)):
        return " No other exhibition has any objects, so nothing can be published until one does."
    name = exhibition_names(exhibitions)[following.id][:120]
    return f" After the next publish, kiosks will show “{name}” in its place, unless you choose another."
