"""Real sound: espeak-ng's, and what SDL then sends to the loudspeaker."""

import array
import io
import subprocess
import sys
import time
import wave

import pytest

from collection.paths import bundled
from collection.releases.languages import words_for
from collection.releases.reader import current_release
from kiosk.devices import espeak
from kiosk.devices.mixer import mixer
from kiosk.devices.voice import Voice
from kiosk.render.fonts import offered_languages
from tests.kiosk.guest import PUNCH, clean_environment, publish

LANGUAGES = ("en", "cy", "fr", "es", "pl", "ar", "bn", "zh")


def until(guest, happened):
    deadline = time.monotonic() + 60
    while not happened():
        assert time.monotonic() < deadline
        time.sleep(0.01)
        guest.kiosk.step(0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_language_is_spoken_in_its_own_voice(starter, language):
    release = current_release(starter)
    assert language in offered_languages(release)
    line = words_for(release, language).say("Covered. Touch to find out why.")
    assert line.language == language
    with wave.open(io.BytesIO(espeak.synthesise(line, language, 160))) as sound:
        samples = array.array("h", sound.readframes(sound.getnframes()))
        assert 0.8 < len(samples) / sound.getframerate() < 6  # spelling it out would take longer
    assert max(samples) > 5000
    command = ["espeak-ng", "-q", "-x", "-v", espeak.voice_for(language), line]
    assert "(en)" not in subprocess.run(command, capture_output=True, text=True, check=True).stdout


def test_a_region_falls_back_and_an_unknown_language_is_silent():
    assert [espeak.voice_for(each) for each in ("fr_CA", "pt_BR", "zh_Hans")] == [
        "fr-fr",
        "pt-br",
        "cmn-latn-pinyin",
    ]
    assert espeak.synthesise("Hello", "zgh", 160) is None


def test_no_game_sound_is_long_enough_to_drown_speech():
    for path in (bundled("assets") / "sounds").glob("*.wav"):
        with wave.open(str(path)) as sound:
            assert sound.getnframes() / sound.getframerate() < 3


def test_decades_are_said_as_people_say_them_and_web_sites_not_at_all():
    said = espeak.synthesise("The 1950s \u2066(vam.ac.uk)\u2069", "en", 160)
    assert said == espeak.synthesise("The 19 fifties", "en", 160)


def test_text_stays_text():
    assert espeak.synthesise("[[hello]]", "en", 160) == espeak.synthesise("hello", "en", 160)
    assert espeak.synthesise("--help", "en", 160).startswith(b"RIFF")


def test_speech_reaches_the_sound_device_and_volume_counts(tmp_path):
    script = """
import sys, time
from kiosk.devices.voice import Voice
voice = Voice()
voice.speak(["Snap"], "en")
while voice.is_speaking:
    voice.advance(0.01, float(sys.argv[1]))
    time.sleep(0.01)
"""

    def loudest(volume):
        heard = tmp_path / f"{volume}.raw"
        environment = clean_environment(tmp_path, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(heard))
        subprocess.run([sys.executable, "-c", script, str(volume)], env=environment, check=True, timeout=60)
        return max(array.array("h", heard.read_bytes()))

    assert loudest(1) > 10 * loudest(0.2) > 1000


def test_a_key_stops_the_voice_and_the_next_repeats_it(guest):
    voice = guest.kiosk.host.voice = Voice()
    guest.key("choose")
    until(guest, lambda: voice._playing)
    guest.key("repeat")
    assert not voice.is_speaking
    guest.key("repeat")
    assert voice.is_speaking


def test_a_sound_device_that_hangs_does_not_hold_the_kiosk(guest, monkeypatch):
    voice = guest.kiosk.host.voice = Voice()
    monkeypatch.setattr(mixer(), "is_playing", lambda channel: True)
    guest.key("choose")
    until(guest, lambda: voice._playing)
    guest.kiosk.step(181)
    assert not voice.is_speaking


def test_the_computer_waits_until_its_last_move_has_been_spoken(guest):
    guest.key("choose")
    game = guest.sit_down(PUNCH).game
    guest.tap("stack", "hand:0")
    voice = guest.kiosk.host.voice = Voice()
    voice.advance = lambda *_: None  # so it never finishes
    guest.tap("discard")
    moves = game.move_number
    guest.wait(10)
    assert game.move_number == moves
    voice.hush()
    guest.wait(2)
    assert game.move_number > moves


def test_a_recording_plays_with_its_text_in_its_language_and_never_under_a_cover(arrive, data, tmp_path):
    (tmp_path / "files").mkdir()
    record = """id = "told"
title = "Told"
[[notes]]
id = "note"
title = "Note"
text = "Why."
behaviour = "cover"
targets = [{ kind = "passage", id = "covered" }]
"""
    for story, text in (("open", "Once."), ("covered", "Twice.")):
        (tmp_path / "files" / f"{story}.wav").write_bytes(espeak.synthesise(f"{text} " * 150, "en", 160))
        record += f"""[[stories]]
id = "{story}"
title = "Tale"
recordings = [{{ language = "en", file = "{story}.wav" }}]
passages = [{{ id = "{story}", text = "{text}" }}]
"""
    exhibition = 'id = "own"\ntitle = "Own"\nrecords = ["told"]'
    publish(data, tmp_path / "files", {"records/told.toml": record, "exhibitions/own.toml": exhibition})
    guest = arrive(data)
    voice = guest.kiosk.host.voice
    guest.tap("start")
    assert (guest.at, "back" in guest.offered(), "credits" in guest.offered()) == ("object", False, True)
    guest.tap("tab:stories", "story:covered")
    assert "listen" not in guest.offered()
    guest.tap("close", "story:open", "listen")
    guest.wait(0.25)
    assert voice.is_playing_recording
    assert guest.control("listen").name == "Stop"
    assert "Once." in guest.reads()
    guest.key("next")
    assert not voice.is_playing_recording
    guest.tap("listen")
    assert voice.is_playing_recording
    guest.tap("close")
    assert not voice.is_playing_recording
