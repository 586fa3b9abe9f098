"""Find which passage or note each of a file's paragraphs is, since only our JSON carries their ids.

One that keeps its id keeps its translations and covers, and is corrected in place.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import count, groupby
from typing import TypeVar

from collection.exchange.cleaning import paragraphs
from collection.exchange.outgoing import as_text
from collection.model.fields import Passage
from collection.model.record import Note, Record, Target

T = TypeVar("T", Passage, Note)

_ALIKE = 0.5  # the share of words in common
_MOST_COMPARED = 2500  # pairs of paragraphs; past it they are paired by position
_SENTENCE_END = re.compile(r"(?<=[.!?。؟।])\s+|\n")
_TELLING = 15  # characters: a shorter sentence may recur by chance


def words(text: str) -> str:
    return " ".join(text.split())


def likeness(one: str, other: str) -> float:
    """By words, or by letters where there are too few words to tell."""
    first, second = one.casefold().split(), other.casefold().split()
    if min(len(first), len(second)) < 5:
        return SequenceMatcher(None, " ".join(first)[:400], " ".join(second)[:400], autojunk=False).ratio()
    return SequenceMatcher(None, first, second, autojunk=False).ratio()


def aligned(given: Sequence[T], known: Sequence[T], others: Sequence[T], used: Collection[str]) -> list[T]:
    """`given`, each as the item that it is a wording of, or with an id that is not among the `used`.

    It may be one of the `known` reworded, or one of the `others` word for word.
    """
    every = list(known) + list(others)
    old = [(at, words(text)) for at, item in enumerate(every) for text in paragraphs(_text(item))]
    new = [(at, words(text)) for at, item in enumerate(given) for text in paragraphs(_text(item))]
    rewordable = sum(len(paragraphs(_text(item))) for item in known)
    pairs = _paired([text for _, text in old], [text for _, text in new], rewordable)
    owners: list[T | None] = [None] * len(given)
    for position in sorted(pairs, reverse=True):
        owners[new[position][0]] = every[old[pairs[position]][0]]
    for at, item in enumerate(given):  # a format with no headings may still repeat a passage's text
        owners[at] = owners[at] or next((e for e in others if words(e.text) == words(item.text)), None)
    for at in range(1, len(given)):  # a paragraph that was put inside a passage
        if not owners[at] and owners[at - 1] is next(filter(None, owners[at:]), ()):
            owners[at] = owners[at - 1]
    result: dict[str, T] = {}
    for owner, run in groupby(zip(owners, given, strict=True), lambda pair: pair[0]):
        items = [item for _, item in run]
        if owner and owner.id not in result:
            result[owner.id] = _reworded(owner, items) if owner in known else owner
        elif not owner or owner in known:
            for item in items:
                id = next(each for each in _ids(item.id) if each not in used and each not in result)
                result[id] = item.model_copy(update={"id": id})
    return list(result.values())


def _text(item: Passage | Note) -> str:
    return as_text([item]) if isinstance(item, Passage) else item.text


def _ids(id: str) -> Iterator[str]:
    yield id
    stem, _, last = id.rpartition("-")
    yield from (f"{stem if last.isdigit() and len(last) < 5 else id}-{number}" for number in count(1))


def _paired(old: list[str], new: list[str], rewordable: int) -> dict[int, int]:
    """Positions in `old`, by those in `new`: the same, then the alike, then those in the same gap."""
    pairs: dict[int, int] = {}
    waiting: dict[str, list[int]] = {}
    for at, text in enumerate(old):
        waiting.setdefault(text, []).append(at)
    for at, text in enumerate(new):
        if waiting.get(text):
            pairs[at] = waiting[text].pop(0)
    free = set(range(rewordable)) - set(pairs.values())
    left = [at for at in range(len(new)) if at not in pairs]
    if len(free) * len(left) <= _MOST_COMPARED:
        for unlike, at, was in sorted((-likeness(old[o], new[n]), n, o) for n in left for o in free):
            if -unlike >= _ALIKE and at not in pairs and was in free:
                pairs[at] = was
                free.remove(was)
    previous = -1
    for at in range(len(new)):
        if at not in pairs and previous + 1 in free:
            pairs[at] = previous + 1
            free.remove(previous + 1)
        if pairs.get(at, rewordable) < rewordable:
            previous = pairs[at]
    return pairs


def _reworded(owner: T, items: Sequence[T]) -> T:
    text = "\n\n".join(map(_text, items))
    if words(text) in (words(_text(owner)), words(owner.text)):
        return owner
    if isinstance(owner, Note):
        return owner.model_copy(update={"text": text})
    heading, _, rest = text.partition("\n")
    # In a cell, a heading is only the first line.
    is_headed = getattr(items[0], "heading", "") or (owner.heading and rest and not rest.startswith("\n"))
    return owner.model_copy(
        update={"heading": heading, "text": rest} if is_headed else {"heading": "", "text": text}
    )


def aimed(record: Record, before: Record) -> Record:
    """Keep each note true of the new wording: cover what repeats covered words, and drop what has gone."""
    if not record.notes:
        return record
    return record.model_copy(update={"notes": tuple(_aimed(note, record, before) for note in record.notes)})


def _aimed(note: Note, record: Record, before: Record) -> Note:
    passages, earlier = (
        {each.id: each for each in (*side.description, *side.parts, *side.rules)} for side in (record, before)
    )
    gone = {
        "passage": earlier.keys() - passages.keys(),
        "image": {each.id for each in before.images} - {each.id for each in record.images},
    }
    targets = [target for target in note.targets if target.id not in gone.get(target.kind, ())]
    if note.behaviour != "advise":
        names = [target.id.replace("-", r"\W+") for target in targets if target.kind == "card" and target.id]
        covered = [earlier[t.id].text for t in note.targets if t.kind == "passage" and t.id in earlier]
        sentences = {words(each) for text in covered for each in _SENTENCE_END.split(text)}
        for id, passage in passages.items():
            target, text = Target(kind="passage", id=id), words(passage.text)
            if target in targets or passage == earlier.get(id):
                continue
            named = any(re.search(rf"\b{name}\b", text, re.IGNORECASE) for name in names)
            if named or text in sentences or any(each in text for each in sentences if len(each) >= _TELLING):
                targets.append(target)
    return note.model_copy(update={"targets": tuple(targets) or (Target(kind="record"),)})
