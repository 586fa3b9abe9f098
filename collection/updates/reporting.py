"""Report to a studio. It waits on the network, so call it off the frame loop."""

from itertools import accumulate

import httpx2
from pydantic import ValidationError

from collection.errors import CollectionError
from collection.updates import protocol
from collection.updates.connection import (
    Server,
    body,
    connected,
    raise_if_turned_away,
)
from collection.updates.protocol import Answer, Report

_MAX_ANSWER_BYTES = 1_000_000


class TakesNoReports(CollectionError):
    """The server answers, but is not a studio. It may still serve releases."""


def send_report(server: Server, report: Report) -> Answer:
    """Send the report, with as many of its batches as fit. Keep those that are not acknowledged.

    Raises TokenRefused, Unreachable or TakesNoReports, or plain CollectionError for a bad setting or a report
    that the studio cannot read. Sending the same batches again is always safe.
    """
    content, headers = _within_limits(report).model_dump_json(), {"Content-Type": "application/json"}
    with (
        connected(server) as client,
        client.stream("POST", protocol.REPORT_PATH, content=content, headers=headers) as response,
    ):
        raise_if_turned_away(server, response)
        if response.has_redirect_location:
            raise TakesNoReports(
                f"{server.address} sends reports on to {response.headers['Location'][:200]}. "
                "Put the studio's own address in the settings."
            )
        if response.status_code in (413, 422):
            raise CollectionError(
                f"{server.address} could not read this kiosk's report (HTTP {response.status_code}). "
                "Upgrade the studio, and let any proxy before it pass 1 MB."
            )
        if answer := _answer(response):
            return answer
    raise TakesNoReports(f"{server.address} is not a studio, so it takes no reports.")


def _within_limits(report: Report) -> Report:
    batches = report.batches[: protocol.MAX_BATCHES]
    fitting = sum(total <= protocol.MAX_COUNTS for total in accumulate(len(each.counts) for each in batches))
    report = report.model_copy(update={"batches": batches[:fitting]})
    is_small = len(report.screenshot or b"") <= protocol.MAX_SCREENSHOT_BYTES
    if is_small and len(report.model_dump_json().encode()) <= protocol.MAX_REPORT_BYTES:
        return report
    return report.model_copy(update={"screenshot": None})


def _answer(response: httpx2.Response) -> Answer | None:
    if response.status_code != 200:
        return None
    content = b""
    for chunk in body(response):
        content += chunk
        if len(content) > _MAX_ANSWER_BYTES:
            return None
    try:
        return Answer.model_validate_json(content)
    except ValidationError:
        return None
