"""Publishing the drafts, and putting an earlier release back."""

from dataclasses import replace

from fastapi import APIRouter, Response

from collection.catalogue.drafts import Drafts
from collection.catalogue.validation import REFUSED, Invalid
from collection.errors import CollectionError
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.publishing.changes import Changed
from collection.publishing.publish import DraftsMoved, plan, publish
from collection.publishing.release_store import list_releases, put_back
from collection.studio.jobs import jobs
from collection.studio.web.context import Context, Editor, Publisher
from collection.studio.wording import goes_out_of_date, heading, readable, remarks

router = APIRouter()

_BETWEEN_VISITORS = "Kiosks take it up between visitors."


@router.get("/publish")
def review(context: Editor) -> Response:
    return _review(context)


@router.post("/publish")
def publish_drafts(context: Publisher) -> Response:
    catalogue, token = context.catalogue, context.posted["token"]
    try:
        if token != plan(catalogue).token:  # found now, to spare the wait while new screens are drawn
            raise DraftsMoved
        published = publish(catalogue, author=context.author, screens=True, token=token)
    except DraftsMoved:
        refusal = "Nothing was published: someone saved while you were reading. Look again."
        return _review(context, 409, refusal)
    except Invalid:
        return _review(context, 422, "Nothing was published.")
    return context.redirect("/releases", f"Published as release {published.number}. {_BETWEEN_VISITORS}")


@router.get("/releases")
def releases(context: Editor) -> Response:
    releases = list_releases(context.catalogue.folder)
    with context.catalogue.reading() as drafts:
        shown = drafts.several(Exhibition, list({each.exhibition for each in releases}))
    titles = {id: each.document.title for id, each in shown.items()}
    return context.page("releases", releases=releases, titles=titles)


@router.post("/releases/{number}")
def put_release_back(context: Publisher, number: int) -> Response:
    new = put_back(context.catalogue.folder, number, author=context.author)
    return context.redirect("/releases", f"Release {number} is back, as release {new}. {_BETWEEN_VISITORS}")


def _review(context: Context, status: int = 200, refusal: str = "") -> Response:
    catalogue = context.catalogue
    planned, job = plan(catalogue), None
    if planned.changes and not planned.problems:
        job = jobs(context).ask(
            ("publish", planned.token, planned.current),
            lambda job: plan(catalogue, screens=True, progress=job.report),
        )
        try:
            planned = job.outcome.result() if job.claimed else planned
        except CollectionError as error:
            planned = replace(planned, problems=[REFUSED.at(reason=str(error))])
    records = [each.id for each in planned.changes if each.kind is Record]
    with catalogue.reading() as drafts:
        return context.page(
            "publish",
            status,
            plan=planned,
            job=job if job and not job.claimed else None,
            refusal=refusal,
            changes=[_described(drafts, each, records) for each in planned.changes],
            problems=remarks(drafts, planned.problems),
            warnings=remarks(drafts, planned.warnings),
        )


def _described(drafts: Drafts, changed: Changed, records: list[str]) -> tuple[str, Changed]:
    draft = drafts.find(changed.kind, changed.id)
    if draft is None:
        return "", changed
    title, url = heading(drafts, draft.document, records)
    translations = {  # the warnings name those that go out of date
        code: readable(drafts, draft.document, [each for each in found if not goes_out_of_date(each)])
        for code, found in changed.translations.items()
    }
    differences = readable(drafts, draft.document, changed.differences)
    return url, replace(changed, title=title, differences=differences, translations=translations)
