import gc
import os
import subprocess
import sys
import threading
import time
import weakref

import numpy as np
import pytest

from collection.opening import open_catalogue
from collection.publishing.publish import plan
from collection.subtitles import Cue, webvtt
from kiosk.devices.mixer import Feed
from kiosk.devices.playback import Playback
from kiosk.devices.window import snapshot
from kiosk.visit.routes import IDLE
from tests.catalogue.reels import reel
from tests.catalogue.sounds import wav
from tests.catalogue.workshop import write

EXHIBITION = """
title = "Voices"
languages = ["en", "ar", "cy"]
records = ["top"]
idle_seconds = 30
sensitive_terms = ["savage"]
"""
RECORD = """
title = "Spinning top"
description = [{ id = "name", text = "Old Nick" }]
[[notes]]
id = "name"
title = "A nickname"
text = "It was unkind."
behaviour = "cover"
targets = [{ kind = "passage", id = "name" }]
[[stories]]
id = "told"
title = "Sundays"
[[stories.passages]]
id = "film"
kind = "film"
heading = "A game at home"
file = "film.mp4"
subtitles = [{ language = "en", file = "en.vtt" }, { language = "ar", file = "ar.vtt" }]
[[stories.passages]]
id = "voice"
kind = "recording"
speaker = "A collector"
file = "voice.wav"
subtitles = [{ language = "en", file = "long.vtt" }, { language = "ar", file = "ar.vtt" }]
[[stories.passages]]
id = "rude"
kind = "recording"
file = "rude.wav"
subtitles = [{ language = "cy", file = "rude.vtt" }]
"""
ARABIC = "كنا نلعب كل يوم أحد في عام 1951."
LONG = " ".join(f"Sentence number {n} goes on for a little while." for n in range(1, 30))
SAID = {
    "en": [Cue(1, 5, "We played <b>every</b> Sunday."), Cue(18, 22, "I always won."), Cue(24, 39, LONG)],
    "ar": [Cue(1, 25, ARABIC)],
    "long": [
        Cue(n, n + 1, f"Memory {n} is of a top that spun on the kitchen floor. " * 2) for n in range(40)
    ],
    "rude": [Cue(0, 0.2, "We called him Old"), Cue(0.2, 0.5, "Nick, the savage \U00013460")],
}


@pytest.fixture(scope="module")
def museum(tmp_path_factory):
    folder = tmp_path_factory.mktemp("voices")
    files = {f"{name}.vtt": webvtt(cues) for name, cues in SAID.items()}
    files |= {"exhibitions/voices.toml": EXHIBITION, "records/top.toml": RECORD}
    files |= {"film.mp4": reel(size=(100, 56), times=tuple(range(0, 40_000, 100)), sound=None)}
    files |= {"voice.wav": wav(40), "rude.wav": wav()}
    with open_catalogue(folder / "data", starter=write(folder / "files", files)) as catalogue:
        return catalogue.folder


def play(guest, block):
    guest.open("top")
    guest.tap("tab:stories", "story:told", f"block:{block}")
    guest.let_pictures_arrive()
    return guest.kiosk.host.playback


def colour(guest, across, down):
    """Of the film on the screen, at these shares of its width and height from its top left."""
    left, bottom, w, h = guest.kiosk.host.theme.pixels(guest.kiosk.stage.surfaces[-2]._picture)
    return snapshot(guest.kiosk.window)(left + w * across, 1080 - bottom - h + h * down)


def test_a_film_plays_pauses_and_seeks_with_subtitles_in_the_visitors_language(arrive, museum):
    guest = arrive(museum)
    playback = play(guest, "film")
    guest.wait(2)
    assert "We played <b>every</b> Sunday.\n" in guest.reads()
    assert "0:40" in guest.reads()
    assert colour(guest, 0.1, 0.1) == pytest.approx([200, 30, 30], abs=12)
    guest.tap("pause", "seek")
    guest.wait(1)
    assert playback.position == pytest.approx(20, abs=0.1)
    assert "I always won." in guest.reads()
    assert colour(guest, 0.995, 0.7) == pytest.approx([20, 140, 200], abs=12)
    guest.tap("subtitles")
    assert "I always won." not in guest.reads()
    guest.tap("subtitles", "pause")
    guest.read_in("ar")
    guest.wait(0.5)
    assert (ARABIC in guest.reads(), playback.is_playing) == (True, True)
    assert colour(guest, 0.1, 0.1) == pytest.approx([200, 30, 30], abs=12)  # not mirrored
    assert guest.faults() == []
    guest.read_in("cy")
    guest.tap("transcript")
    assert ("I always won." in guest.reads(), playback.is_playing) == (True, False)


def test_the_idle_timer_waits_and_leaving_frees_everything(arrive, museum):
    guest = arrive(museum)
    for block in ("film", "voice"):
        playback = play(guest, block)
        guest.wait(36)
        assert (IDLE in guest.visit.sheets, playback.is_playing) == (False, True)
        gone = weakref.ref(playback), weakref.ref(guest.kiosk.stage.surfaces[-2])
        if block == "voice":
            guest.wait(60)
            assert playback.has_ended
            assert guest.at != "player"
        guest.kiosk.host.reset()
        guest.kiosk.step(0)
        del playback
        for thread in [each for each in threading.enumerate() if each.name == "playback"]:
            thread.join(30)
            assert not thread.is_alive()
        guest.wait(1)
        gc.collect()
        assert [each() for each in gone] == [None, None]


def test_a_recording_is_played_by_keypad_and_its_transcript_follows_and_is_read_out(arrive, museum):
    guest = arrive(museum)
    guest.key("choose")
    playback = play(guest, "voice")
    assert not playback.is_playing
    assert {"A collector", "0:00 of 0:40"} <= set(guest.hears())
    guest.key("next")
    assert guest.kiosk.focus.control.key == "pause"
    guest.key("choose")
    guest.hears()
    guest.wait(2)
    assert (guest.hears(), playback.is_playing) == ([], True)
    guest.key("next", "next", "choose", "choose", "choose")
    assert "Forward 10 seconds" in guest.hears()
    assert ("Memory 33 " in guest.reads(), "Memory 2 " in guest.reads()) == (True, False)
    guest.key("next", "choose")
    assert any("Memory 32 " in line for line in guest.hears())
    guest.tap("earlier")
    assert any("Memory 0 " in line for line in guest.hears())


@pytest.mark.sampled("low_reach")
@pytest.mark.parametrize("needs", [{"text_size": 2}, {"low_reach": True, "high_contrast": True}], ids=str)
def test_both_fit_large_text_and_low_reach_and_lose_no_words(arrive, museum, needs):
    guest = arrive(museum)
    vars(guest.visit.needs).update(needs)
    play(guest, "voice")
    assert guest.faults() == []
    playback, seen = play(guest, "film"), set()
    guest.tap("pause")
    for position in np.arange(24, 39, 0.5):
        playback.position = position
        guest.kiosk.step(0)
        seen |= set(guest.reads().split())
    assert seen >= set(LONG.split())
    assert guest.faults() == []


def test_words_in_subtitles_are_covered_and_checked_like_any_others(arrive, museum):
    guest = arrive(museum)
    play(guest, "voice")
    guest.tap("close")
    assert (guest.offered("block:rude"), guest.offered("cover:rude")) == ([], ["cover:rude"])
    guest.tap("cover:rude", "reveal")
    play(guest, "rude")
    assert "We called him Old" in guest.reads()
    with open_catalogue(museum) as catalogue:
        found = [
            (each.code.name, each.language) for each in plan(catalogue).warnings if ".rude." in each.path
        ]
    assert sorted(found) == [("covered-words", "cy"), ("missing-glyph", "cy"), ("sensitive-term", "cy")]


def test_a_sound_device_that_hangs_neither_holds_nor_hurries_a_recording(museum, monkeypatch):
    monkeypatch.setattr(Feed, "play", lambda _: None)
    playback = Playback(max(museum.glob("media/*/*.mp3"), key=os.path.getsize), is_film=False)
    playback.play()
    for _ in range(20 * 60):
        while playback.is_loading:
            time.sleep(0.001)
        playback.advance(1 / 60, 1)
    playback.close()
    assert 17 < playback.position < 20.1


def test_a_film_that_cannot_be_decoded_says_so_and_lets_the_visit_end(arrive, museum, monkeypatch, caplog):
    monkeypatch.setattr("av.open", None)
    guest = arrive(museum)
    play(guest, "film")
    guest.wait(1)
    assert "cannot be played" in guest.reads()
    assert guest.faults() == []
    guest.wait(32)
    assert IDLE in guest.visit.sheets
    assert "cannot be played" in caplog.text
    caplog.clear()


HEAR = """
import pathlib, sys, time
from kiosk.devices.playback import Playback
playback = Playback(pathlib.Path(sys.argv[1]), is_film=True)
playback.play()
while playback.position < 0.7:
    time.sleep(0.01)
    playback.advance(0, 0.5)  # with no time passing, only the sound can lead the pictures on
print(playback.position - playback.picture.time)
playback.close()
"""


def test_sound_reaches_the_device_at_the_visits_volume_and_leads_the_pictures(tmp_path):
    film, heard = write(tmp_path, {"film.mp4": reel()}) / "film.mp4", tmp_path / "heard.raw"
    environment = os.environ | {"SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(heard)}
    command = [sys.executable, "-c", HEAR, film]
    behind = subprocess.run(command, env=environment, capture_output=True, check=True, timeout=300).stdout
    assert 0 <= float(behind) < 0.7
    left = np.fromfile(heard, np.int16)[::2]
    tone = left[np.argmax(left > 500) :][4410:][:22050]
    assert np.argmax(abs(np.fft.rfft(tone, 44100))) == pytest.approx(440, abs=2)
    assert tone.max() / 32768 == pytest.approx(
        0.3 * 0.5**0.5 * 0.5**2, rel=0.15
    )  # one channel, shared by two
