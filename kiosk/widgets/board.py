"""A race's board on the screen: still, or with pieces that walk and a view that follows them.

A board is never mirrored, so all within its frame is worked out in pixels.
"""

import math
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any
from weakref import ref

from kivy.graphics import Color, InstructionGroup, PopMatrix, PushMatrix, Rectangle, Rotate, Translate
from kivy.graphics.scissor_instructions import ScissorPop, ScissorPush

from collection.design.colour import INK, PAPER, WHITE, channels
from kiosk.render import pieces
from kiosk.render.board import Board, Region, part
from kiosk.render.textures import Job
from kiosk.widgets.bare import Bare
from kiosk.widgets.box import Box, Point
from kiosk.widgets.layer import Figure, Layer
from kiosk.widgets.theme import Theme

GLIDE = 0.7  # seconds for the view to move
_CLOSE, _WIDE = 3.6, 5.6  # squares across the shorter side of the view
_SMALLEST_PIECE, _LARGEST_PIECE = 66, 112
_HARDLY_CLOSER, _BLURRED = 0.9, 1.4  # a share of the whole view, and a zoom
_MOUNT = 7


def eased(done: float) -> float:
    return done * done * (3 - 2 * done)


class Token:
    """A picture, drawn off the frame, that can be put anywhere by its middle."""

    def __init__(self, theme: Theme, canvas: Any, jobs: Sequence[Job]) -> None:
        """Each job draws one of its sides."""
        self._jobs, self._side = jobs, 0
        self._textures: dict[Job, Any] = {}
        self._shift, self._turn = Translate(), Rotate()
        self._paint, self._sheet = Color(1, 1, 1, 0), Rectangle(size=(0, 0))
        self.drawing = InstructionGroup()
        for each in (PushMatrix(), self._shift, self._turn, self._paint, self._sheet, PopMatrix()):
            self.drawing.add(each)
        canvas.add(self.drawing)
        for job in jobs:
            theme.picture_soon(job, self._arrived)

    def put(self, x: float, y: float, w: float, angle: float = 0, h: float | None = None) -> None:
        h = w if h is None else h
        self._shift.xy, self._turn.angle = (x, y), angle
        self._sheet.size, self._sheet.pos = (w, h), (-w / 2, -h / 2)

    def show(self, side: int) -> None:
        self._side, texture = side, self._textures.get(self._jobs[side])
        self._sheet.texture, self._paint.a = texture, texture is not None

    def _arrived(self, job: Job, texture: Any) -> None:
        self._textures[job] = texture
        self.show(self._side)


class Still(Bare):
    """What a job draws, filling a box."""

    def __init__(self, theme: Theme, job: Job, box: Box) -> None:
        super().__init__()
        left, bottom, w, h = theme.pixels(box)
        self._token = Token(theme, self.canvas, [job])
        self._token.put(left + w / 2, bottom + h / 2, w, h=h)


def draw_piece(seat: int, layer: Layer, box: Box) -> None:
    box = box.fitted(1)
    layer.add(Still(layer.theme, Job(pieces.piece, (seat, round(box.w * layer.theme.unit))), box))


def board_figure(board: Board, region: Region | None = None, standing: Sequence[int] = ()) -> Figure:
    """`standing` has a square for each piece that is to be shown."""
    region = region or board.whole
    return Figure(partial(_paint, board, region, standing), region.w / region.h)


def square_figure(board: Board, number: int, picture: Path | None = None) -> Figure:
    """Its own picture, or else that part of the board."""
    if picture:
        return Figure(lambda layer, box: layer.picture(picture, box), 1)
    return board_figure(board, board.around(board.centres[number], 1.5 * board.pitch, 1))


def _paint(board: Board, region: Region, standing: Sequence[int], layer: Layer, box: Box) -> None:
    edge, theme = min(_MOUNT, box.h / 40), layer.theme
    frame = box.inset(edge + 2).fitted(region.w / region.h)
    layer.panel(frame.inset(-edge - 2).moved(0, 2), INK, 6, alpha=0.55)
    layer.panel(frame.inset(-edge), WHITE, 4)
    layer.add(Still(theme, Job(part, (board, region, round(frame.w * theme.unit))), frame))
    side = board.pitch / region.w * frame.w * 0.8
    for seat, square in enumerate(standing):
        x, y = board.centres[square]
        across, down = (x - region.x) / region.w, (y - region.y) / region.h
        at = frame.x + frame.w * (1 - across if theme.mirrored else across), frame.y + frame.h * down
        if frame.holds(at):
            draw_piece(seat, layer, Box(*at, 0, 0).centred(side, side))


class _Piece:
    def __init__(self, token: Token, square: int | None) -> None:
        self.token, self.square = token, square  # None once it has left the board
        self.route: list[Point] = []
        self.done, self.step = 0.0, 1.0  # steps of the route, and the seconds that each takes
        self.berth = self.wanted_berth = (0.0, 0.0)  # from the middle of its square, in pieces


class _Request:
    """The store holds it weakly, so one that has been replaced is never drawn."""

    def __init__(self, theme: Theme, job: Job, region: Region, sheet: "_Sheet") -> None:
        self.job, self._region, self._sheet = job, region, ref(sheet)
        theme.picture_soon(job, self._arrived)

    def _arrived(self, job: Job, texture: Any) -> None:
        if sheet := self._sheet():
            sheet.show(job, self._region, texture)


class _Sheet:
    """A region of the board, which shows until the next has been drawn."""

    def __init__(self, theme: Theme, board: Board) -> None:
        self.rectangle = Rectangle(size=(0, 0))
        self.region: Region | None = None
        self._theme, self._board, self._placing = theme, board, (0.0, 0.0, 0.0)
        self._request: _Request | None = None

    def draw(self, region: Region, width: int) -> None:
        job = Job(part, (self._board, region, width))
        if not (self._request and self._request.job == job):
            self._request = _Request(self._theme, job, region, self)

    def clear(self) -> None:
        self.region = self._request = self.rectangle.texture = None
        self.rectangle.size = 0, 0

    def show(self, job: Job, region: Region, texture: Any) -> None:
        if region != self._board.whole:  # it would push out dozens of small things that are still wanted
            self._theme.textures.forget(job)
        self.region, self.rectangle.texture = region, texture
        self.put(*self._placing)

    def put(self, left: float, top: float, scale: float) -> None:
        """From the whole board's corner and width."""
        self._placing = left, top, scale
        if region := self.region:
            self.rectangle.pos = round(left + region.x * scale), round(top - (region.y + region.h) * scale)
            self.rectangle.size = round(region.w * scale), round(region.h * scale)


class BoardView(Bare):
    """A moving view only stretches pictures. Meanwhile the part where it will rest is drawn sharp."""

    def __init__(self, theme: Theme, board: Board, box: Box, squares: Sequence[int | None]) -> None:
        super().__init__()
        self.board, self.box, self._theme = board, box.inset(_MOUNT + 2), theme
        self._frame = left, bottom, w, h = theme.pixels(self.box)
        self._furthest = max(1, board.height * w / h)
        # A view is the point of the board at its middle, and its width.
        self._whole = self._from = self._to = self._view = (0.5, board.height / 2, self._furthest)
        self._glided, self._is_stale, self._active = 1.0, True, 0
        self._is_leaving = False  # a close view, for the whole board
        self._shadow, self._mount = Rectangle(size=(0, 0)), Rectangle(size=(0, 0))
        self._sheets = self._all, self._near, self.nearest = [_Sheet(theme, board) for _ in range(3)]
        for each in (
            *(Color(*channels(INK), 0.55), self._shadow, Color(*channels(PAPER)), self._mount),
            *(ScissorPush(x=left, y=bottom, width=w, height=h), Color(1, 1, 1)),
            *(sheet.rectangle for sheet in self._sheets),
        ):
            self.canvas.add(each)
        self.canvas.after.add(ScissorPop())
        size = round(_LARGEST_PIECE * theme.unit)
        self._halo = Token(theme, self.canvas, [Job(pieces.halo, (size,))])
        self._pieces = [
            _Piece(Token(theme, self.canvas, [Job(pieces.piece, (seat, size))]), square)
            for seat, square in enumerate(squares)
        ]
        self._all.draw(board.whole, round(w / self._furthest))
        self._find_berths()
        self.advance(60)

    @property
    def zoom(self) -> float:
        return self._furthest / self._to[2]

    @property
    def squares(self) -> list[int | None]:
        return [piece.square for piece in self._pieces]

    # The view.

    def show_all(self) -> None:
        self._is_leaving |= self._to != self._whole
        self._glide(self._whole)

    def follow(self, squares: Sequence[int]) -> None:
        """Near enough to count these squares, with all of them in view."""
        if self._theme.needs.less_motion:
            self.show_all()
            return
        xs, ys = zip(*(self.board.centres[square] for square in squares), strict=True)
        shape, pitch = self.box.w / self.box.h, self.board.pitch
        w = max(max(xs) - min(xs) + 2.5 * pitch, (max(ys) - min(ys) + 2.5 * pitch) * shape)
        middle, w = ((max(xs) + min(xs)) / 2, (max(ys) + min(ys)) / 2), max(w, self._across(_WIDE))
        self._look(middle, w)
        if self.zoom > _BLURRED:
            self._sharpen(self._near, middle, w)

    def prepare(self, point: Point, hidden: float = 0) -> Point:
        """Begin to draw what `close_in` will show, and give the point at its middle."""
        w = self._across(_CLOSE)
        middle = point[0], point[1] + w * self.box.h / self.box.w * hidden / 2
        self._sharpen(self.nearest, middle, w)
        return middle

    def close_in(self, point: Point, hidden: float = 0) -> None:
        """`hidden` is the share of the view, from its foot, that something else will cover."""
        self._look(self.prepare(point, hidden), self._across(_CLOSE), hidden)

    def under(self, point: Point) -> Point:
        """The point of the board that is at this point of the screen."""
        (x, y, w), (middle_x, middle_y) = self._view, self.box.centre
        across = (point[0] - middle_x) * (-1 if self._theme.mirrored else 1)
        return x + across * w / self.box.w, y + (point[1] - middle_y) * w / self.box.w

    def _across(self, squares: float) -> float:
        return squares * self.board.pitch * max(1, self.box.w / self.box.h)

    def _look(self, point: Point, w: float, hidden: float = 0) -> None:
        if w > _HARDLY_CLOSER * self._furthest:
            self.show_all()
            return
        region = self.board.around(point, w, self.box.w / self.box.h)
        x, y = region.x + region.w / 2, region.y + region.h / 2
        self._is_leaving = False
        self._glide((x, max(y, min(point[1], y + region.h * hidden)), w))

    def _sharpen(self, sheet: _Sheet, point: Point, w: float) -> None:
        if w <= _HARDLY_CLOSER * self._furthest:
            region = self.board.around(point, w, self.box.w / self.box.h)
            self._is_leaving = False
            sheet.draw(region, round(self._frame[2] * region.w / w))

    def _glide(self, view: tuple[float, float, float]) -> None:
        if view != self._to:
            self._from, self._to, self._is_stale = self._view, view, True
            self._glided = 1 if self._theme.needs.less_motion else 0

    # The pieces.

    def point_out(self, seat: int) -> None:
        if seat != self._active:
            self._active, self._is_stale = seat, True
            self.canvas.remove(drawing := self._pieces[seat].token.drawing)
            self.canvas.add(drawing)

    def send(self, seat: int, squares: Sequence[int], step: float) -> None:
        """It hops to each of these in turn."""
        piece = self._pieces[seat]
        piece.route = [self.board.centres[square] for square in (piece.square or 0, *squares)]
        piece.square, piece.done, piece.step = squares[-1], 0, step
        self._find_berths()

    def take_off(self, seat: int) -> None:
        self._pieces[seat].square = None
        self._find_berths()

    def _find_berths(self) -> None:
        """Pieces that share a square stand in a ring, so that each shows."""
        for piece in self._pieces:
            sharing = [other for other in self._pieces if other.square == piece.square]
            turn = (sharing.index(piece) / len(sharing) + 0.5) * math.tau
            reach = 0.33 / math.sin(math.pi / len(sharing)) if sharing[1:] else 0
            piece.wanted_berth = reach * math.cos(turn), reach * math.sin(turn)
        self._is_stale = True

    def advance(self, seconds: float) -> None:
        if not self._is_stale:
            return
        self._glided = min(1, self._glided + seconds / GLIDE)
        share = eased(self._glided)
        x, y, w = (a + (b - a) * share for a, b in zip(self._from, self._to, strict=True))
        self._view, self._is_stale = (x, y, w), self._glided < 1
        if self._is_leaving and not self._is_stale:  # each is as large as the view, so none is kept in case
            self._is_leaving = False
            self._near.clear()
            self.nearest.clear()
        closing = 1 if self._theme.needs.less_motion else min(1, 8 * seconds)
        for piece in self._pieces:
            piece.done += seconds / piece.step
            if piece.done >= len(piece.route) - 1:
                piece.route = []
            (x, y), (to_x, to_y) = piece.berth, piece.wanted_berth
            piece.berth = x + (to_x - x) * closing, y + (to_y - y) * closing
            self._is_stale |= bool(piece.route) or abs(to_x - x) + abs(to_y - y) > 0.01
        self._place()

    def _place(self) -> None:
        (left, bottom, w, h), (x, y, across), unit = self._frame, self._view, self._theme.unit
        scale = w / across
        start, top = left + w / 2 - x * scale, bottom + h / 2 + y * scale  # of the board
        for sheet in self._sheets:
            sheet.put(start, top, scale * (sheet is self._all or across < self._furthest))
        x0, x1 = max(left, start), min(left + w, start + scale)
        y0, y1 = max(bottom, top - self.board.height * scale), min(bottom + h, top)
        for rectangle, edge, drop in (
            (self._mount, _MOUNT * unit, 0),
            (self._shadow, (_MOUNT + 2) * unit, 2),
        ):
            rectangle.pos, rectangle.size = (
                (x0 - edge, y0 - edge - drop),
                (x1 - x0 + 2 * edge, y1 - y0 + 2 * edge),
            )
        square = self.board.pitch * scale
        size = min(_LARGEST_PIECE * unit, max(_SMALLEST_PIECE * unit, square * 0.72))
        aside = max(0, (square - size) * 0.24)  # from near, more of the square's picture shows
        for seat, piece in enumerate(self._pieces):
            (x, y), hop = self._whereabouts(piece)
            x = start + x * scale + piece.berth[0] * size + aside
            y = top - y * scale + piece.berth[1] * size - aside
            if across == self._furthest:
                x, y = min(x1 - size / 2, max(x0 + size / 2, x)), min(y1 - size / 2, max(y0 + size / 2, y))
            shown = size * (piece.square is not None)
            piece.token.put(x, y + hop * size * 0.35, shown * (1 + 0.2 * hop))
            if seat == self._active:
                self._halo.put(x, y, shown * 1.25)

    def _whereabouts(self, piece: _Piece) -> tuple[Point, float]:
        """And how high it is in its hop."""
        if not piece.route or self._theme.needs.less_motion:
            return self.board.centres[piece.square or 0], 0
        step, done = int(piece.done), piece.done % 1
        (x, y), (to_x, to_y), share = piece.route[step], piece.route[step + 1], eased(done)
        return (x + (to_x - x) * share, y + (to_y - y) * share), math.sin(math.pi * done)
