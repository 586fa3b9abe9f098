"""The base of all our widgets."""

from collections.abc import Callable, Iterator
from typing import Any

from kivy.graphics import Canvas
from kivy.uix.widget import Widget

from kiosk.widgets.box import Box


class Bare:
    """A canvas in a tree. A Kivy widget takes ten times as long to make, for properties that we never use."""

    turning: Callable[[Box], Box] | None = None  # how it moves all that is within it

    def __init__(self) -> None:
        self.canvas = Canvas()
        self.parent: Any = None
        self.children: list[Any] = []  # the last to be added is first, as in Kivy

    def add_widget(self, child: "Bare") -> None:
        assert child.parent is None, "it is shown already"
        child.parent = self
        self.children.insert(0, child)
        self.canvas.add(child.canvas)

    def remove_widget(self, child: "Bare") -> None:
        if child.parent is self:
            child.parent = None
            self.children.remove(child)
            self.canvas.remove(child.canvas)

    def clear_widgets(self) -> None:
        for child in self.children[:]:
            self.remove_widget(child)

    def walk(self) -> Iterator[Any]:
        """Itself and all within it, in the order that they were added."""
        waiting = [self]
        while waiting:
            yield (widget := waiting.pop())
            waiting += widget.children

    def on_screen(self, box: Box) -> Box:
        """Where a box in this widget ends up, once everything has been turned to face its player."""
        widget: Bare | None = self
        while widget:
            box, widget = widget.turning(box) if widget.turning else box, widget.parent
        return box

    def changed(self) -> None:
        """Tell the surface that holds this widget."""
        if self.parent:
            self.parent.changed()


def mount(window: Any, root: Bare) -> Widget:
    """Show it, until the Kivy widget that this gives is removed from the window."""
    holder = Widget()
    holder.canvas.add(root.canvas)
    window.add_widget(holder)
    return holder
