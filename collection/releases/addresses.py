"""Where an object is on the web site. Printed QR codes lead there, so the form must never change."""

from hashlib import blake2s

from collection.releases.view import ExhibitionView

HOME = "index"


def page_name(view: ExhibitionView, record: str) -> str:
    """Its id, unless that might tell what is covered. No id has an underscore, so other pages' names do."""
    if record == HOME or view.is_name_covered(record):
        return f"object_{blake2s(record.encode(), digest_size=6).hexdigest()}"
    return record


def take_home_link(view: ExhibitionView, record: str, language: str) -> str:
    """Its page on the site, once the site has an address. Until then, the record's own link."""
    exhibition = view.exhibition(language)
    if not exhibition.site_address:
        return view.safe_link(view.record(record, language).link)
    root = exhibition.site_address.removesuffix(f"/{HOME}.html").rstrip("/")
    language = language if language in exhibition.languages else exhibition.languages[0]
    return f"{root}/{language}/{page_name(view, record)}.html"
