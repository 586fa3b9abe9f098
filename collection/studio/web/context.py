"""A request's way in and out: who may reach a page, what it is given, and how it answers or fails.

A page names `Anyone`, `Editor` or `Publisher` as the type of its context.
"""

import json
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractContextManager, AsyncExitStack
from dataclasses import dataclass, field
from hashlib import sha256
from typing import IO, Annotated, Literal, TypeVar
from urllib.parse import quote, unquote, urlencode

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response, StreamingResponse

from collection.catalogue.catalogue import Catalogue
from collection.catalogue.change import Change, Conflict
from collection.catalogue.database import Unavailable
from collection.catalogue.scratch import scratch_folder
from collection.errors import CollectionError
from collection.studio.accounts import Account, Logins
from collection.studio.web.posted import Posted, is_password, read_posted
from collection.studio.web.repeats import Repeated, Repeats, Sending, sending_key
from collection.studio.web.templating import templates

_NOTICE_LENGTH = 300  # characters; a cookie holds 4 kB
# "browser" holds the CSRF secret. It outlives a login, so that a form opened before signing in again is good.
Cookie = Literal["login", "browser", "notice"]
_SECONDS: dict[Cookie, int | None] = {"login": None, "browser": 365 * 24 * 3600, "notice": 60}
_HEADINGS = {
    403: "That is not allowed",
    404: "There is no such page",
    409: "A colleague got there first",
    503: "The catalogue is out of reach",
}
T = TypeVar("T")
_OWN_PAGE = re.compile(r"/(?![/\\])[!-~]*")
_NO_PAGE = "The address may be mistyped, or what it led to may have been removed."
_GONE = "Nothing was saved, because what this form belongs to has been removed since you opened it."
_FORGED = (
    "Nothing was changed, because this form did not come from the studio in this browser. Go back, "
    "copy anything that you typed, and reload the page. The studio needs cookies to be allowed."
)
OVERTAKEN = (
    "Nothing was changed, because someone saved a newer version after you opened the page. "
    "Go back, reload the page to see their work, and try again."
)
CHANGED_TOO = "A colleague changed this to “{}” while you were editing. Save again to use yours instead."
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; img-src 'self'; style-src 'self'; script-src 'self'; connect-src 'self'; "
        "media-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


def csrf_token(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


@dataclass
class Context:
    request: Request
    account: Account | None = None
    posted: Posted = field(default_factory=Posted)

    @property
    def catalogue(self) -> Catalogue:
        catalogue: Catalogue = self.request.app.state.catalogue
        return catalogue

    @property
    def curator(self) -> Account:
        assert self.account, "only pages behind the guard ask"
        return self.account

    @property
    def author(self) -> str:
        return self.curator.name

    @property
    def posting(self) -> bool:
        return self.request.method not in ("GET", "HEAD")

    @property
    def path(self) -> str:
        return quote(self.request.scope["path"])

    @property
    def address(self) -> str:
        """The client's, as the trusted proxy reports it."""
        return self.request.client.host if self.request.client else ""

    def changing(self, reason: str) -> AbstractContextManager[Change]:
        return self.catalogue.changing(self.author, reason)

    def cookie(self, cookie: Cookie) -> str:
        return self.request.cookies.get(self._cookie_name(cookie), "")

    def set_cookie(self, response: Response, cookie: Cookie, value: str) -> None:
        """No script and no other site can read it. An empty value removes it."""
        name, age = self._cookie_name(cookie), _SECONDS[cookie] if value else 0
        secure = self.request.scope["scheme"] == "https"
        response.set_cookie(name, value, max_age=age, secure=secure, httponly=True, samesite="lax")

    def _cookie_name(self, cookie: Cookie) -> str:
        # Browsers let no neighbouring subdomain set a cookie with this prefix.
        return f"{'__Host-' if self.request.scope['scheme'] == 'https' else ''}studio-{cookie}"

    def page(self, template: str, status: int = 200, /, **values: object) -> Response:
        known = self.cookie("browser")
        secret = known or secrets.token_urlsafe(32)
        notice = unquote(self.cookie("notice"))
        common = {"account": self.account, "csrf": csrf_token(secret), "notice": notice, "path": self.path}
        common["once"] = secrets.token_urlsafe(
            9
        )  # tells a form sent twice from the same thing asked for twice
        response = HTMLResponse(templates.get_template(f"{template}.html").render(common | values), status)
        if not (self.posting or "form" in values):  # a form is kept, or Back would forget what was typed
            response.headers["Cache-Control"] = "no-store"
        if not known:
            self.set_cookie(response, "browser", secret)
        if notice:
            self.set_cookie(response, "notice", "")
        return self._answer(response)

    def redirect(self, path: str, notice: str = "") -> Response:
        """The next page shows the notice, once."""
        response = RedirectResponse(path, 303)
        if notice:
            self.set_cookie(response, "notice", quote(notice[:_NOTICE_LENGTH], safe=""))
        return self._answer(response)

    def _answer(self, response: Response) -> Response:
        if sending := getattr(self.request.state, "sending", None):
            sending.answer = response
        return response


def download(written: IO[bytes], name: str, media_type: str) -> Response:
    """Sends a file without holding it in memory, and then closes it."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Length": str(written.tell())}

    def pieces() -> Iterator[bytes]:
        with written:
            written.seek(0)
            yield from iter(lambda: written.read(1 << 18), b"")

    return StreamingResponse(pieces(), headers=headers, media_type=media_type)


class SignedOut(Exception):
    """A stranger, or a curator whose login has expired."""


class Gone(HTTPException):
    """What a form was editing has been removed. `history` is the page that can bring it back."""

    def __init__(self, message: str, history: str) -> None:
        super().__init__(409, message)
        self.history = history


async def anyone(request: Request) -> AsyncIterator[Context]:
    """Finds the account, reads what was posted, and refuses a write that is forged or repeated."""
    context = request.state.context = Context(request)
    outage = None
    if token := context.cookie("login"):
        try:
            context.account = await run_in_threadpool(Logins(context.catalogue).account, token)
        except Unavailable as error:
            outage = error  # the form is read first, so that its typing can be handed back
    async with AsyncExitStack() as stack:
        if context.posting:
            # Browsers say where a form came from. Unlike a cookie, this tells two ports apart.
            if request.headers.get("sec-fetch-site", "same-origin") not in ("same-origin", "none"):
                raise HTTPException(403, _FORGED)
            folder = None
            if context.account and request.headers.get("content-type", "").startswith("multipart/"):
                folder = stack.enter_context(scratch_folder(context.catalogue.folder))
            posted = await read_posted(request, folder)
            secret, sent = context.cookie("browser"), posted.fields.pop("csrf", "")
            if not (secret and secrets.compare_digest(csrf_token(secret).encode(), sent.encode())):
                raise HTTPException(403, _FORGED)
            context.posted = posted
            # A login that has ended is given no earlier answer, unless this very form ended it.
            may_repeat = context.account or not token or any(map(is_password, posted.fields))
            if (once := posted.fields.pop("once", "")) and may_repeat:
                repeats: Repeats = request.app.state.repeats
                key = sending_key(posted, secret, token, once, str(request.url))
                request.state.sending = Sending(key, is_edit="seen" in posted.fields)
                await stack.enter_async_context(repeats.once(secret, request.state.sending))
        if outage:
            raise outage
        yield context


Anyone = Annotated[Context, Depends(anyone)]


async def editor(context: Anyone) -> Context:
    if context.account is None:
        raise SignedOut
    return context


Editor = Annotated[Context, Depends(editor)]


async def publisher(context: Editor) -> Context:
    if not context.curator.publishes:
        raise HTTPException(403, "Only a publisher can do this. Ask a colleague who has that role.")
    return context


Publisher = Annotated[Context, Depends(publisher)]


async def administrator(context: Editor) -> Context:
    if not context.curator.administers:
        raise HTTPException(403, "Only an administrator can do this. Ask a colleague who has that role.")
    return context


Administrator = Annotated[Context, Depends(administrator)]


class TurnedAway(HTTPException):
    """A refusal for a program, which is given a sentence and not a page."""


def own_page(path: str) -> str:
    """Where a form asks to go next, unless that would leave the studio."""
    return path if _OWN_PAGE.fullmatch(path) else "/"


def or_404(found: T | None) -> T:
    if found is None:
        raise HTTPException(404)
    return found


def explain_failures(app: FastAPI) -> None:
    expected = (HTTPException, RequestValidationError, CollectionError, ClientDisconnect, SignedOut, Repeated)
    for kind in (*expected, Exception):
        app.add_exception_handler(kind, _failure)


def _sign_in_first(context: Context) -> Response:
    here = f"{context.path}?{context.request.url.query}".removesuffix("?")
    if here == "/sign-out":
        return context.redirect("/sign-in")
    if not context.posting:
        return context.redirect("/sign-in" if here == "/" else f"/sign-in?{urlencode({'next': here})}")
    # The guard has checked the CSRF token, so this is the curator's own typing.
    kept = json.dumps(context.posted.to_resend(), ensure_ascii=False)
    lost = ", ".join(upload.filename for upload in context.posted.uploads[:20])
    return context.page("sign_in", 401, next=here, kept=kept, lost=lost, username="", error="", empty=False)


def _failure(request: Request, error: Exception) -> Response:
    context = getattr(request.state, "context", None) or Context(request)
    match error:
        case Repeated():
            return error.answer
        case SignedOut():
            return _sign_in_first(context)
        case TurnedAway():
            return PlainTextResponse(f"{error.detail}\n", error.status_code, error.headers)
        case Conflict():
            status, message = 409, OVERTAKEN
        case Unavailable():
            status, message = 503, str(error)
        case HTTPException(status_code=404) if context.posted.fields:
            status, message = 404, _GONE
        case HTTPException(status_code=404 | 405) | RequestValidationError():
            status, message = 404, _NO_PAGE
        case HTTPException(status_code=status, detail=message):
            pass
        case CollectionError() | ClientDisconnect():
            status, message = 422, str(error)
        case _:
            status = 500
            message = (
                "The studio met a fault of its own. If it happens again, tell your technician, "
                "who will find the details in the studio's log."
            )
    heading = _HEADINGS.get(status, "That could not be done")
    history = error.history if isinstance(error, Gone) else ""
    response = context.page(
        "failure",
        status,
        heading=heading,
        message=message,
        history=history,
        posted=context.posted,
        again=bool(context.posted.fields and (status >= 500 or history)),
    )
    for name, value in HEADERS.items():  # the page for a fault of our own is sent past all middleware
        response.headers.setdefault(name, value)
    return response


async def add_headers(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
    response = await answer(request)
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
    return response
