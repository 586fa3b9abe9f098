import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from collection import subtitles
from collection.errors import CollectionError
from collection.subtitles import Cue, clock, cues, paragraphs, read_cues, webvtt

SRT = "1\n00:00:01,000 --> 00:00:02,500\nCafé and\ncards\n\n2\n00:00:03,000 --> 00:00:04,000\n1851\n"
MEANT = [Cue(1, 2.5, "Café and\ncards"), Cue(3, 4, "1851")]
VTT = """WEBVTT - made by hand
Kind: captions

STYLE
::cue { color: red }

later
00:03.000 --> 00:04.000 line:0 align:start
<c.yellow>18</c><00:03.500>51

NOTE the speaker lives at
1 High Street

00:01.000 --> 00:02.5
<i>Caf&eacute;</i> and
cards
"""
SAVED = {
    "plain": SRT.encode(),
    "webvtt": VTT.encode(),
    "windows": SRT.replace("\n", "\r\n").encode("cp1252"),
    "notepad": SRT.encode("utf-16"),
    "marked": VTT.encode("utf-8-sig"),
    "old mac": SRT.replace("\n", "\r").encode(),
    "double spaced": SRT.replace("\n", "\r\r\n").encode(),
    "no blank lines": SRT.replace("\n\n", "\n").encode(),
    "word processor": SRT.replace(" --> ", "\xa0→ ").encode(),
    "styled": SRT.replace("cards", '{\\an8}<font color="red">cards</FONT> ').encode(),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, way):
    (tmp_path / "file").write_bytes(SAVED[way])
    assert read_cues(tmp_path / "file") == MEANT


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (SRT.replace("00:00:03,000", "00:00:O3,000"), "cannot be read at line 7"),
        (SRT.replace("03,000 -->", "03,000"), "cannot be read at line 7"),
        (SRT.replace("00:00:04", "00:00:74"), "cannot be read at line 7"),
        (SRT[: SRT.index("03,000")], "cannot be read at line 7"),
        (SRT.replace("00:00:04", "00:00:02"), "at line 7 that ends before it starts"),
        (SRT + "word " * 1001, "over 5,000 characters at line 7"),
        ("WEBVTT\n", "has no subtitles"),
        ("She said that it was hers.", "has no subtitles"),
        ("x" * (subtitles.MAX_BYTES + 1), "limit of 2 MB"),
    ],
    ids=range(9),
)
def test_a_refusal_names_the_cause_and_the_line(tmp_path, text, complaint):
    (tmp_path / "file").write_text(text)
    with pytest.raises(CollectionError, match=complaint):
        read_cues(tmp_path / "file")


def test_words_that_look_like_markup_stay_words():
    said = "<script>alert(1)</script> R&D, 1 < 2 --> <laughs>"
    [cue] = cues(f"00:01.000 --> 00:02.000\n{said}")
    assert cue.text == said
    assert "<" not in webvtt([cue])


def test_a_speaker_is_named_as_they_begin():
    said = ["<v Ann>One.</v>", "<v Ann>Two.", "<v.loud Bob>Three."]
    text = "WEBVTT\n" + "".join(f"\n00:0{n}.000 --> 00:0{n}.900\n{line}\n" for n, line in enumerate(said))
    assert [cue.text for cue in cues(text)] == ["Ann: One.", "Two.", "Bob: Three."]


WORDS = st.sampled_from(["<b>", "&amp;", "&", "2", "NOTE", "-->", "مرحبا", "WEBVTT", "a\nb", "<v A>"])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), min_size=1, max_size=4))
def test_what_is_written_reads_back(texts):
    written = [Cue(n * 1999.5, n * 1999.5 + 0.25, text) for n, text in enumerate(texts)]
    assert cues(webvtt(written)) == written


def test_a_transcript_breaks_at_pauses():
    assert paragraphs([*MEANT, Cue(9, 10, "Later")]) == [
        Cue(1, 4, "Café and cards 1851"),
        Cue(9, 10, "Later"),
    ]
    assert [clock(each) for each in (7.9, 750, 3723)] == ["0:07", "12:30", "1:02:03"]
