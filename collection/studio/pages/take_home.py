"""The current release as a web site, as large-print labels, and as games to cut out."""

from fastapi import APIRouter, HTTPException, Response
from starlette.responses import FileResponse

from collection.dates import days
from collection.errors import CollectionError
from collection.model.interface import SOURCE
from collection.publishing.printing.documents import Order, games, write_pdf
from collection.publishing.printing.kit import PAPERS
from collection.publishing.site.writing import write_zip
from collection.publishing.take_home import current_view
from collection.releases.opening_days import has_ended
from collection.releases.reader import current_release
from collection.studio.jobs import Desk, Job, desks
from collection.studio.web.context import Editor
from collection.studio.wording import told_apart

router = APIRouter(prefix="/take-home")


class _Making(Desk):
    gone = "This file is no longer here. Under Publish, choose Web site and print, and make it again."

    def site(self, exhibition: str | None, job: Job) -> None:
        self.file, self.media_type = self.folder / "web-site.zip", "application/zip"
        self.remarks = write_zip(self._catalogue.folder, self.file, exhibition, job.report).remarks

    def pdf(self, order: Order, job: Job) -> None:
        self.file, self.media_type = self.folder / "made.pdf", "application/pdf"
        self.remarks = write_pdf(self._catalogue.folder, order, self.file, job.report).remarks
        # Only now are the game and the language known to be ids.
        name = "-".join(filter(None, (order.game or "labels", order.language, order.paper)))
        self.file = self.file.rename(self.folder / f"{name}.pdf")


@router.get("")
def take_home(context: Editor, exhibition: str = "") -> Response:
    data = context.catalogue.folder
    view, release = current_view(data, "print", exhibition), current_release(data)
    assert release
    return context.page(
        "take_home",
        shown=view.exhibition(SOURCE),
        exhibitions=told_apart(
            {id: release.title(id) for id in release.exhibitions if not has_ended(release, id, days.today())}
        ),
        games=games(view),
        papers={key: paper.name for key, paper in PAPERS.items()},
    )


@router.post("")
def start(context: Editor) -> Response:
    posted = context.posted
    what, exhibition = posted["make"], posted["exhibition"] or None
    if what != "site" and not (what in ("labels", "game") and posted["paper"] in PAPERS):
        raise CollectionError("Go back and choose what to make, and a size of paper.")
    order = Order(posted["game"] if what == "game" else None, posted["language"], posted["paper"], exhibition)
    making = desks(context).add(_Making(context))
    making.start(lambda job: making.site(exhibition, job) if what == "site" else making.pdf(order, job))
    return context.redirect(f"/take-home/{making.id}")


@router.get("/{making}")
def follow(context: Editor, making: str) -> Response:
    found = desks(context).find(context, _Making, making)
    job = found.waiting()
    return context.page("take_home_file", made=found, job=job, size=0 if job else found.file.stat().st_size)


@router.get("/{making}/file")
def download(context: Editor, making: str) -> Response:
    found = desks(context).find(context, _Making, making)
    if found.waiting():
        raise HTTPException(404)
    return FileResponse(found.file, media_type=found.media_type, filename=found.file.name)
