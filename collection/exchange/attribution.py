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

_OWNER = re.compile(
    r"\b(?:don(?:or|ateur)|owner|lender|vendor|testator|depositor|collector|(?:vor)?besitzer)", re.I
)
_NOT_MAKER = re.compile(
    r"\b(?:after|attrib|(?:circle|workshop|studio|school|style|manner|follower|imitator|copy) |"
    r"possibl|probabl|formerly|retail|commission|patron|sitter|subject|depict|dedicat|auftraggeb|dargestellt)",
    re.I,
)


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


def in_role(name: str, role: str) -> str:
    """As a label credits them: an owner not at all, and anyone else who did not make it with their role."""
    if _OWNER.search(role):
        return ""
    return qualified(name, role[0].lower() + role[1:]) if _NOT_MAKER.search(role) else name
