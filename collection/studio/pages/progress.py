"""Following work that is under way, and cancelling it."""

from concurrent.futures import wait

from fastapi import APIRouter, Response
from starlette.responses import JSONResponse

from collection.studio.jobs import PATIENCE_SECONDS, jobs
from collection.studio.web.context import Editor, own_page

router = APIRouter()


@router.get("/progress/{job}")
def progress(context: Editor, job: str) -> Response:
    """For the script that saves a curator from reloading a page that waits."""
    running = jobs(context).running(job)
    return JSONResponse({"done": running.done, "total": running.total} if running else None)


@router.post("/progress/{job}/cancel")
def cancel(context: Editor, job: str) -> Response:
    notice = "It had already finished, so there was nothing to cancel."
    if running := jobs(context).running(job):
        running.cancel()
        if not wait([running.outcome], PATIENCE_SECONDS).done:
            notice = "Cancelled. It stops when the step that it is on is done."
        elif running.outcome.exception():
            notice = "Cancelled."
    return context.redirect(own_page(context.posted["back"]), notice)
