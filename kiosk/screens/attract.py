"""A scene from each game in turn or, where there is no game, the exhibition's pictures."""

import gc
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle

from kivy.graphics import Color, Rectangle

from collection.design.colour import INK, PAPER, WHITE, channels, deepened
from collection.design.faces import CARD_HEIGHT, Face
from collection.interface.words import words_in
from collection.releases.index import MOST_GAMES
from kiosk.screens.branding import draw_logo, title_style
from kiosk.screens.funders import FunderBand
from kiosk.screens.invitation import Invitation
from kiosk.screens.staging import bubble, caption, set_scene, stand
from kiosk.screens.tiles import picture_of
from kiosk.visit.cast import Character, Mood, cast_of
from kiosk.visit.exhibit import Exhibit
from kiosk.visit.finder import read_head
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.widgets.bare import Bare
from kiosk.widgets.board import BoardView
from kiosk.widgets.box import Box
from kiosk.widgets.cards import Cards
from kiosk.widgets.confetti import Confetti
from kiosk.widgets.control import Look
from kiosk.widgets.layer import Layer
from kiosk.widgets.scenery import Portrait
from kiosk.widgets.sprite import Pose
from kiosk.widgets.theme import HEADING, Style, Theme

Script = Iterator[float]  # does a step, then gives the seconds to wait before the next
_FADE, _A_PICTURE = 0.9, 7.0
_STATELY = 0.55  # of the speed of cards at a table, since these are so much larger
_LINE = Style(40, 1.15, bold=True)
_MOODS: tuple[Mood, ...] = ("greeting", "pleased")


class Attract(Invitation):
    def __init__(self, host: Host, route: Route) -> None:
        self._games = _games(host)
        super().__init__(host, "" if self._games else host.words.say("Touch to explore"))
        for language, cell in zip(self.other_languages, self.language_cells, strict=True):
            name, begin = words_in(language).own_name, partial(host.switch_language, language)
            self.button(f"start:{language}", name, cell, begin, Look(self.accent, WHITE, outlined=True))
        if self.logo:
            draw_logo(host, self, self.logo.centred(h=150))
        self._band = self.add(FunderBand(self.theme, host, self.funders)) if self.funders else None
        self.showing = ""  # a record's id
        self._set = self.scene.add(Layer(self.theme))
        self._curtain = self.scene.add(_Curtain(self.theme, self.stage, deepened(self.accent, 9)))
        self._moving: list[BoardView | Cards | Confetti | Portrait] = []
        self._script, self._pause = self._play_games() if self._games else self._show_pictures(), 0.0

    @property
    def seconds_to_spare(self) -> float:
        return self._pause

    def advance(self, seconds: float) -> None:
        self._curtain.advance(seconds)
        if self._band:
            self._band.advance(seconds)
        for each in self._moving:
            each.advance(seconds * _STATELY)
        self._pause -= seconds
        if self._pause < 0:
            self._pause = next(self._script, _A_PICTURE)

    def _play_games(self) -> Script:
        for turn, record in enumerate(cycle(self._games)):
            exhibit = self.host.exhibit(record)
            if exhibit.playable:
                yield from self._play(exhibit, turn // len(self._games))
                yield from self._close()
            yield 0

    def _play(self, exhibit: Exhibit, visits: int) -> Script:
        theme, stage = self.theme, self.stage
        if theme.portrait:
            edge = min(540, stage.h * 0.44)
            sky, table = stage.cut_top(edge)
            places = sky.inset(40, 0).cut_top(edge * 0.2)[1].columns(2, 40)
            mouths = [Box(each.x - 20, stage.y + 12, each.w + 40, 112) for each in places]
        else:
            edge, table = 300, stage.inset(stage.w * 0.2, 0).cut_top(20)[1]
            below = stage.cut_top(stage.h * 0.2)[1].moved(0, 6)
            places = [below.cut_start(stage.w * 0.27)[0], below.cut_end(stage.w * 0.27)[0]]
            mouths = [Box(each.x + 12, stage.y + 16, each.w - 24, 116) for each in places]
        label, table = table.cut_bottom(100)
        set_scene(self._set, exhibit, stage, edge)
        view = exhibit.board and self._set.add(
            BoardView(
                theme, exhibit.board, table.inset(table.w * 0.07 * (not theme.portrait) + 20, 4), [0, 0]
            )
        )
        cards, confetti = self._set.add(Cards(theme)), self._set.add(Confetti(theme))
        cast = cast_of(exhibit, self.words)[: max(2, len(exhibit.pack.characters))]
        pair = [cast[(2 * visits + n) % len(cast)] for n in (0, 1)]
        portraits = [stand(self._set, each, place) for each, place in zip(pair, places, strict=True)]
        if self._is_understood(exhibit.record.title):
            caption(self._set, exhibit.record.title, HEADING, label.inset(40, 8), PAPER, exhibit.accent)
        speech = self._set.add(Layer(theme))
        self._moving = [view or cards, confetti, *portraits]
        react = self._rehearse(speech, list(zip(pair, portraits, mouths, strict=True)))

        if view:
            yield from self._race(exhibit, view, react, confetti)
        else:
            yield from self._flourish(exhibit, cards, table, react, confetti)
        speech.wipe()

    def _race(
        self, exhibit: Exhibit, view: BoardView, react: Callable[[int, Mood], None], confetti: Confetti
    ) -> Script:
        """Each piece walks to one of the first squares that is worth a closer look."""
        last = len(view.board.centres) - 1
        stops = [*(int(id) for id in exhibit.parts if 2 < int(id) <= 12), min(4, last), min(7, last)]
        yield from self._open(exhibit)
        react(0, "greeting")
        yield 2.0
        for seat, stop in enumerate(stops[:2]):
            view.point_out(seat)
            view.follow(range(stop + 1))
            view.prepare(view.board.centres[stop])
            view.send(seat, range(1, stop + 1), 0.25)
            yield 0.25 * stop / _STATELY + 0.4
            view.close_in(view.board.centres[stop])
            react(seat, "pleased")
            confetti.throw(view.box)
            yield 3.6
        view.show_all()
        yield 2.4

    def _flourish(
        self,
        exhibit: Exhibit,
        cards: Cards,
        table: Box,
        react: Callable[[int, Mood], None],
        confetti: Confetti,
    ) -> Script:
        """The cards fly in, fan out and turn over. Then others take the middle, where their names show."""
        named = [self._plain(face) for face in exhibit.fan()]
        half_hidden = [_wordless(face) for face in named]
        w = int(min(table.h / CARD_HEIGHT / 1.06, table.w / (2.9 if self.theme.portrait else 3.1)))
        middle, top = Pose(*table.centre, w), len(named) // 2
        offsets = [n - top for n in range(len(named))]
        fan = [Pose(middle.x + n * w * 0.38, middle.y + w * 0.03 * n * n, w, n * 7) for n in offsets]
        wings = middle._replace(y=self.stage.bottom + w * CARD_HEIGHT * 0.6, buried=True)
        hand = [cards.put(exhibit.back, wings) for _ in named]
        held = list(range(len(hand)))  # which card is at each place in the fan
        for face in (*half_hidden, named[0], named[top], named[-1]):
            cards.put(face, wings)  # out of sight, so that no face has to be drawn in mid-flight

        def lay_out(delay: float) -> None:
            cards.lift([hand[held[n]] for n in sorted(range(len(held)), key=lambda n: -abs(offsets[n]))])
            for n, card in enumerate(held):
                cards.send(hand[card], fan[n], (named if n == top else half_hidden)[card], delay * n)

        cards.lift([hand[n] for n in sorted(held, key=lambda n: -abs(offsets[n]))])
        yield from self._open(exhibit)
        react(0, "greeting")
        for n, sprite in enumerate(hand):
            cards.send(sprite, middle._replace(angle=offsets[n] * -2), exhibit.back, 0.1 * n)
        yield 1.8
        for sprite, pose in zip(hand, fan, strict=True):
            cards.send(sprite, pose, exhibit.back)
        yield 1.0
        lay_out(0.16)
        yield 1.6
        react(1, "pleased")
        confetti.throw(table.centred(w=2 * w))
        yield 3.4
        for speaker, end in ((1, 0), (0, -1)) if len(hand) > 2 else ():
            cards.send(hand[held[end]], wings._replace(x=fan[end].x, buried=False), half_hidden[held[end]])
            yield 0.8
            held[end], held[top] = held[top], held[end]
            lay_out(0)
            react(speaker, "greeting" if speaker else "pleased")
            yield 3.0
        for n, card in enumerate(held):
            away = wings._replace(x=fan[n].x + offsets[n] * w, angle=offsets[n] * 20)
            cards.send(hand[card], away, hand[card].face)
        yield 0.6

    def _rehearse(
        self, speech: Layer, pair: Sequence[tuple[Character, Portrait, Box]]
    ) -> Callable[[int, Mood], None]:
        """Draws every face and line before the curtain opens, and gives the way to make one speak."""
        bubbles: dict[tuple[int, Mood], Layer] = {}
        for n, (character, portrait, mouth) in enumerate(pair):
            for mood in _MOODS:
                portrait.prepare(character.looking(mood))
                bubbles[n, mood] = Layer(self.theme)
                if self._is_understood(character.lines[mood]):
                    bubble(bubbles[n, mood], character.lines[mood], _LINE, mouth, is_above=True)

        def react(speaker: int, mood: Mood) -> None:
            speech.wipe()
            speech.add(bubbles[speaker, mood])
            for n, (character, portrait, _) in enumerate(pair):
                portrait.show(character.looking(mood if n == speaker else None), hops=True)

        return react

    def _show_pictures(self) -> Script:
        """If no object has a picture, their titles are shown."""
        records, has_pictures = self.host.exhibition.records[:MOST_GAMES], False
        for turn, record in enumerate(cycle(records)):
            exhibit = self.host.exhibit(record)
            picture, title = picture_of(exhibit), exhibit.record.title
            if exhibit.cover or not (picture or (turn >= len(records) and not has_pictures)):
                yield 0
                continue
            room = self.stage.inset(40, 28)
            self._set.panel(self.stage, exhibit.ground)
            if picture:
                has_pictures = True
                label, room = room.cut_bottom(84, 16)
                self._set.picture(picture, room)
                if self._is_understood(title):
                    caption(self._set, title, HEADING, label, PAPER, exhibit.accent)
            else:
                self._set.text(title, title_style(self._set, title, room), room, INK, "centre", "centre")
            yield from self._open(exhibit)
            yield _A_PICTURE
            yield from self._close()

    def _open(self, exhibit: Exhibit) -> Script:
        self.theme.textures.gather()
        while self.theme.textures.busy:
            yield 0
        self.showing, self._curtain.is_open = exhibit.record.id, True
        yield _FADE

    def _close(self) -> Script:
        self._curtain.is_open = False
        yield _FADE
        self._moving = []
        self._set.wipe()
        gc.collect()  # widgets are cycles, which would keep every old scene's pictures

    def _is_understood(self, text: str) -> bool:
        """What has not been translated is left out, so that the scene is in one language."""
        language = self.words.language
        return getattr(text, "language", language).partition("_")[0] == language.partition("_")[0]

    def _plain(self, face: Face) -> Face:
        return face if self._is_understood(face.name) else _wordless(face)


class _Curtain(Bare):
    """Scenes change behind it, so that nothing flashes."""

    def __init__(self, theme: Theme, box: Box, colour: str) -> None:
        super().__init__()
        self.is_open, self._frame = False, theme.pixels(box)
        self._paint = Color(*channels(colour), 1)
        self._cloth = Rectangle(pos=self._frame[:2], size=self._frame[2:])
        self.canvas.add(self._paint)
        self.canvas.add(self._cloth)

    def advance(self, seconds: float) -> None:
        if self._paint.a != (not self.is_open):
            self._paint.a = min(1, max(0, self._paint.a + seconds / _FADE * (-1 if self.is_open else 1)))
            self._cloth.size = self._frame[2:] if self._paint.a else (0, 0)


def _wordless(face: Face) -> Face:
    return replace(face, name="", tag="", subtitle="", instruction="")


def _games(host: Host) -> Sequence[str]:
    if head := read_head(host.view, host.visit.language):
        return head.games
    return [record for record in host.exhibition.records[:MOST_GAMES] if host.exhibit(record).playable]
