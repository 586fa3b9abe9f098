"""The base of all our widgets."""

from collections.abc import Iterator

from kivy.uix.widget import Widget

from kiosk.widgets.box import Box


class Bare(Widget):
    def apply_class_lang_rules(self, *_: object, **__: object) -> None:
        """Kivy would give its stock look to any class with a stock name, such as Button."""

    def walk(self, restrict: bool = False, loopback: bool = False) -> Iterator[Widget]:
        """Itself and all within it, in Kivy's order but several times sooner."""
        waiting = [self]
        while waiting:
            yield (widget := waiting.pop())
            waiting += widget.children

    def on_screen(self, box: Box) -> Box:
        """Where a box in this widget ends up, once everything has been turned to face its player."""
        return self.parent.on_screen(box) if isinstance(self.parent, Bare) else box

    def changed(self) -> None:
        """Tell the surface that holds this widget."""
        if isinstance(self.parent, Bare):
            self.parent.changed()
