"""Hand over a file that is made on request, without holding it in memory."""

from collections.abc import Iterator
from typing import IO

from starlette.responses import Response, StreamingResponse


def download(written: IO[bytes], name: str, media_type: str) -> Response:
    """Closes the file when it has been sent."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "Content-Length": str(written.tell())}

    def pieces() -> Iterator[bytes]:
        with written:
            written.seek(0)
            yield from iter(lambda: written.read(1 << 18), b"")

    return StreamingResponse(pieces(), headers=headers, media_type=media_type)
