"""One object as the site's templates read it, and what each cover hides."""

from collections import defaultdict
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from collection import subtitles
from collection.content_notes import Cover, cover_over, cover_over_block
from collection.design.faces import Face
from collection.design.object_look import ObjectLook, cover_on
from collection.interface.words import Words
from collection.model.blocks import FilmBlock, RecordingBlock, TimelineBlock, in_language
from collection.model.families.race import RaceSettings, Square
from collection.model.fields import Passage
from collection.model.language import fallbacks
from collection.model.pack import Card
from collection.model.record import DETAILS, Image, Record, Related
from collection.model.story import Story
from collection.publishing import take_home
from collection.releases.timeline import Moment, moments
from collection.releases.view import ExhibitionView

Route = tuple[str | int, ...]  # from a reading to a thing in it: attributes, ids and positions

ENTRIES_A_PAGE, MOST_MOMENTS = 40, 40
_PARTS_AN_ENTRY = 12


class Entry(NamedTuple):
    """Cards or squares that open one story, or some that open none."""

    parts: list[Card | Square]
    story: Story | None


class Track(NamedTuple):
    language: str
    cues: list[subtitles.Cue]

    @property
    def transcript(self) -> list[subtitles.Cue]:
        return subtitles.paragraphs(self.cues)


class Reading(ObjectLook):
    """A template reaches a thing by its route, so that it can look again with one more cover lifted."""

    def __init__(
        self,
        view: ExhibitionView,
        record: str,
        words: Words,
        lifted_view: Callable[[frozenset[Cover]], ExhibitionView],
    ) -> None:
        super().__init__(view, record, words)
        self.view, self._lifted_view = view, lifted_view
        self._others: dict[Cover, Reading] = {}

    def lifting(self, cover: Cover) -> "Reading":
        if cover not in self._others:
            view = self._lifted_view(self.view.lifted | {cover})
            self._others[cover] = Reading(view, self.record.id, self._words, self._lifted_view)
        return self._others[cover]

    def at(self, route: Route) -> Any:
        found: Any = self
        for step in route:
            if isinstance(step, int):
                found = found[step] if step < len(found) else None
            elif type(found) is tuple:
                found = next((each for each in found if each.id == step), None)
            else:
                found = getattr(found, step)
            if found is None:
                break
        return found

    def cover_of(self, thing: object) -> Cover | None:
        match thing:
            case str():
                return cover_over(thing)
            case Record():
                return self.cover
            case Passage():
                return cover_over_block(thing)
            case Image():
                return cover_over(thing.file)
            case Story():
                return cover_over(thing.title)
            case Related():  # a link to a covered object leads to its own cover
                return None if self.is_here(thing) else cover_over(thing.title, thing.text)
            case Card():
                return cover_over(thing.name)
            case Square():
                return cover_on(thing)
            case Entry():
                covers = {self.cover_of(each) for each in (*thing.parts, thing.story) if each}
                return covers.pop() if len(covers) == 1 else None
        return None

    @property
    def is_race(self) -> bool:
        return self.playable and isinstance(self.listed_pack.settings, RaceSettings)

    @cached_property
    def entries(self) -> list[Entry]:
        """The same in number and order whatever is covered, so they are known by position and not by name."""
        if not (pack := self._listed):
            return []
        parts: list[Card | Square] = list(pack.cards)
        if isinstance(pack.settings, RaceSettings):
            squares = sorted(pack.squares, key=lambda square: square.number)
            parts = [each for each in squares if cover_on(each) or not each.is_plain]
        stories = {story.id: story for story in pack.stories}
        alike: dict[str | None, list[Card | Square]] = defaultdict(list)
        for part in parts:
            alike[part.story if part.story in stories else None].append(part)
        untold = alike.pop(None, [])
        return [
            *(Entry(each, stories.pop(id)) for id, each in alike.items() if id),
            *(Entry([], story) for story in stories.values()),
            *(Entry(untold[n : n + _PARTS_AN_ENTRY], None) for n in range(0, len(untold), _PARTS_AN_ENTRY)),
        ]

    def sample(self) -> list[tuple[int, Face]]:
        """A few cards, each with the position of its entry."""
        cards = [
            (n, card)
            for n, entry in enumerate(self.entries)
            for card in entry.parts[: 1 if entry.story else None]
            if isinstance(card, Card) and card.name
        ]
        return [(n, self.listed(card)) for n, card in cards[:_PARTS_AN_ENTRY]]

    def stand_ins_of(self, story: Story) -> list[Face]:
        opening = ((cover, self.note(cover).stand_in) for cover in self.stand_ins())
        return [self.stand_ins()[cover] for cover, card in opening if card and card.story == story.id]

    def emblem(self) -> Path | None:
        """The picture that stands for it in a list."""
        names = [each.file for each in self.record.images]
        if self.playable:
            pack = self.listed_pack
            names += [pack.board, pack.box, *(card.picture for card in pack.cards)]
        return next(filter(None, map(self.picture, names)), None)

    @property
    def details(self) -> dict[str, str]:
        """By field, the label of each line that the record has, or has under a cover."""
        values = {name: getattr(self.record, name) for name in DETAILS}
        return {
            name: self._words.label(DETAILS[name])
            for name, text in values.items()
            if text or cover_over(text)
        }

    def is_here(self, related: Related) -> bool:
        return related.record in self.view.exhibition(self._words.language).records

    def timeline(self, block: TimelineBlock) -> tuple[list[Moment], bool]:
        """Its events among an even sample of the objects, and whether there are more objects."""
        every = moments(self.view, block, self._words.language)
        objects = [each.record for each in every if each.record]
        kept = {"", self.record.id, *objects[:: -(-len(objects) // MOST_MOMENTS) or 1]}
        shown = [each for each in every if each.record in kept]
        return shown, len(shown) < len(every)

    def read_aloud(self, story: Story) -> Path | None:
        """Only in the language of the text, which is its transcript."""
        text = next((each.text for each in story.passages if each.text), story.title)
        written_in, chosen = getattr(text, "language", ""), self._words.language
        recording = story.recording(chosen if written_in in fallbacks(chosen, "") else written_in)
        return self.picture(recording.file) if recording else None

    def tracks(self, block: FilmBlock | RecordingBlock) -> list[Track]:
        """The one that suits this page comes first."""
        own = in_language(block.subtitles, self._words.language)
        best = own or in_language(block.subtitles, self.record.language)
        return [
            Track(each.language, subtitles.read_cues(file))
            for each in sorted(block.subtitles, key=lambda each: each is not best)
            if (file := self.picture(each.file))
        ]

    def credits(self, file: Path, credit: str) -> list[str]:
        return take_home.credit_line(self.view, self._words, file, credit)

    @cached_property
    def pack_lines(self) -> list[str]:
        return take_home.pack_lines(self.view, self, self._words)
