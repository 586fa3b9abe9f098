"""The access panel. All that it changes belongs to the visit."""

from functools import partial

from collection.design.colour import INK, PAPER
from kiosk.screens.sheet import Sheet
from kiosk.visit.host import Host
from kiosk.visit.routes import Route
from kiosk.widgets.box import Box
from kiosk.widgets.control import CHOSEN, OUTLINED, RADIUS, Action, Control
from kiosk.widgets.needs import TEXT_SIZES, VOLUME_STEPS
from kiosk.widgets.theme import BUTTON, SMALL, STRONG

_GAP, _LABEL, _SWITCH = 16, 48, 112


class AccessSheet(Sheet):
    def __init__(self, host: Host, route: Route) -> None:
        super().__init__(host, route)
        needs, say = host.needs, self.words.say
        box = self.lay(say("Make it suit you"), 1000, 870, low=True)

        row, box = self._labelled(say("Text size"), box)
        for size, cell in zip(TEXT_SIZES, row.columns(len(TEXT_SIZES), _GAP), strict=True):
            chosen, resize = size == needs.text_size, partial(self._set, "text_size", size)
            look, name = (
                CHOSEN if chosen else OUTLINED,
                self.words.percent(size),
            )
            self.button(f"text:{size:g}", name, cell, resize, look).mark(chosen=chosen)

        step = max(1, round(host.volume * VOLUME_STEPS))
        level = say("Volume {n} of {most}", n=step, most=VOLUME_STEPS)
        row, box = self._labelled(level, box)
        for key, name, icon, change, cell in zip(
            ("down", "up"),
            (say("Quieter"), say("Louder")),
            ("minus", "plus"),
            (-1, 1),
            row.columns(2, _GAP),
            strict=True,
        ):
            volume = min(VOLUME_STEPS, max(1, step + change)) / VOLUME_STEPS
            self.button(
                f"volume:{key}", name, cell, partial(self._set, "volume", volume), icon=icon
            ).description = level

        switches = (
            ("high_contrast", say("High contrast"), "contrast"),
            ("read_aloud", say("Read aloud"), "speak"),
            ("more_time", say("More time"), "time"),
            ("less_motion", say("Less movement"), "still"),
            ("low_reach", say("Buttons lower down"), "low"),  # last, to be lowest
        )
        grid, box = box.cut_top(3 * _SWITCH + 2 * _GAP, _GAP + 4)
        *cells, last = grid.grid(2, 3, _GAP)
        for (need, name, icon), cell in zip(switches, cells, strict=True):
            is_on = getattr(needs, need)
            self._switch(need.replace("_", "-"), name, icon, is_on, cell, partial(self._set, need, not is_on))
        self._switch("sounds", say("Game sounds"), "sound", host.visit.sound, last, host.switch_sound)

    def _labelled(self, label: str, box: Box) -> tuple[Box, Box]:
        above, box = box.cut_top(_LABEL, 4)
        self.text(label, STRONG, above, down="centre").is_label = True
        return box.cut_top(BUTTON, _GAP + 8)

    def _switch(self, key: str, name: str, icon: str, is_on: bool, box: Box, flip: Action) -> None:
        state = self.words.say("On") if is_on else self.words.say("Off")
        switch = self.add(Control(self.theme, f"need:{key}", name, box, flip)).mark(
            detail=state, chosen=is_on
        )
        switch.icon_name, ink = icon, PAPER if is_on else INK
        switch.panel(box, INK, RADIUS, line=0 if is_on else 2)
        picture, words = box.inset(22, 10).cut_start(52, 20)
        switch.icon(icon, picture.fitted(1), ink)
        tick, words = words.cut_end(36, 8)
        if is_on:
            switch.icon("tick", tick.fitted(1), ink)
        title, under = words.cut_top(words.h * 0.56)
        switch.text(name, STRONG, title, ink, down="end")
        switch.text(state, SMALL, under, ink)

    def _set(self, need: str, value: object) -> None:
        setattr(self.host.needs, need, value)
        self.host.play("tap")
        self.host.redraw()
