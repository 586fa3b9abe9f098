"""Say what the model refused in the words of someone filling in a form."""

from pydantic_core import ErrorDetails

_PATTERNS = {  # by how the pattern in collection.model.fields starts
    "^(http": "Give a web address that starts with https:// or http:// and has no spaces.",
    "^#": "Choose a colour.",
    "^[a-z]{": "Choose a language.",
}
_KNOWN = {  # by how the model's own message starts
    "must not be blank": "Fill this in.",
    "this has more than one recording": "Two recordings are in the same language. Remove one of them.",
    'a "replace" note needs a stand_in': "To replace a card in play, give its stand-in a name, below.",
    'a "replace" note needs a target': "To replace a card in play, tick that card in the list.",
}
_LIMITS = {
    "string_too_long": "Shorten this to {max_length:,} characters or fewer.",
    "greater_than_equal": "Use a number no lower than {ge:,}.",
    "less_than_equal": "Use a number no higher than {le}.",
    "too_short": "There must be at least one.",
    "too_long": "There can be at most {max_length}.",
    "missing": "Fill this in.",
    "literal_error": "Choose one from the list.",
}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def message(detail: ErrorDetails) -> str:
    context = detail.get("ctx", {})
    if detail["type"] == "value_error":
        said = str(context["error"])
        said = f"this {said}" if said.startswith("has ") else said
        return next((ours for start, ours in _KNOWN.items() if said.startswith(start)), sentence(said))
    for start, ours in _PATTERNS.items():
        if context.get("pattern", "").startswith(start):
            return ours
    return _LIMITS.get(detail["type"], "This cannot be used. Change it.").format_map(context)
