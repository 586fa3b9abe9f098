"""What a curator sees when a request cannot be met."""

import json
from urllib.parse import urlencode

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from collection.catalogue.change import Conflict
from collection.errors import CollectionError
from collection.studio.web.context import Context
from collection.studio.web.guard import SignedOut
from collection.studio.web.headers import HEADERS

_HEADINGS = {403: "That is not allowed", 404: "There is no such page", 409: "A colleague got there first"}
_NO_PAGE = "The address may be mistyped, or what it led to may have been removed."


class TurnedAway(HTTPException):
    """A refusal for a program, which is given a sentence and not a page."""


def not_found() -> HTTPException:
    return HTTPException(404)


def overtaken() -> HTTPException:
    return HTTPException(
        409,
        "Nothing was changed, because someone saved a newer version after you opened the page. "
        "Go back, reload the page to see their work, and try again.",
    )


def explain_failures(app: FastAPI) -> None:
    expected = (HTTPException, RequestValidationError, CollectionError, ClientDisconnect)
    for kind in (*expected, Exception):
        app.add_exception_handler(kind, _failure)
    app.add_exception_handler(SignedOut, _sign_in_first)
    app.add_exception_handler(TurnedAway, _in_plain_text)


def _context(request: Request) -> Context:
    return getattr(request.state, "context", None) or Context(request)


def _in_plain_text(_: Request, error: Exception) -> Response:
    assert isinstance(error, TurnedAway)
    return PlainTextResponse(f"{error.detail}\n", error.status_code, error.headers)


def _sign_in_first(request: Request, _: Exception) -> Response:
    context = _context(request)
    here = f"{context.path}?{request.url.query}".removesuffix("?")
    if here == "/sign-out":
        return context.redirect("/sign-in")
    if not context.posting:
        return context.redirect("/sign-in" if here == "/" else f"/sign-in?{urlencode({'next': here})}")
    # The guard has checked the CSRF token, so this is the curator's own typing.
    typed = {name: text for name, text in context.posted.fields.items() if "password" not in name}
    kept = json.dumps(typed, ensure_ascii=False)
    lost = ", ".join(upload.filename for upload in context.posted.uploads[:20])
    return context.page("sign_in", 401, next=here, kept=kept, lost=lost, username="", error="", empty=False)


def _failure(request: Request, error: Exception) -> Response:
    match overtaken() if isinstance(error, Conflict) else error:
        case HTTPException(status_code=404 | 405) | RequestValidationError():
            status, message = 404, _NO_PAGE
        case HTTPException(status_code=status, detail=message):
            pass
        case CollectionError() | ClientDisconnect():
            status, message = 422, str(error)
        case _:
            status = 500
            message = (
                "The studio met a fault of its own. Go back: your browser should still have what you typed. "
                "If it happens again, tell your technician, who will find the details in the studio's log."
            )
    heading = _HEADINGS.get(status, "That could not be done")
    response = _context(request).page("failure", status, heading=heading, message=message)
    response.headers.update(HEADERS)  # the page for a fault of our own is sent past all middleware
    return response
