"""How the daily backup went, and where it is."""

from fastapi import APIRouter
from starlette.responses import Response

from collection.backups import daily
from collection.studio.web.context import Editor, Publisher

router = APIRouter()


@router.get("/backups")
def backups(context: Editor) -> Response:
    is_under_way = context.request.app.state.backups.is_wanted
    return context.page(
        "backups", backup=daily.record(context.catalogue.folder), kept=daily.KEPT, is_under_way=is_under_way
    )


@router.post("/backups")
def back_up_now(context: Publisher) -> Response:
    context.request.app.state.backups.is_wanted = True
    return context.redirect("/backups")
