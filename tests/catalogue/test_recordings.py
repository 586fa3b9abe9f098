from io import BytesIO

import av
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from collection import playable
from collection.backups.restoring import restore
from collection.backups.writing import back_up
from collection.catalogue import recordings
from collection.catalogue.transcoding import unwatched
from collection.catalogue.validation import Invalid
from collection.errors import CollectionError
from collection.exchange.packs.folder import PackFolder, export_pack
from collection.model.pack import Pack
from collection.model.problems import line
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.publish import plan, publish
from collection.releases.reader import current_release
from tests.catalogue.reels import reel
from tests.catalogue.sounds import OPUS, TONES, noise, wav
from tests.catalogue.workshop import PACK, RECORD, SVG, catalogue, revise

__all__ = ["catalogue"]  # on SQLite alone: recordings are files

TAG = b"ID3\x04\x00\x00\x00\x00\x01\x00" + b"\xff\xfb" * 64
SOUNDS = {f"audio/tone.{suffix}": content for suffix, content in TONES.items()}


def story(picture="", **recorded):
    listed = ", ".join(f'{{ language = "{code}", file = "{file}" }}' for code, file in recorded.items())
    return f"""
[[stories]]
id = "turner"
title = "Who made it?"
picture = "{picture}"
passages = [{{ id = "lathe", text = "A turner." }}]
recordings = [{listed}]
"""


def converted(tmp_path, content):
    (tmp_path / "misnamed.png").write_bytes(content)
    recordings.convert(tmp_path / "misnamed.png", tmp_path / "stored.mp3", unwatched)
    return (tmp_path / "stored.mp3").read_bytes()


def checked(tmp_path, content):
    """How long it is, once converted."""
    converted(tmp_path, content)
    return pytest.approx(playable.length(tmp_path / "stored.mp3"), abs=0.13)


def test_each_format_is_told_by_its_content(tmp_path):
    for content in (*TONES.values(), OPUS, TAG + TONES["mp3"] + b"TAG" + bytes(125)):
        assert checked(tmp_path, content) == 0.5
        with av.open(str(tmp_path / "stored.mp3")) as stored:
            heard = np.concatenate([each.to_ndarray()[0] for each in stored.decode(audio=0)])
        assert np.argmax(abs(np.fft.rfft(heard, 44100))) == pytest.approx(440, abs=2)


REFUSED = {
    "is not a WAV, MP3, M4A, Ogg or FLAC": [b"", SVG.encode()],
    "is a film": [reel()],
    "damaged or cut short": [
        b"\0\0\0\x20ftypM4A ",
        wav()[:-9],
        TONES["ogg"][:-9],
        TONES["flac"][:40],
        TAG,
        TAG + b"\xff\xfb" * 9000,
    ],
    "holds no sound": [wav(0)],
    "unusual sample rate": [wav(rate=100)],
}


@pytest.mark.parametrize("complaint", REFUSED)
def test_what_a_kiosk_should_not_play_is_refused_in_words(tmp_path, complaint):
    for content in REFUSED[complaint]:
        with pytest.raises(CollectionError, match=complaint):
            checked(tmp_path, content)


def test_a_heavy_or_long_file_is_refused_unread(tmp_path):
    def of_size(size):
        with (tmp_path / "long.wav").open("wb") as file:
            file.write(wav(0)[:40] + size.to_bytes(4, "little"))
            file.truncate(44 + size)
        return recordings.checked_format(tmp_path / "long.wav")

    assert of_size(8000 * 7200) == "wav"
    with pytest.raises(CollectionError, match="limit of 2 hours"):
        of_size(8000 * 7202)
    with pytest.raises(CollectionError, match="limit of 4 GB"):
        of_size(4_000_000_001)


KINDS = {
    **{codec: ("wav", codec, {}) for codec in ("pcm_s24le", "pcm_f32le", "pcm_mulaw")},
    "mp3": ("mp3", "libmp3lame", {}),
    "mp3 of unstated length": ("mp3", "libmp3lame", {"write_xing": "0"}),
    "vorbis": ("ogg", "vorbis", {}),
    "flac": ("flac", "flac", {}),
    "m4a": ("ipod", "aac", {}),
}


@pytest.fixture(scope="module")
def sounds():
    return {kind: noise(format, codec, **options) for kind, (format, codec, options) in KINDS.items()}


@pytest.mark.parametrize("kind", KINDS)
def test_a_recording_that_is_cut_short_is_refused(tmp_path, sounds, kind):
    whole = sounds[kind]
    ends = [60, len(whole) // 3, len(whole) // 2, len(whole) - 100, len(whole) - 9]
    if kind != "mp3 of unstated length":  # which, cut between frames, is a whole shorter one
        with av.open(BytesIO(whole)) as container:
            starts = sorted({packet.pos for packet in container.demux() if packet.pos})
        ends.append(starts[len(starts) // 2])
    for end in ends:
        with pytest.raises(CollectionError, match="cut short"):
            checked(tmp_path, whole[:end])


@pytest.mark.parametrize("suffix", TONES)
def test_half_of_a_short_recording_is_refused(tmp_path, suffix):
    with pytest.raises(CollectionError, match="cut short"):
        checked(tmp_path, TONES[suffix][: len(TONES[suffix]) // 2])


def test_tags_after_an_mp3_are_not_taken_for_damage(tmp_path, sounds):
    for tag in (b"TAG" + bytes(125), b"APETAGEX\xd0\x07\0\0\x20\0\0\0" + bytes(16)):
        assert checked(tmp_path, sounds["mp3"] + tag) == 3


@pytest.mark.parametrize("kind", KINDS)
def test_tags_are_stripped_and_the_result_is_never_converted_again(tmp_path, sounds, kind):
    stored = converted(tmp_path, sounds[kind])
    assert (b"Bow" in sounds[kind], b"Bow" in stored) == (True, False)
    assert converted(tmp_path, stored) == stored
    assert checked(tmp_path, stored) == 3


def test_32_bit_flac_is_heard(tmp_path):
    with av.open(file := BytesIO(), "w", format="flac") as flac:
        options = {"strict": "experimental", "bits_per_raw_sample": "32"}
        stream = flac.add_stream("flac", 8000, options, format="s32", layout="mono")
        frame = av.AudioFrame.from_ndarray(
            (2**30 * np.sin(np.arange(8000) / 3)).astype("i4")[None], "s32", "mono"
        )
        frame.sample_rate = 8000
        flac.mux([*stream.encode(frame), *stream.encode(None)])
    assert int.from_bytes(file.getvalue()[20:22]) >> 4 & 31 == 31  # one less than its bits
    with av.open(BytesIO(converted(tmp_path, file.getvalue()))) as stored:
        assert max(each.to_ndarray().max() for each in stored.decode(audio=0)) == pytest.approx(0.5, abs=0.06)


@settings(derandomize=True, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(list(TONES)), st.integers(12, 90), st.binary(max_size=4), st.integers(4, 200))
def test_a_fragment_is_refused_in_words_whatever_its_header_says(tmp_path, suffix, at, damage, end):
    if suffix == "wav" and at < 44 and at + len(damage) > 40:
        damage = b""  # the length itself: a small one would make the fragment whole
    with pytest.raises(CollectionError, match="; "):
        checked(tmp_path, (TONES[suffix][:at] + damage + TONES[suffix][at + len(damage) :])[:end])


def test_recordings_go_from_files_to_a_release_a_backup_and_a_pack(catalogue, load, tmp_path):
    told = story(en="audio/tone.wav", fr="audio/tone.mp3")
    of_cards = story(en="audio/tone.flac", fr="audio/tone.ogg")
    load(SOUNDS | {"records/top.toml": RECORD + told, "packs/animals.toml": PACK + of_cards})
    assert "A recording in fr" in [each.after for each in plan(catalogue).changes[0].differences]
    publish(catalogue)
    restore(back_up(catalogue)[0], tmp_path / "restored")
    release = current_release(tmp_path / "restored")
    [heard] = release.record("top", "fr").stories
    assert release.media(heard.recording("fr_CA").file).read_bytes() == converted(tmp_path, TONES["mp3"])
    assert heard.recording("cy") is None
    with open_catalogue(tmp_path / "restored") as restored:
        export_pack(restored, "animals", tmp_path / "pack")
    assert (tmp_path / "pack/recordings/turner-fr.mp3").read_bytes() == converted(tmp_path, TONES["ogg"])
    assert PackFolder(tmp_path / "pack").pack == catalogue.get(Pack, "animals")


def test_pictures_and_recordings_never_stand_in_for_each_other(catalogue, load):
    swapped = story("audio/tone.wav", en="art/top.svg")
    with pytest.raises(Invalid, match=r"(?s)picture: audio/tone.wav: is not an SVG.*top.svg: is not a WAV"):
        load(SOUNDS | {"records/top.toml": RECORD + swapped})
    load({"records/top.toml": RECORD + story(en="audio/tone.wav")})
    [told] = catalogue.get(Record, "top").model_dump()["stories"]
    [recording] = told["recordings"]
    with pytest.raises(Invalid, match="not the name of a stored picture"):
        revise(catalogue, Record, "top", stories=[told | {"picture": recording["file"]}])
    with pytest.raises(ValueError, match="more than one recording in"):
        revise(catalogue, Record, "top", stories=[told | {"recordings": [recording] * 2}])
    with pytest.raises(CollectionError, match="no stored picture"):
        catalogue.media.thumbnail(recording["file"])
    catalogue.media.path(recording["file"]).write_bytes(b"")
    assert "the stored recording is missing or damaged" in line(plan(catalogue).problems[0])
