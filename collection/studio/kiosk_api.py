"""The routes for programs: kiosks and Prometheus. Each needs a bearer token, and no cookie opens any."""

import gzip
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import Any, TypeVar

from anyio import move_on_after, sleep
from fastapi import APIRouter, Request
from pydantic import ValidationError
from starlette.responses import FileResponse, Response

from collection.catalogue.withdrawals import read_log
from collection.errors import CollectionError
from collection.fleet import metrics
from collection.fleet.kiosks import id_for_token
from collection.fleet.receiving import receive
from collection.publishing import cutting, format_1
from collection.releases import holdings, layout
from collection.releases.reader import Release
from collection.releases.withdrawn import OFFERED
from collection.studio.jobs import Job, jobs
from collection.studio.kiosk_queue import KioskQueue, busy
from collection.studio.web.context import Context, TurnedAway
from collection.studio.web.posted import read_body
from collection.updates import differences, protocol
from collection.updates.offer import INSIDE
from collection.updates.protocol import Report

router = APIRouter()

T = TypeVar("T")

REPORTS_A_MINUTE = 30
_PATIENCE_SECONDS = 12  # less than a kiosk's, with a wait in the queue
_NO_FILE = "No release has that file."
_COMPRESSED = {".json": "application/json", ".svg": "application/octet-stream"}  # never drawn by a browser


class Callers:
    """Reports have a queue of their own, so that a long import, which they wait for, holds up no update."""

    def __init__(self) -> None:
        self.reading, self.reporting = KioskQueue(2), KioskQueue(1)
        self._minutes: dict[str, tuple[float, int]] = {}  # by kiosk: when its minute began, and its reports

    def admit(self, kiosk: str) -> None:
        now = monotonic()
        began, reports = self._minutes.get(kiosk, (now, 0))
        if now - began >= 60:
            began, reports = now, 0
        if reports >= REPORTS_A_MINUTE:
            raise TurnedAway(429, f"Send at most {REPORTS_A_MINUTE} reports a minute.", {"Retry-After": "60"})
        self._minutes[kiosk] = began, reports + 1


def _token(request: Request) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def _refused(advice: str) -> TurnedAway:
    return TurnedAway(
        401, f"The token is missing, wrong or revoked. {advice}", {"WWW-Authenticate": protocol.CHALLENGE}
    )


def _enrolled(request: Request) -> str:
    try:
        with Context(request).catalogue.connection(write=False) as connection:
            id = id_for_token(connection, _token(request))
    except CollectionError as error:  # its words are not for a stranger
        raise TurnedAway(503, "The studio cannot use its catalogue.") from error
    if id is None:
        raise _refused("Make a new one on the Fleet page.")
    return id


async def _in_turn(request: Request, work: Callable[[str], T], *, is_new: bool) -> T:
    """`work` is given the kiosk's id. Under load nothing `is_new` begins, so that what has begun can end."""
    queue: KioskQueue = request.app.state.callers.reading
    if is_new and queue.is_long:
        raise busy()
    return await queue.run(lambda: work(_enrolled(request)))


@router.get("/releases/current.json")
async def pointer(request: Request) -> Response:
    found = await _in_turn(request, lambda _: _pointer(request), is_new=True)
    if isinstance(found, Job):
        with move_on_after(_PATIENCE_SECONDS):
            while not found.outcome.done():
                await sleep(0.1)
        try:
            return Response(found.outcome.result(0), media_type="application/json")
        except (TimeoutError, CollectionError) as error:
            raise TurnedAway(
                503, "The release is not ready for this kiosk.", {"Retry-After": "60"}
            ) from error
    return Response(found, media_type="application/json")


def _pointer(request: Request) -> bytes | Job:
    context = Context(request)
    data = context.catalogue.folder
    if _reads_only_format_1(request) and (release := holdings.current_or_none(data)) and release.store:
        name = ("format 1", release.manifest_hash)
        return jobs(context).ask(name, lambda _: format_1.prepare(data, release), patient=False)
    try:
        return layout.pointer_file(data).read_bytes()
    except OSError as error:
        raise TurnedAway(404, "Nothing has been published.") from error


@router.get(f"/releases/{OFFERED}")
async def withdrawn(request: Request) -> Response:
    return await _in_turn(request, lambda _: _withdrawn(request), is_new=False)  # it must not be put off


def _withdrawn(request: Request) -> Response:
    try:
        content = (layout.releases_folder(Context(request).catalogue.folder) / OFFERED).read_bytes()
    except FileNotFoundError as error:
        raise TurnedAway(404, "Nothing has been withdrawn.") from error
    return Response(content, media_type="application/json")


@router.get("/releases/{number}/{path:path}")
async def release_file(request: Request, number: str, path: str) -> Response:
    """`number` may be the store's name."""
    return await _in_turn(request, lambda _: _release_file(request, number, path), is_new=False)


def _release_file(request: Request, number: str, path: str) -> Response:
    data, is_stored = Context(request).catalogue.folder, number == layout.STORE
    if not ((is_stored or re.fullmatch(r"[1-9][0-9]{0,9}", number)) and re.fullmatch(INSIDE, path)):
        raise TurnedAway(404, _NO_FILE)
    file: Path | None = layout.releases_folder(data) / number / path
    if not is_stored and _reads_only_format_1(request) and _simplified(data, int(number)):
        is_manifest = path == layout.MANIFEST
        file = (
            format_1.manifest_file(data, int(number))
            if is_manifest
            else format_1.file_at(data, int(number), path)
        )
    if not (file and file.is_file()):
        raise TurnedAway(404, _NO_FILE)
    held = request.headers.get(differences.HEADER, "")
    if difference := differences.difference(data, file, "" if is_stored else path, held):
        return Response(difference, differences.STATUS, {"Cache-Control": "no-store"})
    if file.suffix in _COMPRESSED and "gzip" in request.headers.get("accept-encoding", ""):
        headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        return Response(gzip.compress(file.read_bytes(), 6), 200, headers, _COMPRESSED[file.suffix])
    return FileResponse(file, media_type=_COMPRESSED.get(file.suffix, "application/octet-stream"))


def _reads_only_format_1(request: Request) -> bool:
    return protocol.READS not in request.headers


def _simplified(data: Path, number: int) -> Mapping[str, Any] | None:
    """The manifest that such kiosks get for a release, if they have been offered it."""
    made = format_1.prepared(data, number)
    is_of_it = made and made["made_from"] == holdings.manifest_hash(layout.release_folder(data, number))
    return made if is_of_it else None


def _as_we_know_it(request: Request, report: Report) -> Report:
    """A kiosk that shows a release's simpler form counts as showing that release."""
    if not _reads_only_format_1(request):
        return report
    data, number = Context(request).catalogue.folder, report.release or 0
    made, withdrawn = _simplified(data, number), read_log(data).withdrawn
    manifest = made["made_from"] if made and made["hash"] == report.manifest else report.manifest
    heard: tuple[str, ...] = ()
    with suppress(CollectionError):  # it hears only by taking up a release that lacks them
        if withdrawn and not cutting.holds(Release(layout.release_folder(data, number), manifest), withdrawn):
            heard = withdrawn.ids[-1:]
    return report.model_copy(update={"needs_upgrade": True, "manifest": manifest, "heard": heard})


@router.post(f"/{protocol.REPORT_PATH}")
async def take_report(request: Request) -> Response:
    callers: Callers = request.app.state.callers
    if callers.reporting.is_long:
        raise busy()
    kiosk = await _in_turn(request, lambda id: id, is_new=False)
    callers.admit(kiosk)
    report, catalogue = await _read_report(request), Context(request).catalogue
    try:
        answer = await callers.reporting.run(
            lambda: receive(catalogue, kiosk, _as_we_know_it(request, report))
        )
    except CollectionError as error:
        raise TurnedAway(503, str(error), {"Retry-After": "10"}) from error
    return Response(answer.model_dump_json(), media_type="application/json")


async def _read_report(request: Request) -> Report:
    too_long = TurnedAway(413, f"A report holds at most {protocol.MAX_REPORT_BYTES:,} bytes.")
    body = await read_body(request, protocol.MAX_REPORT_BYTES, too_long)
    try:
        report = Report.model_validate_json(body)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"])) or "The report"
        raise TurnedAway(422, f"{place}: {first['msg']}.") from error
    counts = sum(len(batch.counts) for batch in report.batches)
    if len(report.batches) > protocol.MAX_BATCHES or counts > protocol.MAX_COUNTS:
        limits = f"{protocol.MAX_BATCHES} batches and {protocol.MAX_COUNTS:,} counts"
        raise TurnedAway(413, f"A report holds at most {limits}.")
    return report


@router.get("/metrics")
def read_metrics(request: Request) -> Response:
    catalogue = Context(request).catalogue
    try:
        if not metrics.opens_metrics(catalogue, _token(request)):
            raise _refused("Make one with `collection kiosk metrics-token`.")
        return Response(metrics.exposition(catalogue), media_type=metrics.MEDIA_TYPE)
    except CollectionError as error:
        raise TurnedAway(503, "The studio cannot use its catalogue.") from error
