"""What saves memory changes nothing that shows. tests/bench/screen.py measures the saving."""

import gc
from concurrent.futures import ThreadPoolExecutor

import pyvips
from kivy.graphics import opengl

from collection.paths import bundled
from kiosk.devices.window import snapshot
from kiosk.render import board, lettering
from kiosk.widgets.confetti import Confetti


def test_the_window_has_no_depth_or_stencil_buffer(window):
    assert opengl.glGetIntegerv(opengl.GL_DEPTH_BITS) == opengl.glGetIntegerv(opengl.GL_STENCIL_BITS) == [0]


def test_cards_of_every_width_share_a_few_sizes_of_type():
    wanted = [20 + n / 2 for n in range(40)]
    sizes = [lettering.lettered("A", "", each, (99, 99), bold=True, centred=True).size for each in wanted]
    assert len(set(sizes)) <= 9
    assert all(0.95 < size / each < 1.05 for size, each in zip(sizes, wanted, strict=True))


def test_a_board_that_is_drawn_in_halves_has_no_seam(monkeypatch):
    goose = board.Board(bundled("assets") / "starter/art/game-of-the-goose/board.svg", 2 / 3, (), 0.07)

    def drawn():
        strips = board.part(goose, board.Region(0.1, 0.1, 0.2, 0.151), 400)
        return pyvips.Image.new_from_memory(b"".join(strips), strips.width, strips.height, 4, "uchar")

    whole = drawn()
    monkeypatch.setattr(board, "_HALVED", 0)
    halves = drawn()
    assert halves.height == whole.height
    assert (halves - whole).abs().crop(0, whole.height // 2 - 2, 400, 4).avg() < 0.5


def test_confetti_that_is_left_in_mid_fall_is_thrown_again_with_no_new_shader(guest, monkeypatch):
    theme, stage, window = guest.kiosk.host.theme, guest.kiosk.stage, guest.kiosk.window
    Confetti(theme).throw(theme.room)
    gc.collect()
    monkeypatch.delattr("kiosk.widgets.confetti.RenderContext")
    before = snapshot(window)
    stage.add_widget(confetti := Confetti(theme))
    confetti.throw(theme.room)
    confetti.advance(0.5)
    assert (snapshot(window) - before).abs().max() > 0
    confetti.advance(5)
    assert (snapshot(window) - before).abs().max() == 0


def test_confetti_that_another_thread_collects_is_given_back_on_the_frame(guest, monkeypatch):
    theme = guest.kiosk.host.theme
    gc.collect()
    monkeypatch.setattr("kiosk.widgets.confetti._Air.spare", spare := [])
    held = [Confetti(theme)]
    held[0].throw(theme.room)
    air = held[0]._air
    with ThreadPoolExecutor(1) as worker:
        worker.submit(lambda: (held.clear(), gc.collect())).result()
    guest.kiosk.step(0)
    assert air in spare
