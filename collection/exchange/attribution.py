"""How an object stands to the person named with it. Without this, a copy would be credited to the artist."""

import re

# Getty's Art & Architecture Thesaurus, by which LIDO and Linked Art name a qualifier.
_QUALIFIERS = {
    "300404269": "attributed to",
    "300404270": "formerly attributed to",
    "300404272": "possibly by",
    "300435722": "possibly",
    "300404274": "workshop of",
    "300404275": "studio of",
    "300404276": "office of",
    "300404277": "atelier of",
    "300404278": "assistant to",
    "300404279": "pupil of",
    "300404280": "associate of",
    "300404281": "manufactory of",
    "300404282": "follower of",
    "300404283": "circle of",
    "300404284": "school of",
    "300404285": "style of",
    "300404286": "after",
    "300404287": "copyist of",
    "300404288": "manner of",
}
_ADDRESS = re.compile(r"(?:https?://|urn:|aat:)\S+|\d{9}", re.IGNORECASE)


def is_address(text: str) -> bool:
    return bool(_ADDRESS.fullmatch(text))


def qualifier_at(address: str) -> str:
    """Its words, if it is a term that we know or ends in one: …/aat/300404286 or …/attributed_to."""
    last = re.split(r"[/#:]", address.rstrip("/"))[-1]
    words = re.sub(r"[-_]|(?<=[a-z])(?=[A-Z])", " ", last).lower()
    return words if words in _QUALIFIERS.values() else _QUALIFIERS.get(last, "")


def qualified(name: str, qualifier: str) -> str:
    return f"{name} ({qualifier})" if name and qualifier and qualifier not in name else name


def associated(maker: str, association: str) -> str:
    """Such as “Hamleys (retailer)”. That a maker made it goes without saying."""
    return qualified(
        maker, "" if association.lower() in ("maker", "makers", "made", "made by") else association
    )
