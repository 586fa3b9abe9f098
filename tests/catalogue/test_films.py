import re
import struct
from pathlib import Path

import av
import numpy as np
import pytest
import pyvips

from collection import playable
from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.catalogue import films, transcoding
from collection.catalogue.media import MediaStore
from collection.catalogue.validation import Invalid
from collection.exchange.packs.adding import add_pack
from collection.exchange.packs.folder import PackFolder, export_pack
from collection.model.fields import MediaKind
from collection.model.pack import Pack
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from collection.subtitles import Cue, read_cues
from collection.updates import fetching
from tests.catalogue.reels import SRT, reel
from tests.catalogue.sounds import TONES, noise
from tests.catalogue.workshop import FILES, PACK, RECORD, SVG, catalogue, write
from tests.commands import run_here

__all__ = ["catalogue"]  # on SQLite alone: films are files

RED, BLUE = pytest.approx([200, 30, 30], abs=12), pytest.approx([20, 40, 200], abs=12)
STORY = """
[[stories]]
id = "sundays"
title = "Sundays"
[[stories.passages]]
id = "film"
kind = "film"
file = "films/sunday.mov"
subtitles = [{ language = "en", file = "films/sunday.srt" }]
[[stories.passages]]
id = "voice"
kind = "recording"
file = "films/memo.m4a"
"""


def filmed():
    return {"films/sunday.mov": reel("mov"), "films/sunday.srt": SRT, "films/memo.m4a": noise("ipod", "aac")}


@pytest.fixture
def take(tmp_path):
    store = MediaStore(tmp_path / "media")

    def taken(content, **more):
        (tmp_path / "upload").write_bytes(content)
        return store.path(store.take_played(tmp_path / "upload", MediaKind.FILM, **more))

    return taken


def pictures(film):
    with av.open(str(film)) as container:
        return [
            each.to_ndarray(format="rgb24", src_colorspace="ITU709") for each in container.decode(video=0)
        ]


KINDS = {
    "an editor's": ({}, (64, 48)),
    "10-bit HEVC, 5.1": (
        {"format": "mov", "codec": "libx265", "pixels": "yuv420p10le", "sound": ("aac", "5.1")},
        (64, 48),
    ),
    "odd VP9": (
        {"format": "webm", "codec": "libvpx-vp9", "size": (65, 49), "sound": ("libopus", "mono")},
        (64, 48),
    ),
    "a browser's": ({"format": "webm", "codec": "libvpx", "sound": None, "live": "1"}, (64, 48)),
    "full range, PCM": (
        {"format": "mov", "codec": "mjpeg", "pixels": "yuvj422p", "sound": ("pcm_s16le", "stereo")},
        (64, 48),
    ),
    "too wide": ({"size": (3840, 64), "sound": None}, (1920, 32)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_any_film_becomes_the_one_form_with_no_metadata(take, kind):
    made, size = KINDS[kind]
    stored = take(reel(**made))
    with av.open(str(stored)) as film:
        [video] = film.streams.video
        assert (video.codec_context.name, video.pix_fmt, video.width, video.height) == (
            "h264",
            "yuv420p",
            *size,
        )
        sounds = [(each.codec_context.name, each.channels) for each in film.streams.audio]
        assert sounds == ([("aac", 2)] if made.get("sound", True) else [])
    content, first = stored.read_bytes(), pictures(stored)[0]
    assert b"Bow" in reel(**made)
    assert not re.search(rb"Bow|51\.529|loci", content)
    assert content.index(b"moov") < content.index(b"mdat")  # so a browser starts at once
    assert (list(first[4, 4]), list(first[-4, 4])) == (RED, BLUE)
    assert playable.length(stored) == pytest.approx(1, abs=0.1)
    assert pyvips.Image.new_from_buffer(playable.poster(stored), "")(4, 4) == RED


@pytest.mark.parametrize(("turn", "red_at"), [(-90, (4, -4)), (90, (-4, 4)), (180, (-4, -4))])
def test_a_phones_film_is_stood_upright(take, turn, red_at):
    stored = take(reel(turn=turn, sound=None))
    first = pictures(stored)[0]
    assert first.shape[:2] == ((48, 64) if turn == 180 else (64, 48))
    assert list(first[red_at]) == RED
    with av.open(str(stored)) as film:
        assert next(film.decode(video=0)).rotation == 0


def test_uneven_frames_and_late_sound_stay_in_step(take):
    times = (*range(0, 500, 17), *range(500, 2000, 100))
    stored = take(reel("matroska", times=times, sound=("pcm_s16le", "mono"), sound_from=700))
    shown = pictures(stored)
    with av.open(str(stored)) as film:
        rate = film.streams.video[0].average_rate
        heard = np.concatenate([each.to_ndarray()[0] for each in film.decode(audio=0)])
    assert rate <= 31
    assert shown[round(rate)][-4, -4, 1] == pytest.approx(40 + 200 * 1000 / 1900, abs=12)
    assert np.argmax(abs(heard) > 0.1) / 48000 == pytest.approx(0.7, abs=0.03)


@pytest.mark.slow
def test_high_dynamic_range_is_mapped_to_an_ordinary_screen(take):
    made = {"codec": "libx265", "pixels": "yuv420p10le", "sound": None, "times": (0, 40)}
    stored = take(reel(hdr=True, **made))
    with av.open(str(stored)) as film:
        assert next(film.decode(video=0)).color_trc == 1
    red, green, _ = map(int, pictures(stored)[0][4, 4])
    assert red > 180
    assert green < 15  # the wider gamut's red, where unmapped it would stay (200, 30, 30)


def test_a_film_is_converted_only_once_unless_it_has_been_touched(take):
    stored = take(reel())
    assert take(stored.read_bytes()) == stored
    assert b"Bow" not in take(stored.read_bytes().replace(b"x264", b"Bow!")).read_bytes()


@pytest.mark.parametrize("made", [{}, {"movflags": "frag_keyframe"}, KINDS["odd VP9"][0]])
def test_a_film_that_is_cut_short_is_refused(take, made):
    for whole in (reel(**made), take(reel(**made)).read_bytes()):
        end = whole.find(playable.POSTER) if playable.POSTER in whole else len(whole)
        for cut in (30, end // 2, end - 200):
            with pytest.raises(Invalid, match="The file is damaged or cut short; "):
                take(whole[:cut])


def test_other_refusals_name_their_cause(take, tmp_path):
    refused = {
        "is not an MP4, MOV or WebM": [
            b"",
            SVG.encode(),
            TONES["mp3"],
            reel("avi", "mjpeg", pixels="yuvj420p", sound=None),
        ],
        "has no picture": [noise("ipod", "aac")],
        "kind of video that is not supported": [reel().replace(b"avc1", b"zzzz").replace(b"avcC", b"zzzC")],
        "limit of 60 minutes": [
            reel("matroska", times=(0, 40, 3_700_000), sound=None, live=live) for live in "01"
        ],
    }
    for complaint, contents in refused.items():
        for content in contents:
            with pytest.raises(Invalid, match=complaint):
                take(content)
    with (tmp_path / "heavy").open("wb") as heavy:
        heavy.write(reel() + struct.pack(">I4s", 0, b"free"))
        heavy.truncate(transcoding.MAX_BYTES + 1)
    with pytest.raises(Invalid, match="limit of 4 GB"):
        MediaStore(tmp_path / "media").take_played(tmp_path / "heavy", MediaKind.FILM)
    assert not (tmp_path / "media").exists()


def test_the_limits_along_the_way_let_the_longest_film_through():
    assert films.STORED_BYTES + films.MAX_MINUTES * 60 * 20_000 < fetching.MAX_FILE_BYTES
    proxy = re.search(r"client_max_body_size (\d+)g", Path("deploy/nginx.conf").read_text())
    assert int(proxy[1]) * 2**30 > transcoding.MAX_BYTES


def test_films_go_from_files_to_a_release_a_backup_and_a_pack(catalogue, load, tmp_path, monkeypatch):
    files = filmed() | {"records/top.toml": RECORD + STORY, "packs/animals.toml": PACK + STORY}
    load(files)
    monkeypatch.delattr(films, "_encode")  # nothing below converts it again
    assert load(files).changed == 0
    publish(catalogue)
    restore(back_up(catalogue)[0], tmp_path / "restored")
    release = current_release(tmp_path / "restored")
    film, voice = release.record("top", "en").stories[0].passages
    assert len(pictures(release.media(film.file))) == 25
    assert read_cues(release.media(film.subtitles[0].file))[1] == Cue(1.2, 2, "I always won.")
    assert playable.length(release.media(voice.file)) == pytest.approx(3, abs=0.1)
    with open_catalogue(tmp_path / "restored") as restored:
        assert restored.get(Record, "top") == catalogue.get(Record, "top")
        export_pack(restored, "animals", tmp_path / "pack")
    with open_catalogue(tmp_path / "other", starter=write(tmp_path / "plain", FILES)) as other:
        add_pack(other, PackFolder(tmp_path / "pack"), author="test")
        assert other.get(Pack, "animals").stories == catalogue.get(Pack, "animals").stories


@pytest.mark.parametrize("carried", [50_000_000, 100])
def test_json_carries_a_light_film_and_puts_a_heavy_one_beside_it(
    catalogue, load, tmp_path, monkeypatch, carried
):
    load(filmed() | {"records/top.toml": RECORD + STORY})
    monkeypatch.setattr("collection.exchange.limits.CARRIED_BYTES", carried)
    (out := tmp_path / "out").mkdir()
    assert run_here(catalogue.folder, "export", "--out", out / "all.json").returncode == 0
    assert len(list(out.glob("media/*/*.mp4"))) == (carried == 100)
    with open_catalogue(tmp_path / "other", starter=write(tmp_path / "plain", FILES)) as other:
        assert run_here(other.folder, "import", out / "all.json").returncode == 0
        assert other.get(Record, "top").stories == catalogue.get(Record, "top").stories
        assert other.media.holds(other.get(Record, "top").stories[0].passages[0].file)
