"""A form that is sent twice, by a double click or a reload, acts once and is given the same answer twice."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from concurrent.futures import Future
from contextlib import asynccontextmanager
from dataclasses import dataclass
from hashlib import sha256
from threading import Lock

from starlette.responses import Response

from collection.studio.web.posted import Posted

_DOUBLE_CLICK_SECONDS = 10
_KEPT_SECONDS = 3600
_MOST_BROWSERS = 100


class Repeated(Exception):
    def __init__(self, answer: Response) -> None:
        self.answer = answer


@dataclass
class Sending:
    key: str
    is_edit: bool  # that it was saved stays true, whatever colleagues do next
    answer: Response | None = None
    answered_at: float = 0.0


def sending_key(posted: Posted, *sender: str) -> str:
    files = [(each.field, each.filename, each.size, each.checksum) for each in posted.uploads]
    return sha256(json.dumps([sender, posted.fields, files]).encode()).hexdigest()


class Repeats:
    """Remembers each browser's last success. A refusal is not kept, so sending that again tries again."""

    def __init__(self) -> None:
        self._under_way: dict[str, Future[Response | None]] = {}
        self._last: dict[str, Sending] = {}  # by browser, the latest last
        self._lock = Lock()

    @asynccontextmanager
    async def once(self, browser: str, sending: Sending) -> AsyncIterator[None]:
        """Raises Repeated if the same was just answered. The block sets `sending.answer`."""
        mine = Future[Response | None]()
        mine.set_running_or_notify_cancel()  # so that one who stops waiting cannot cancel it
        while True:
            with self._lock:
                if answer := self._still_true(browser, sending.key):
                    raise Repeated(answer)
                first = self._under_way.setdefault(sending.key, mine)
            if first is mine:
                break
            if answer := await asyncio.wrap_future(first):
                raise Repeated(answer)
        success = None
        try:
            yield
            success = sending.answer if sending.answer and sending.answer.status_code < 400 else None
        finally:
            with self._lock:
                del self._under_way[sending.key]
                if success:
                    sending.answered_at = time.monotonic()
                    self._last.pop(browser, None)
                    self._last = dict([*self._last.items(), (browser, sending)][-_MOST_BROWSERS:])
            mine.set_result(success)

    def _still_true(self, browser: str, key: str) -> Response | None:
        """Once a colleague has acted, a button's old answer may be false, and it is judged afresh."""
        if not (last := self._last.get(browser)) or last.key != key:
            return None
        holds = last.is_edit or next(reversed(self._last)) == browser
        age = time.monotonic() - last.answered_at
        return last.answer if age < (_KEPT_SECONDS if holds else _DOUBLE_CLICK_SECONDS) else None
