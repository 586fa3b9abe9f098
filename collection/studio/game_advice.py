"""What a game's page points out: faults, likely slips, and words that an edit may have made untrue."""

from collections.abc import Iterator
from dataclasses import replace

from collection.catalogue import rewording, settings
from collection.catalogue.drafts import Drafts
from collection.games.checks import card_problem, gives_another_amount
from collection.games.families import pack_advice, pack_problems
from collection.games.look_alikes import as_dealt, like_stand_ins, look_alikes
from collection.model.kinds import about
from collection.model.pack import Pack
from collection.model.problems import Code, Problem
from collection.model.record import Record
from collection.releases.layout import digest
from collection.studio.wording import Remark, remarks, remarks_on

_MOST_LOOKED_BACK = 30  # revisions
TRANSLATED_AMOUNT = Code(
    "translated-amount", "The card {card} moves {amount}, but its {language} words give another number."
)


def faults(record: Record, pack: Pack, url: str) -> list[Remark]:
    """Each stops a publish."""
    of_notes = remarks_on(record, f"/records/{record.id}", like_stand_ins(pack, record.notes))
    return remarks_on(pack, url, [*pack_problems(pack), *look_alikes(pack)]) + of_notes


def advice(drafts: Drafts, record: Record, pack: Pack, url: str) -> list[Remark]:
    """On the cards as they are dealt, so that nobody is asked to picture one that a note replaces."""
    dealt = as_dealt(pack, record.notes)
    return remarks_on(dealt, url, pack_advice(dealt)) + [
        replace(each, about=("", ""))
        for each in remarks(drafts, about(pack, _translated_amounts(drafts, pack)), [record.id])
    ]


def _translated_amounts(drafts: Drafts, pack: Pack) -> Iterator[Problem]:
    """Where the original is right. Correcting one that is wrong puts its translations out of date."""
    cards = [e for e in pack.cards if e.amount and not gives_another_amount(e, e.instruction, pack.language)]
    for language, entries in rewording.current_translations(drafts, pack).items() if cards else ():
        for card in cards:
            entry = entries.get(f"cards.{card.id}.instruction")
            if entry and gives_another_amount(card, entry.text, language):
                yield card_problem(TRANSLATED_AMOUNT, card, "instruction", amount=card.amount).in_language(
                    language
                )


def provenance_setting(pack: Pack) -> str:
    """Holds the evidence that a curator last found the provenance true of."""
    return f"provenance-checked:{pack.id}"


def evidence(pack: Pack) -> str:
    """A digest of what a provenance makes claims about."""
    cards = sorted((card.picture, card.attested) for card in pack.cards)
    return digest(repr((cards, pack.back, pack.board)).encode())


def has_outlived_provenance(drafts: Drafts, pack: Pack) -> bool:
    """Whether pictures or attested cards have changed since its words were written."""
    now = evidence(pack)
    if not pack.provenance or settings.recall(drafts.connection, provenance_setting(pack)) == now:
        return False
    written = pack
    for revision in drafts.history(Pack, pack.id)[1:_MOST_LOOKED_BACK]:
        if (earlier := drafts.draft(Pack, pack.id, revision.number).document).provenance != pack.provenance:
            break
        written = earlier
    return evidence(written) != now
