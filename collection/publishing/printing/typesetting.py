"""Turn a folder's HTML into a PDF. This runs as a process of its own, so that a curator can cancel it."""

import math
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

RESULT = "document.pdf"
_TRIES = 12
_GREATEST_STEP = 0.82
_WHOLE_WORDS = 0.62  # letters shrink this far before a word is broken


def source(folder: Path, part: int) -> Path:
    """A long document is in parts, since laying out a page takes far more memory than keeping it."""
    return folder / f"part-{part:06}.html"


def typeset(folder: Path) -> int:
    """Gives the number of pages."""
    parts = sorted(folder.glob("part-*.html"))
    pages = sum(map(_typeset_part, parts))
    first, *others = (each.with_suffix(".pdf") for each in parts)
    if not others:
        first.rename(folder / RESULT)
        return pages
    from pypdfium2 import PdfDocument

    whole = PdfDocument(first)
    for each in others:
        whole.import_pages(PdfDocument(each))
    whole.save(folder / RESULT)
    return pages


def _typeset_part(file: Path) -> int:
    from weasyprint import CSS, HTML
    from weasyprint.text.fonts import FontConfiguration

    html = HTML(string=file.read_text("utf-8"), base_url="ours:///", url_fetcher=_fetcher(file.parent))
    fonts, pictures = FontConfiguration(), dict[str, object]()
    scales: dict[str, float] = {}
    broken: set[str] = set()
    for _ in range(_TRIES):
        sizes = "".join(f".words-{key} {{ font-size: {scale:.3f}em }}" for key, scale in scales.items())
        breaks = "".join(f".words-{key} {{ overflow-wrap: anywhere }}" for key in broken)
        document = html.render(fonts, stylesheets=[CSS(string=sizes + breaks)], cache=pictures)
        if not (overflowing := list(_overflowing(document))):
            break
        for key, across, down in overflowing:
            scale = scales.get(key, 1)
            if across < 1 and scale * across < _WHOLE_WORDS and key not in broken:
                broken.add(key)
            else:
                scales[key] = scale * min(0.92, across * 0.98, max(_GREATEST_STEP, math.sqrt(down)))
    document.write_pdf(file.with_suffix(".pdf"))
    return len(document.pages)


def _overflowing(document: Any) -> Iterator[tuple[str, float, float]]:
    """Words that are larger than their room, with the shares of their width and height that it has."""
    for page in document.pages:
        sizes = {name: (abs(x2 - x1), abs(y2 - y1)) for name, (x1, y1, x2, y2) in page.anchors.items()}
        for name, (width, height) in sizes.items():
            if name.startswith("words-"):
                key = name.removeprefix("words-")
                # With no room on this page, they have run off the foot of the last.
                most_width, most_height = sizes.get(f"room-{key}", (width, height / 2))
                if width > most_width + 0.5 or height > most_height + 0.5:
                    yield key, most_width / width, most_height / height


def _fetcher(folder: Path) -> Any:
    from weasyprint.urls import URLFetcher, URLFetcherResponse

    files = {f"ours:///{file.name}": file for file in folder.iterdir()}

    class OurFiles(URLFetcher):  # type: ignore[misc]
        """Nothing but what is in the folder, whatever the document asks for."""

        def fetch(self, url: str, headers: object = None) -> Any:
            if not (file := files.get(unquote(url))):
                raise ValueError(f"{url} is not one of our files")
            return URLFetcherResponse(url, file.read_bytes())

    return OurFiles(fail_on_errors=True)


if __name__ == "__main__":
    print(typeset(Path(sys.argv[1])))
