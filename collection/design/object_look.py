"""An object as a view shows it: its record and notes, its colours, and the faces of its cards."""

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from collection.content_notes import Cover, cover_over
from collection.design.colour import INK, QUIET, WHITE, contrast, deepened, lightened
from collection.design.faces import Face, Printing
from collection.design.motifs import INKS
from collection.design.scans import looks_scanned
from collection.interface.words import Words
from collection.model.families.race import Square
from collection.model.pack import Card, Pack
from collection.model.record import Note
from collection.releases.addresses import take_home_link
from collection.releases.view import ExhibitionView, standing_in

if TYPE_CHECKING:
    from collection.games.text import Marks


class ObjectLook:
    def __init__(self, view: ExhibitionView, record: str, words: Words, stark: bool = False) -> None:
        self._view, self._words = view, words
        self.record = view.record(record, words.language)
        self.cover = view.over_record(record)  # with one, the record is empty but for its notes
        self._listed = view.pack(record, words.language)
        self.playable = bool(self._listed and not self.cover)
        self._is_stark = stark
        chosen = self._listed.colours.model_dump(exclude_defaults=True) if self._listed else {}
        colours = view.exhibition(words.language).colours.model_copy(update=chosen)
        self._depth = 7.5 if stark else 6
        self.accent, self.ground = deepened(colours.accent, self._depth), lightened(colours.ground)
        self._in_play: dict[str, Face] = {}

    @property
    def link(self) -> str:
        """Where its QR code leads."""
        return take_home_link(self._view, self.record.id, self._words.language)

    @cached_property
    def notes(self) -> dict[Cover, Note]:
        return self._view.notes(self.record.id, self._words.language)

    @property
    def rules_heading(self) -> str:
        """They are called printed only where a curator has said that they are."""
        record, say = self.record, self._words.say
        if not (record.rules and record.rules_as_printed):
            return say("The rules, retold")
        languages = {getattr(each.text, "language", record.language) for each in record.rules if each.text}
        return (
            say("The printed rules, translated")
            if languages - {record.language}
            else say("The printed rules")
        )

    @property
    def listed_pack(self) -> Pack:
        """The historic cards, for the card list."""
        assert self._listed is not None
        return self._listed

    @cached_property
    def pack(self) -> Pack:
        """The cards in play, with a name for every card and family."""
        pack, say = self._played, self._words.say
        cards = (card.model_copy(update={"name": self._name(card, pack)}) for card in pack.cards)
        groups = (
            group.model_copy(update={"name": group.name or say("Family {n}", n=n)})
            for n, group in enumerate(pack.groups, 1)
        )
        return pack.model_copy(update={"cards": tuple(cards), "groups": tuple(groups)})

    @cached_property
    def back(self) -> Face:
        picture = self.picture(self.listed_pack.back)
        is_scan = _is_scan(picture, self.listed_pack.picture_is, either_way_up=True)
        return Face("back", self.accent, picture, printing=self._printing, is_scan=is_scan)

    @property
    def counter(self) -> Face:
        return Face("counter", self.accent, self.picture(self.listed_pack.counter))

    def is_scan(self, card: Card) -> bool:
        """Whether its picture is the whole card. The pack does not answer for a stand-in's."""
        usual = "" if cover_over(card.name) else self.listed_pack.picture_is
        return _is_scan(self.picture(card.picture), card.picture_is or usual)

    def credit(self, card: Card) -> str:
        if not self.picture(card.picture):
            return ""
        return card.credit or ("" if cover_over(card.name) else self.listed_pack.credit)

    def picture(self, name: str) -> Path | None:
        return self._view.media(name)

    def note(self, cover: Cover) -> Note:
        return self._view.note(cover, self._words.language)

    def listed(self, card: Card) -> Face:
        """One of `listed_pack`."""
        return self._face(card, self.listed_pack)

    def stand_in(self, cover: Cover) -> Face | None:
        note = self.note(cover)
        replaced = {target.id for target in note.targets if target.kind == "card"}
        card = next((card for card in self.listed_pack.cards if card.id in replaced), None)
        if card and note.stand_in and note.stand_in.name and note.plays_a_stand_in:
            return self._face(standing_in(note.stand_in, card, cover), self.listed_pack)
        return None

    def stand_ins(self) -> dict[Cover, Face]:
        replaced = ((cover_over(card.name), card) for card in self._played.cards if card.name)
        return {cover: self.in_play(card.id) for cover, card in replaced if cover}

    def in_play(self, card_id: str) -> Face:
        if card_id not in self._in_play:
            self._in_play[card_id] = self._face(self._played.card(card_id), self._played)
        return self._in_play[card_id]

    def face(self, card_id: str | None) -> Face:
        """Of a card in play, or with None its back."""
        return self.back if card_id is None else self.in_play(card_id)

    @cached_property
    def _played(self) -> Pack:
        pack = self._view.pack_in_play(self.record.id, self._words.language)
        assert pack is not None
        return pack

    @cached_property
    def _uncovered(self) -> set[str]:
        return self._view.uncovered_cards(self.record.id, self._words.language)

    def _name(self, card: Card, pack: Pack) -> str:
        if card.name:
            return card.name
        nameless = [each.id for each in pack.cards if not each.name]
        if (
            (cover := cover_over(card.name))
            and self.note(cover).behaviour == "withhold"
            and len(nameless) == 1
        ):
            return self._words.say("Card not shown")
        if len(nameless) == 1:
            return self._words.say("Covered card")
        return self._words.say("Covered card {n}", n=nameless.index(card.id) + 1)

    @cached_property
    def _printing(self) -> Printing:
        pack = self.listed_pack
        stock, ink = ("#ffffff", "#000000") if self._is_stark else (pack.stock or WHITE, pack.ink or INK)
        if contrast(ink, stock) < 4.5:
            ink = max("#000000", "#ffffff", key=lambda each: contrast(each, stock))
        return Printing(pack.lettering, pack.frame, stock, ink)

    def _marks(self, card: Card) -> "Marks":
        from collection.games.texts import text_of  # all the rules, so not before the first frame

        return text_of(self.listed_pack).marks(self._words, card)

    def _face(self, card: Card, pack: Pack) -> Face:
        if not card.name:
            quiet = deepened(QUIET, self._depth)
            return Face("covered", quiet, None, self._name(card, pack), printing=self._printing)
        face = self._front(card)
        if cover_over(card.name):  # the label takes the tag's place, so the tag moves up
            label = self._words.say("Stand-in")
            return replace(face, tag=label, subtitle=face.tag or face.subtitle, is_stand_in=True)
        if card.id in self._uncovered:
            label = self._words.say("Sensitive")
            return replace(face, tag=label, subtitle=face.tag or face.subtitle, is_sensitive=True)
        return face

    def _front(self, card: Card) -> Face:
        pack, marks = self.listed_pack, self._marks(card)
        face = Face(
            "front",
            self.accent,
            self.picture(card.picture),
            card.name,
            marks.tag,
            printing=self._printing,
            subtitle=card.subtitle or marks.gloss,
            instruction=marks.instruction,
            is_wild=marks.is_wild,
            is_scan=self.is_scan(card),
            is_translated=any(
                getattr(text, "language", pack.language) != pack.language
                for text in (card.name, card.subtitle, marks.instruction)
                if text
            ),
        )
        if face.picture:
            return face
        motif = self._kinds.index(marks.kin)
        group = next((group for group in pack.groups if group.id == card.group), None)
        colour = deepened(group.colour if group and group.colour else INKS[motif % len(INKS)], self._depth)
        return replace(face, colour=colour, motif=motif)

    @cached_property
    def _kinds(self) -> list[str]:
        return list(dict.fromkeys(self._marks(card).kin for card in self.listed_pack.cards))


def cover_on(square: Square) -> Cover | None:
    return cover_over(square.name, square.text, square.picture)


def _is_scan(picture: Path | None, declared: str, either_way_up: bool = False) -> bool:
    if not picture:
        return False
    return declared == "scan" if declared else looks_scanned(picture, either_way_up=either_way_up)
