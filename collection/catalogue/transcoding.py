"""What converting a film and converting a recording share. PyAV is imported only once it is needed."""

import errno
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from collection.errors import CollectionError
from collection.playable import mp4_boxes

if TYPE_CHECKING:
    from av.container import InputContainer
    from av.filter import Graph

MAX_BYTES = 4_000_000_000
TOO_HEAVY = f"is over the limit of {MAX_BYTES // 10**9} GB; save a smaller copy"
# By the name of FFmpeg's reader. Only a reader that we name ever sees a file, whatever the file is called.
CONTAINERS = {"mov": rb"....(ftyp|moov|mdat|wide|free|skip)", "matroska": rb"\x1a\x45\xdf\xa3"}
NO_TAGS = {"fflags": "+bitexact"}  # not even the name of the program that wrote it

Progress = Callable[[int, int], None]  # seconds done, and in all. It may raise, to stop the work


def unwatched(done: int, total: int) -> None:
    pass


@contextmanager
def opened(file: Path, reader: str, damaged: str) -> Iterator["InputContainer"]:
    """Whatever FFmpeg cannot read in the block is refused as `damaged`."""
    if file.stat().st_size > MAX_BYTES:
        raise CollectionError(TOO_HEAVY)
    if _stated_size(file, reader) > file.stat().st_size:
        raise CollectionError(damaged)
    import av

    try:
        with av.open(str(file.resolve()), "r", format=reader, metadata_errors="ignore") as container:
            yield container
    except (av.FFmpegError, OSError, ValueError) as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise
        raise CollectionError(damaged) from error


def _stated_size(file: Path, reader: str) -> int:
    """FFmpeg reads a file that was cut short as far as it goes, and says nothing."""
    with file.open("rb") as stream:
        if reader == "mov":
            # Phones add data of their own after the last box.
            return max(
                (box.end for box in mp4_boxes(stream) if box.kind in (b"mdat", b"moov", b"moof")), default=0
            )
        start = stream.read(200)
    if reader != "matroska" or not (at := start.find(b"\x18\x53\x80\x67") + 4) > 3 or at >= len(start):
        return 0
    width = 9 - start[at].bit_length()
    unknown = (1 << 7 * width) - 1  # as a browser records it
    size = int.from_bytes(start[at : at + width]) & unknown
    return 0 if size == unknown else at + width + size


def moving_pictures(container: "InputContainer") -> list[Any]:
    """Its video streams, but for an album's cover."""
    return [each for each in container.streams.video if each.disposition.attached_pic not in each.disposition]


def filters(source: Any, *steps: str) -> "Graph":
    """FFmpeg's filters in a row, each as "name=arguments", for frames like those of the stream `source`."""
    from av.filter import Graph

    graph = Graph()
    first = (graph.add_buffer if source.type == "video" else graph.add_abuffer)(template=source)
    middle = [graph.add(name, arguments or None) for name, _, arguments in (s.partition("=") for s in steps)]
    graph.link_nodes(first, *middle, graph.add("buffersink" if source.type == "video" else "abuffersink"))
    graph.configure()
    return graph


def filtered(graph: "Graph", frame: Any) -> Iterator[Any]:
    """The frames that are ready once this one has gone in. None ends the stream."""
    graph.push(frame)
    while True:
        try:
            yield graph.pull()
        except (BlockingIOError, EOFError):
            return
