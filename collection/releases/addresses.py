"""Where an object is on the web site. Printed QR codes lead there, so the form must never change."""

import re

from collection.releases.layout import opaque
from collection.releases.view import ExhibitionView

HOME = "index"
_OPAQUE = re.compile("x[0-9a-f]{12}")


def lasting_name(record: str) -> str:
    """It spells nothing, and is the same when a release calls a withheld record by another id."""
    return f"object_{(record if _OPAQUE.fullmatch(record) else opaque(record))[1:]}"


def page_name(view: ExhibitionView, record: str) -> str:
    """Its id, unless that might tell what is covered. No id has an underscore, so other pages' names do."""
    return lasting_name(record) if record == HOME or view.is_name_covered(record) else record


def take_home_link(view: ExhibitionView, record: str, language: str) -> str:
    """Its page on the site, once the site has an address. Until then, the record's own link."""
    exhibition = view.exhibition(language)
    if not exhibition.site_address:
        return view.safe_link(view.record(record, language).link)
    root = exhibition.site_address.removesuffix(f"/{HOME}.html").rstrip("/")
    language = language if language in exhibition.languages else exhibition.languages[0]
    return f"{root}/{language}/{lasting_name(record)}.html"
