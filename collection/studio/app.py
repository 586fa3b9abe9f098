"""Put the studio together, and run it on a socket."""

import secrets
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address, ip_network

import uvicorn
from fastapi import APIRouter, Depends, FastAPI
from starlette.datastructures import State
from starlette.staticfiles import StaticFiles

from collection.catalogue.catalogue import Catalogue
from collection.errors import CollectionError
from collection.studio import kiosk_api
from collection.studio.accounts import Register
from collection.studio.backup_schedule import BackupSchedule
from collection.studio.forms.conversions import Conversions
from collection.studio.jobs import Desks, Jobs
from collection.studio.pages import (
    accounts,
    audiences,
    backups,
    commentary,
    exhibitions,
    fleet,
    game,
    history,
    objects,
    owners,
    photograph,
    played,
    polls,
    preview,
    progress,
    publishing,
    record_list,
    records,
    related,
    rights,
    sign_off,
    stories,
    take_home,
    transfers,
    translations,
    translator_files,
    visits,
    withdrawals,
)
from collection.studio.planning import Plans
from collection.studio.surveys import Surveys
from collection.studio.ticks import Sittings
from collection.studio.web.context import add_headers, editor, explain_failures
from collection.studio.web.repeats import Repeats

# A new group of pages is entered here, and in the menu in templates/base.html.
_PAGES = (
    accounts,
    record_list,
    records,
    related,
    commentary,
    polls,
    audiences,
    stories,
    game,
    photograph,
    exhibitions,
    objects,
    rights,
    translations,
    translator_files,
    played,
    preview,
    progress,
    publishing,
    sign_off,
    withdrawals,
    take_home,
    transfers,
    fleet,
    visits,
    backups,
)


def fresh_state(catalogue: Catalogue) -> State:
    """All that a running studio remembers."""
    state = State()
    state.catalogue = catalogue
    catalogue.keep_details_for_the_log()
    state.repeats = Repeats()
    state.new_tokens = {}
    state.backups = BackupSchedule(catalogue.folder)
    state.jobs = Jobs()
    state.conversions = Conversions()
    state.plans = Plans()
    state.sittings = Sittings()
    state.surveys = Surveys()
    state.desks = Desks()
    state.callers = kiosk_api.Callers()
    state.key = secrets.token_urlsafe(24)  # for the link that makes the first account
    return state


def create_app(catalogue: Catalogue) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)  # which turns off /docs, a page from a CDN
    app.state = fresh_state(catalogue)
    guarded = APIRouter(dependencies=[Depends(editor)])  # even if a page forgets to ask
    for pages in _PAGES:
        guarded.include_router(pages.router)
    for place in owners.PLACES:
        guarded.include_router(owners.router, prefix=f"/{place}")
        guarded.include_router(history.router, prefix=f"/{place}")
        guarded.include_router(translations.shared_router, prefix=f"/{place}")
    app.include_router(kiosk_api.router)  # first, since nearly every request is a kiosk's
    app.include_router(guarded)
    app.include_router(accounts.open_router)
    app.mount("/static", StaticFiles(packages=[("collection.studio", "static")]))
    app.middleware("http")(add_headers)
    explain_failures(app)
    return app


def serve(catalogue: Catalogue, *, host: str, port: int, proxy: str, say: Callable[[str], None]) -> None:
    app = create_app(catalogue)
    with _listen(host, port) as listener:
        bound, port = listener.getsockname()[:2]
        believed = proxy_addresses(proxy, bound)
        shown = socket.gethostname() if ip_address(bound).is_unspecified else host
        address = f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
        say(f"The studio is at {address}/ (Ctrl+C stops it).")
        if not ip_address(bound).is_loopback:
            say("Other computers can reach it. Put a TLS proxy in front, or passwords travel unencrypted.")
        if not Register(catalogue).everyone():
            link = f"{address}/set-up?key={app.state.key}"
            say(f"Make the first account with this link, which works once: {link}")
        # An access log would record the first account's link.
        config = uvicorn.Config(
            app,
            log_level="warning",
            access_log=False,
            server_header=False,
            forwarded_allow_ips=believed,
            timeout_graceful_shutdown=10,
        )
        with suppress(KeyboardInterrupt), app.state.backups.running():
            uvicorn.Server(config).run([listener])


def proxy_addresses(proxies: str, bound: str) -> list[str]:
    """uvicorn compares addresses, so a name would never match, and cookies would lose `Secure`."""
    addresses: set[str] = set()
    for proxy in filter(None, (each.strip(" []") for each in proxies.split(","))):
        if proxy == "*":
            return [proxy]
        try:
            found = [ip_network(proxy, strict=False)]
        except ValueError:
            try:
                found = [ip_network(each[4][0]) for each in socket.getaddrinfo(proxy, None)]
            except (OSError, ValueError) as error:
                raise CollectionError(
                    f'Cannot find the proxy "{proxy}". Give --proxy its address, such as 192.168.1.5.'
                ) from error
        addresses.update(map(str, found))
        if any(each.is_loopback for each in found):  # on this computer, it may come by any of these
            addresses.update(("127.0.0.1", "::1", bound))
    return sorted(addresses)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        raise CollectionError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. "
            "If a studio is already running, use that one; otherwise choose another --port or --host."
        ) from error
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each small page waits 40 ms
    return listener
