"""Problems and differences in a curator's words, which name things as the studio's pages do."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import chain, compress, filterfalse
from operator import ne
from typing import Any

from collection.catalogue.drafts import Drafts
from collection.catalogue.listing import titles, with_a_game
from collection.interface.locales import language_name
from collection.model import places, walk
from collection.model.audiences import audience_at, usual_path
from collection.model.comparison import Difference, recording_words
from collection.model.declared import declared
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.interface import Interface
from collection.model.kinds import KINDS, KINDS_BY_NAME
from collection.model.pack import FAMILIES, Card, Pack
from collection.model.problems import Items, LanguageCode, Problem, Screen, Value, shortened
from collection.model.record import Record, Target

INTERFACE_URL = "/translations/kiosk"
_OBJECTS_NAMED = 20
_ITEM_PAGES = ("stories", "notes", "cards")  # lists whose items have a page each
_PAGES = {"images": "/pictures", "parts": "/description", "records": "", "sensitive_terms": "/terms"} | {
    name: f"/{name}" for name in ("description", "rules", "related", "polls", "characters", *_ITEM_PAGES)
}
_SCREENS = {  # by the start of a screen's name
    "attract": "Before a visit",
    "home": "Home",
    "credits": "Credits",
    "object-note": "Content note",
    "object-zoom": "Picture, enlarged",
    "object": "The object",
    "stories-story": "A story",
    "stories": "Stories",
    "cards-card": "A card",
    "cards-stand-in": "A stand-in card",
    "cards": "Cards",
    "rules": "Rules",
    "details": "Details",
    "related": "Related objects",
    "polls": "Questions for visitors",
    "game-rules": "How to play",
    "game": "The game",
    "upright": "The game, with more players",
    "table-top": "The game, on a table-top screen",
    "idle": "Is anyone there?",
}
FAMILY_TITLES = {name: family.editing.title for name, family in FAMILIES.items()}
_STATUSES = {"stale": "out of date"}


@dataclass(frozen=True)
class Remark:
    text: str
    url: str = ""  # where to mend it
    about: tuple[str, str] = ("", "")  # the document's title and address
    link: str = "Mend this"


def remarks(drafts: Drafts, problems: Iterable[Problem], records: Sequence[str] = ()) -> list[Remark]:
    """Each problem once, however many languages and shapes of screen it was found in.

    A game that no exhibition shows is looked for among the `records`.
    """
    gathered: dict[object, list[Problem]] = {}
    for each in problems:
        where = each.document, each.path, each.other_paths, each.screen and screen_name(each.screen.name)
        gathered.setdefault((each.code, where, *each.values.items()), []).append(each)

    @cache
    def subject(key: tuple[str, str] | None) -> tuple[Document | None, tuple[str, str]]:
        draft = drafts.find(KINDS_BY_NAME[key[0]], key[1]) if key else None
        return (draft.document, heading(drafts, draft.document, records)) if draft else (None, ("", ""))

    said = []
    for alike in gathered.values():
        document, about = subject(alike[0].document)
        said.append(replace(_remark(alike, document, about[1], drafts), about=about))
    return said


def remarks_on(document: Document, url: str, problems: Iterable[Problem]) -> list[Remark]:
    """For the document's own pages, which are at `url`."""
    return [_remark([each], document, url, None) for each in problems]


def beside_field(problem: Problem, drafts: Drafts | None = None) -> str:
    return sentence(_said([problem], None, drafts))


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def _remark(alike: list[Problem], document: Document | None, url: str, drafts: Drafts | None) -> Remark:
    """It leads to the first language's page, which has a switch to the others."""
    first = min(alike, key=lambda each: each.language and language_name(each.language))
    text = _said(alike, document, drafts)
    if first.screen:
        text = f"{screen_name(first.screen.name)}, {_seen([e.screen for e in alike if e.screen])}: {text}"
    elif document and first.path and not (first.code.in_studio or first.code.wording)[0].isupper():
        named = [places.place(document, path) for path in (first.path, *first.other_paths)]
        text = f"{shortened(named, '; ')}: {text}"
    if first.screen and not first.path:
        return Remark(sentence(text), url and f"{url}/preview", link="See the screens")
    link = "Change the day" if "day" in first.values else "Mend this"
    return Remark(sentence(text), field_url(document, url, first) if document and url else "", link=link)


def _said(alike: list[Problem], document: Document | None, drafts: Drafts | None) -> str:
    def named(value: Value) -> str | int:
        if isinstance(value, Items):
            names = _names(value, document, drafts)
            return shortened([f"“{names.get(id, id)}”" for id in value.ids])
        return language_name(value) if isinstance(value, LanguageCode) else value

    code, languages = alike[0].code, sorted({language_name(each.language) for each in alike if each.language})
    values = {name: named(value) for name, value in alike[0].values.items()}
    gathered = {"language": _listed(languages), "any_language": _listed(languages, "or")}
    return (code.in_studio or code.wording).format_map(gathered | {"s": "s" * bool(languages[1:])} | values)


def _names(items: Items, document: Document | None, drafts: Drafts | None) -> dict[str, str]:
    if items.field == "records" and drafts:
        return {id: draft.document.title for id, draft in drafts.several(Record, items.ids).items()}
    if items.field == "cards" and isinstance(document, Pack):
        return card_names(document)
    listed = getattr(document, items.field, ())
    return {each.id: getattr(each, "name", "") or getattr(each, "title", each.id) for each in listed}


def card_names(pack: Pack) -> dict[str, str]:
    """By id. Cards that share a name are told apart by their place in the pack."""
    uses = Counter(card.name for card in pack.cards)
    return {
        card.id: card.name if uses[card.name] == 1 else f"{card.name} (no. {number})"
        for number, card in enumerate(pack.cards, 1)
    }


def field_url(document: Document, url: str, problem: Problem) -> str:
    """The page on which it is mended, with the field's control as the fragment."""
    path, language = problem.path, problem.language or document.language
    if isinstance(document, Interface):
        return f"{INTERFACE_URL}/{language}?show=missing"
    if not path:
        return url
    if language != document.language:
        return f"{url}/translations/{language}#{translation_key(path)}.text"
    if audience := audience_at(path):
        return f"{url}/audiences/{audience}#{translation_key(usual_path(path))}"
    field, *steps = _control(document, path)
    if field in ("audience", "stricter"):
        return f"{url}/audience"
    if field in ("board", "squares"):
        square = problem.values.get("square", "")
        return f"{url}/board#{'.'.join((field, *(steps or [str(square)])))}".removesuffix(".")
    if field in _ITEM_PAGES and steps:
        return f"{url}/{field}/{steps[0]}#{'.'.join(steps[1:])}".removesuffix("#")
    if field == "pack":
        return f"/games/{document.id}"
    if field == "cards":  # whose list shows the field that the rules care most about
        return f"{url}/cards#cards"
    if field == "records":
        return url
    page = _PAGES.get(field, "" if isinstance(document, Record) else "/settings")
    return f"{url}{page}#{'.'.join((field, *steps))}"


def translation_key(path: str) -> str:
    return path.replace(".", "/")  # in a field's key, dots mean nesting


def _control(document: Document, path: str) -> list[str]:
    """The path's steps, up to a list whose items have no ids: a form names no row by its position."""
    value: object = document
    for count, step in enumerate(steps := path.split(".")):
        if not isinstance(value, tuple):
            value = getattr(value, step, None)
        elif (value := next((each for each in value if getattr(each, "id", "") == step), None)) is None:
            return steps[:count]
    return steps


def heading(drafts: Drafts, document: Document, changed: Sequence[str] = ()) -> tuple[str, str]:
    """A document's title and address. A game goes by those of its record.

    A game that is leaving the kiosks is looked for among the records that have `changed`.
    """
    if isinstance(document, Interface):
        return document.title, "/translations"
    if isinstance(document, Pack):
        for id in chain(changed, _shown_with_games(drafts, document.id)):
            if (draft := drafts.find(Record, id)) and draft.document.pack == document.id:
                return f"{draft.document.title}: the game", f"/games/{id}"
        for id in changed:
            for revision in drafts.history(Record, id):
                if drafts.draft(Record, id, revision.number).document.pack == document.id:
                    return f"{drafts.draft(Record, id).document.title}: the game", f"/records/{id}"
        return "The game", ""
    return getattr(document, "title", ""), f"/{KINDS[type(document)]}s/{document.id}"


def _shown_with_games(drafts: Drafts, likeliest: str) -> Iterator[str]:
    shown = [*chain.from_iterable(each.records for each in drafts.documents(Exhibition))]
    yield from [likeliest] * (likeliest in shown)
    yield from with_a_game(drafts, shown)


def told_apart(titles: Mapping[str, str]) -> dict[str, str]:
    """By id. Those that share a title have their ids added."""
    uses = Counter(title.casefold() for title in titles.values())
    return {id: f"{title} ({id})" if uses[title.casefold()] > 1 else title for id, title in titles.items()}


def exhibition_names(exhibitions: Iterable[Exhibition]) -> dict[str, str]:
    return told_apart({each.id: each.title for each in exhibitions})


def screen_name(name: str) -> str:
    plain = name.removeprefix("uncovered-")
    found = next((label for start, label in _SCREENS.items() if plain.startswith(start)), "A screen")
    return found if plain == name else f"{found}, with covers lifted"


def _seen(screens: Sequence[Screen]) -> str:
    languages: dict[str, list[str]] = {}  # by the shapes that they share
    for code in dict.fromkeys(each.language for each in screens):
        first, *others = {each.shape for each in screens if each.language == code}
        shapes = "wide and tall screens" if others else f"a {first} screen"
        languages.setdefault(shapes, []).append(language_name(code))
    return ", and ".join(f"in {_listed(names)} on {shapes}" for shapes, names in languages.items())


def _listed(words: Sequence[str], last: str = "and") -> str:
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def goes_out_of_date(difference: Difference) -> bool:
    """Whether a translation is as it was, and only its original has changed."""
    return difference.name == "status" and difference.after == "stale"


def readable(drafts: Drafts, document: Document | None, differences: list[Difference]) -> list[Difference]:
    """The same differences, with names where their values are ids or codes."""
    pack = document if isinstance(document, Pack) else None
    if isinstance(document, Record) and document.pack and (played := drafts.find(Pack, document.pack)):
        pack = played.document
    names = {**declared(Card, "kind").choices, **FAMILY_TITLES, **_item_names(pack), **_item_names(document)}

    def title(id: str) -> str:
        draft = drafts.find(Record, id)
        return draft.document.title if draft else id

    def target(each: Target) -> str:
        return f"{each.kind} “{names.get(each.id, 'since removed')}”" if each.id else "the whole record"

    def note(id: str) -> str:
        stricter = document.stricter if isinstance(document, Exhibition) else ()
        ids = {each.record for each in stricter if each.note == id}
        ids |= {value for each in differences if each.name == "record" for value in each.values if value}
        notes = (one for each in drafts.several(Record, sorted(ids)).values() for one in each.document.notes)
        return next((each.title for each in notes if each.id == id), "A note since removed")

    def named(id: str) -> str:
        return names.get(id, "Something since removed")

    ways: dict[str, Callable[[Any], str]] = {
        "record": title,
        "pack": lambda id: "This record’s game" if pack and id == pack.id else "Its game",
        "note": note,
        "targets": target,
        "status": lambda status: _STATUSES.get(status, status),
        **dict.fromkeys(("language", "languages", "required_languages", "recordings"), language_name),
        **dict.fromkeys(("group", "family", "kind", "opposite", "story"), named),
    }

    def reworded(each: Difference) -> Difference:
        if not (way := ways.get(each.name)):
            return each
        listed = (value if isinstance(value, tuple) else filter(None, [value]) for value in each.values)
        before, after = ("\n".join(map(way, values)) for values in listed)
        if each.name == "recordings":
            before, after = recording_words(before, after)
        return replace(each, before=before, after=after)

    return [
        new
        for each in differences
        for new in (objects_moved(drafts, each) if each.name == "records" else [reworded(each)])
    ]


def objects_moved(drafts: Drafts, difference: Difference) -> Iterator[Difference]:
    """An exhibition's list may be thousands long, so only what came, went or moved is named."""
    before, after = (each or () for each in difference.values)
    place, part = difference.place, difference.part

    def named(ids: Sequence[str], positions_in: Sequence[str] = ()) -> str:
        found, more = titles(drafts, first := ids[:_OBJECTS_NAMED]), len(ids) - _OBJECTS_NAMED
        lines = [found.get(id, id)[:100] for id in first]
        if positions_in:
            lines = [f"{line}: {positions_in.index(id) + 1:,}" for id, line in zip(first, lines, strict=True)]
        return "\n".join(lines + [f"and {more:,} more"] * (more > 0))

    old, new = set(before), set(after)
    came = [*filterfalse(old.__contains__, after)] if new - old else []
    went = [*filterfalse(new.__contains__, before)] if old - new else []
    if came:
        yield Difference(place, "", named(came), part=part)
    if went:
        yield Difference(place, named(went), "", part=part)
    was = [*filter(new.__contains__, before)] if went else list(before)
    if moved := _out_of_order(was, [*filter(old.__contains__, after)] if came else list(after)):
        yield Difference(f"{place}, position", named(moved, before), named(moved, after), part=part)


def _out_of_order(was: list[str], now: list[str]) -> list[str]:
    """The shorter of two lists, either of which accounts for the new order: what went later, or earlier."""
    if not (differing := [*compress(range(len(was)), map(ne, was, now))]):
        return []
    was, now = (each[differing[0] : differing[-1] + 1] for each in (was, now))
    if was[(split := was.index(now[0])) :] + was[:split] == now:  # as after one move
        return min(was[:split], was[split:], key=len)

    def put_off(first: Iterable[str], second: Iterable[str]) -> list[str]:
        passed, waiting = dict[str, None](), iter(first)
        for id in second:
            while id not in passed and (next_one := next(waiting)) != id:
                passed[next_one] = None
        return list(passed)

    return min(put_off(was, now), put_off(reversed(was), reversed(now))[::-1], key=len)


def _item_names(document: Document | None) -> dict[str, str]:
    """By id, the first words of every item in the document."""
    names: dict[str, str] = {}
    for path, text in walk.texts(document).items() if document else ():
        if len(steps := path.split(".")) > 2:
            names.setdefault(steps[-2], text if len(text) <= 60 else f"{text[:60]}…")
    return names
