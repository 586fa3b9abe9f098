"""A curator's one-touch questions, and how other visitors have answered them."""

from functools import partial
from typing import Literal, NamedTuple

from collection.content_notes import cover_over
from collection.design.colour import GOLD, INK, QUIET, WHITE, mix
from collection.model.polls import Poll, question_key
from kiosk.screens.object_sheets import RecordSheet
from kiosk.visit.routes import Route
from kiosk.visit.screen import RecordScreen
from kiosk.widgets.box import Box
from kiosk.widgets.control import RADIUS, Button, Look, filled
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.text import set_lines
from kiosk.widgets.theme import BODY, CAPTION, HEADING, PROMPT, STRONG, Style

_FEW = 10  # under this many answers, shares would claim too much, so each person is drawn
_GAP, _ROW, _BAR = 12, 108, 40
_BAR_SHAPE = 12
_ANSWER = Look(INK, WHITE, outlined=True)
_QUESTIONS = (HEADING, Style(38, 1.12, serif=True), Style(32, 1.12, serif=True))


class Question(NamedTuple):
    poll: Poll
    keys: list[str]  # of its answers

    @property
    def key(self) -> str:
        return question_key(self.keys[0])


class Polls:
    def __init__(self, screen: RecordScreen) -> None:
        self._screen, self._host, self._words = screen, screen.host, screen.words

    def questions(self, place: Literal["object", "end", ""] = "") -> list[Question]:
        """One with any covered words is not asked. With no game, they are all asked with the object."""
        record, has_game = self._screen.record, self._screen.exhibit.playable
        if not record.polls:
            return []
        sources = self._host.view.record(record.id, record.language).polls
        return [
            Question(poll, source.answer_keys(record.id))
            for poll, source in zip(record.polls, sources, strict=True)
            if place in ("", poll.asked if has_game else "object")
            and not cover_over(poll.text, *(each.text for each in poll.answers))
        ]

    def is_answered(self, question: Question) -> bool:
        return question.key in self._host.visit.answers

    def draw(self, question: Question, layer: Layer, box: Box) -> None:
        """Where there is ample room: the question with its answers, or else with how people answered."""
        text, rows = question.poll.text, len(question.keys)
        fitting = (each for each in _QUESTIONS if layer.height_of(text, each, box.w) <= box.h * 0.25)
        style = _QUESTIONS[1] if layer.theme.needs.low_reach else next(fitting, _QUESTIONS[-1])
        box = box.centred(h=min(box.h, self.height_of(question, style, box.w)))
        heading = layer.text(text, style, box, self._screen.accent)
        box = box.cut_top(heading.box.h, 28)[1]
        if self.is_answered(question):
            self._results(question, layer, box)
        else:
            heading.is_label = self._stays_with_its_buttons(text)
            self._buttons(question, layer, box.cut_bottom(20)[1].rows(rows, _GAP), PROMPT)

    def height_of(self, question: Question, style: Style, w: float) -> float:
        return self._screen.height_of(question.poll.text, style, w) + 28 + len(question.keys) * _ROW + 48

    def draw_briefly(self, question: Question, layer: Layer, box: Box) -> None:
        """In a corner. Answers that cannot all be read there are left to the question's sheet."""
        text, say, theme = question.poll.text, self._words.say, layer.theme
        layouts = () if self.is_answered(question) else _QUESTIONS[1:]
        for style in layouts:
            below = box.cut_top(layer.height_of(text, style, box.w), 14)[1]
            if cells := self._cells(question, below):
                layer.text(text, style, box, self._screen.accent).is_label = self._stays_with_its_buttons(
                    text
                )
                self._buttons(question, layer, cells, STRONG)
                return
        foot, above = box.cut_bottom(max(80, theme.target), _GAP)
        words = layer.add(Layer(theme))
        words.opens_its_words = True
        asking = words.text(text, _QUESTIONS[1], above, self._screen.accent)
        asking.is_label, spare = self._stays_with_its_buttons(text), above.cut_top(asking.box.h, 8)[1]
        if self.is_answered(question) and spare.h >= 84 and not theme.needs.reflow:
            own = question.keys.index(self._host.visit.answers[question.key])
            self._result(question, own, words, spare.centred(h=min(spare.h, _ROW)))
        name = say("See how others answered") if self.is_answered(question) else say("Choose your answer.")
        show, look = partial(self._host.open, self._route(question)), filled(self._screen.accent)
        layer.add(Button(theme, f"poll:{question.poll.id}", name, foot, show, look, "talk"))

    def _stays_with_its_buttons(self, text: str) -> bool:
        """In low reach they have half the screen, which a long question would fill."""
        theme = self._screen.theme
        if not theme.needs.low_reach:
            return True
        return self._screen.height_of(text, theme.enlarged(_QUESTIONS[1]), theme.screen.w - 64) < 120

    def _cells(self, question: Question, box: Box) -> list[Box]:
        theme, answers = self._screen.theme, question.poll.answers
        for across in (1, len(answers), 2, 3):
            down = -(-len(answers) // across)
            cells = box.cut_top(min(box.h, down * 100))[0].grid(across, down, 10)[: len(answers)]
            room = cells[0].inset(12, 3)
            fits = (
                set_lines(theme, each.text, STRONG, room.w, room.h, centred=True).fits for each in answers
            )
            if theme.needs.reflow or (cells[0].h >= max(56, theme.target) and all(fits)):
                return cells
        return []

    def _buttons(self, question: Question, layer: Layer, cells: list[Box], style: Style) -> None:
        for answer, key, cell in zip(question.poll.answers, question.keys, cells, strict=True):
            name, give = f"answer:{question.poll.id}:{answer.id}", partial(self._give, question, key)
            layer.add(Button(layer.theme, name, answer.text, cell, give, _ANSWER, style=style))

    def _give(self, question: Question, key: str) -> None:
        host, route = self._host, self._route(question)
        host.visit.answers.setdefault(question.key, key)  # of two fingers at once, the first
        if route in host.visit.sheets:
            host.close()
        host.open(route._replace(detail=f"{route.detail}/answered"))  # another place, so it is read out
        host.play("tap")
        host.redraw()

    def _route(self, question: Question) -> Route:
        return Route("poll", self._screen.record.id, question.poll.id)

    def _amounts(self, question: Question) -> list[int]:
        """This visitor's answer joins the totals only when the visit ends."""
        own = self._host.visit.answers[question.key]
        return [self._host.answer_totals.get(key, 0) + (key == own) for key in question.keys]

    def _results(self, question: Question, layer: Layer, box: Box) -> None:
        words, total = self._words, sum(self._amounts(question))
        foot, box = box.cut_bottom(48)
        for position, row in enumerate(box.rows(len(question.keys), 8)):
            self._result(question, position, layer, row)
        if total == 1:
            line = words.say("You are the first to answer. Thank you!")
        elif total < _FEW:
            line = words.count(
                "Only {n} answer so far, counting yours.", "Only {n} answers so far, counting yours.", total
            )
        else:
            line = words.count(
                "{n} answer so far, counting yours.", "{n} answers so far, counting yours.", total
            )
        layer.text(line, BODY, foot, QUIET, down="end")

    def _result(self, question: Question, position: int, layer: Layer, box: Box) -> None:
        say, row, amounts = self._words.say, layer.add(Layer(layer.theme)), self._amounts(question)
        answer, amount, total = question.poll.answers[position].text, amounts[position], sum(amounts)
        share = min(max(amount / total, 0.01), 0.99) if 0 < amount < total else amount / total
        score = self._words.number(amount) if total < _FEW else self._words.percent(share)
        is_own = question.keys[position] == self._host.visit.answers[question.key]
        bar = partial(self._bar, amount, total)
        sentence = (
            say("{answer}: {share}. This was your answer.", answer=answer, share=score)
            if is_own
            else say("{answer}: {share}", answer=answer, share=score)
        )
        if layer.theme.needs.reflow:
            row.illustrate(Figure(bar, _BAR_SHAPE), box)
            row.text(sentence, CAPTION, box).is_caption = True
            return
        row.sentence, row.opens_its_words = sentence, layer.opens_its_words
        if is_own:
            row.panel(box, mix(GOLD, WHITE, 0.55), RADIUS)
        figure, rest = box.inset(18, 6).cut_end(min(130, box.w / 4), 12)
        below, name = rest.cut_bottom(min(_BAR, rest.h * 0.42), 2)
        if is_own:
            tick, name = name.cut_start(34, 8)
            row.icon("tick", tick.fitted(1))
        row.text(answer, STRONG, name, INK, down="centre")
        row.text(score, Style(44, 1.1, bold=True), figure, INK, "end", "centre")
        bar(row, below)

    def _bar(self, amount: int, total: int, layer: Layer, box: Box) -> None:
        cut = (
            box.cut_bottom if layer.theme.portrait else box.cut_top
        )  # by its caption, or level with the rest
        accent, box = self._screen.accent, cut(min(box.h, 48))[0]
        if total < _FEW and amount:
            box = box.centred(w=amount * box.h) if layer.theme.needs.reflow else box  # over its caption
            for n in range(amount):
                layer.icon("person", Box(box.x + n * box.h, box.y, box.h, box.h), accent)
            return
        track = box.inset(0, box.h * (0.4 if total < _FEW else 0.12))
        layer.panel(track, mix(accent, WHITE, 0.82), track.h / 2)
        if amount:
            layer.panel(track.cut_start(max(track.h, track.w * amount / total))[0], accent, track.h / 2)


class PollSheet(RecordSheet):
    figure_share = 0

    def draw(self) -> None:
        polls, say = Polls(self), self.words.say
        question = next(each for each in polls.questions() if each.poll.id == self.route.detail.split("/")[0])
        title = say("What visitors said") if polls.is_answered(question) else say("Your say")
        w = min(1200, self.place.box.w - 56)
        polls.draw(question, self, self.lay(title, w, 184 + polls.height_of(question, HEADING, w - 96)))
