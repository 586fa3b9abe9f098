"""A link as the modules of a QR code."""

import re
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote

_HOST = re.compile(r"(https?://(?:[^/?#]*@)?)([^:/?#]+)")


@lru_cache(maxsize=8)
def qr_rows(link: str) -> list[bytes]:
    """With the quiet zone that scanners need."""
    import segno

    try:
        code = segno.make_qr(_in_ascii(link))
    except segno.DataOverflowError:  # some 320 Chinese characters, which fit only as they are
        code = segno.make_qr(link, encoding="utf-8", eci=True)
    return [bytes(255 * dark for dark in row) for row in code.matrix_iter(border=4)]


def _in_ascii(link: str) -> str:
    """As a browser sends it, since scanners guess at any other encoding."""
    if (host := _HOST.match(link)) and not host[2].isascii():
        import idna

        with suppress(idna.IDNAError):  # a browser reads a percent-encoded host too
            link = host[1] + idna.encode(host[2], uts46=True).decode() + link[host.end() :]
    return quote(re.sub("%(?![0-9A-Fa-f]{2})", "%25", link), safe="%:/?#[]@!$&'()*+,;=")
