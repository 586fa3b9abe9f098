"""PDFs, read back by pypdf and by poppler."""

import subprocess
from itertools import pairwise

import pytest
import pyvips
import zxingcpp
from lxml import html
from pypdf import PdfReader

from collection.model.pack import Pack
from collection.publishing.printing import documents, typesetting
from collection.publishing.printing.documents import Order, compose, write_pdf
from collection.publishing.publish import publish
from collection.releases.reader import current_release
from tests.catalogue.workshop import revise
from tests.commands import run_here
from tests.take_home.museum import ADDRESS, AWKWARD, COVERED, LONG

MM = 72 / 25.4
STARTER = {
    "punch-and-judy": "Stand-in",
    "little-grey-rabbit": "Counters",
    "woodland-happy-families": "Master Robin",
    "jaques-happy-families": "the Baker’s son",
    "woodland-snap": "Strawberry Mouse",
    "game-of-the-goose": "A teetotum to spin",
    "snakes-and-ladders": "On to square 36.",
    "old-maid": "Odd card",
    "historical-lotto": "William I to Richard I",
    "geography-of-england-and-wales": "The answer is: Hot water",
}


def poppler(program, pdf, *options):
    return subprocess.run(
        [program, *options, pdf, *["-"] * (program == "pdftotext")], capture_output=True, check=True
    ).stdout


def texts(pdf):
    """By page."""
    text = poppler("pdftotext", pdf, "-raw").decode().translate(dict.fromkeys(range(0x2066, 0x206A)))
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


def picture_of(pdf, page, dots=100):
    options = "-gray", "-png", "-r", str(dots), "-f", str(page), "-l", str(page)
    return pyvips.Image.new_from_buffer(poppler("pdftoppm", pdf, *options), "")[0]


def typeset_here(data, order, folder):
    """Which saves starting a process. Gives the PDF, and how many files were left out."""
    left_out = compose(data, order, folder, lambda *_: None)
    typesetting.typeset(folder)
    return folder / typesetting.RESULT, left_out


def test_labels_are_large_text_with_a_code_that_leads_to_the_object(museum, tmp_path, monkeypatch):
    monkeypatch.setattr(documents, "LABELS_A_PART", 3)
    run = run_here(museum, "print", "labels", "--out", pdf := tmp_path / "labels.pdf", "--paper", "Letter")
    assert run.returncode == 0, run.stderr
    assert "1 file was left out" in run.stdout
    pages, first = texts(pdf), PdfReader(pdf).pages[0]
    assert (round(first.mediabox.width), round(first.mediabox.height)) == (612, 792)
    assert all(each in pages[0] for each in ("Spinning top", "B.1-1990", "Note card", "Toys & <games>"))
    assert AWKWARD.replace(" ", "") in pages[0].replace(" ", "")
    assert not any(
        each in " ".join(pages) + str(PdfReader(pdf).outline) for each in (COVERED, "Hidden doll", "rags")
    )
    assert [each in page for each, page in zip(("Card index", "A race"), pages[-2:], strict=True)] == [
        True
    ] * 2
    sizes = set()
    first.extract_text(
        visitor_text=lambda text, page, _, __, size: text.strip() and sizes.add(size * page[0])
    )
    assert min(sizes) >= 17.9
    seen = picture_of(pdf, 1)
    grey = memoryview(bytes(seen.write_to_memory())).cast("B", (seen.height, seen.width))
    assert zxingcpp.read_barcode(grey).text == f"{ADDRESS}/en/object_73600cd51d21.html"


@pytest.mark.parametrize(
    ("paper", "language"), [pytest.param("a4", "en", marks=pytest.mark.slow), ("letter", "ar")]
)
def test_a_pack_has_its_stand_ins_and_a_back_behind_every_card(museum, tmp_path, paper, language):
    pdf, left_out = typeset_here(museum, Order("animals", language, paper), tmp_path)
    pages = texts(pdf)
    assert (left_out, len(pages)) == (1, 6)
    assert "Call snap." in pages[0]
    assert not any(each in " ".join(pages) for each in (COVERED, "secret", "short game", "computer"))
    cards = (pages[2] + pages[4]).replace(" ", "")
    assert [cards.count(each) for each in (LONG, "<b>Cow</b>", "Dog", "Deputy")] == [2, 2, 2, 2]
    assert len(list(tmp_path.glob("*.jpg"))) == 2  # the logo and one scan
    # Held to the light: the last sheet has one card, so a back on the wrong side would show.
    front, back = picture_of(pdf, 5, 50), picture_of(pdf, 6, 50).fliphor()
    boxes = []
    for side in (front, back):
        inked = (side < 254).rank(5, 5, 0)  # which rubs out cut marks and small words
        boxes.append(inked.find_trim(background=0))
    assert all(abs(a - b) <= 2 for a, b in zip(*boxes, strict=True)), boxes
    assert boxes[0][2] == pytest.approx(54 / 25.4 * 50, abs=7)


@pytest.mark.slow
def test_no_words_leave_their_card(catalogue, tmp_path):
    answers = dict.fromkeys(("answer", "wrong_1", "wrong_2", "wrong_3"))
    cards = [
        {"id": f"q{n}", "name": "Q", "question": f"{n} {'Wonderful ' * 19}END"}
        | {field: f"{field} {'mmm ' * 17}" for field in answers}
        for n in range(9)
    ]
    revise(catalogue, Pack, "animals", settings={"family": "questions"}, cards=cards)
    publish(catalogue)
    pdf, _ = typeset_here(catalogue.folder, Order("top"), tmp_path)
    page = html.fromstring(poppler("pdftotext", pdf, "-bbox", "-f", "3", "-l", "3"))
    words = [word for word in page.iter("word") if word.text in ("Wonderful", "END", "mmm")]
    assert sum(word.text == "END" for word in words) == 9
    for axis, start, size in (("x", 24, 54), ("y", 22.5, 84)):
        for word in words:
            near, far = ((float(word.get(axis + end)) / MM - start) % size for end in ("min", "max"))
            assert 4 < near < far < size - 4
    heights = {
        round(float(each.get("ymax")) - float(each.get("ymin")), 1) for each in words if each.text == "END"
    }
    assert len(heights) == 1  # wherever the card is on its sheet
    lines = sorted({(round(float(word.get("ymin")), 1), round(float(word.get("ymax")), 1)) for word in words})
    assert all(b[0] > (a[0] + a[1]) / 2 for a, b in pairwise(lines))  # none lies over another


def test_a_race_with_no_picture_gets_a_board_pieces_and_a_teetotum(museum, tmp_path):
    rules, board, pieces, counters = texts(typeset_here(museum, Order("race"), tmp_path)[0])
    assert all(each in rules for each in ("Take turns to throw", "On to square 7.", "New drawings"))
    assert (board, pieces.count("2"), counters[:8]) == ("A race: 1 of 1", 2, "Counters")


def test_the_typesetter_fetches_nothing_but_its_own_files(tmp_path):
    (outside := tmp_path / "outside.css").write_text("p::after { content: 'Leaked' }")
    (folder := tmp_path / "work").mkdir()
    for address in (outside.as_uri(), "../outside.css"):
        typesetting.source(folder, 0).write_text(f'<link rel="stylesheet" href="{address}"><p>Text')
        with pytest.raises(BaseException, match="outside"):
            typesetting.typeset(folder)


def test_cancelling_stops_the_typesetter_and_writes_nothing(museum, tmp_path):
    def cancel(*_):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        write_pdf(museum, Order("race"), tmp_path / "race.pdf", cancel)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["pack", "chess"], "no game “chess”. Choose from top, race."),
        (["pack", "index"], "no game “index”"),
        (["labels", "--lang", "de"], "Choose from en, ar, bn."),
        (["labels", "--out", "/nowhere/at/all.pdf"], "a folder that exists"),
    ],
)
def test_a_mistake_is_named(museum, tmp_path, arguments, told):
    run = run_here(museum, "print", arguments[0], "--out", tmp_path / "a.pdf", *arguments[1:])
    assert (run.returncode, told in run.stderr, list(tmp_path.iterdir())) == (1, True, [])


@pytest.mark.slow
def test_every_game_of_the_starter_is_printed_whole(copy_starter, tmp_path):
    data = copy_starter(tmp_path / "data")
    release = current_release(data)
    assert set(release.exhibition("en").records) == set(STARTER)
    for game, mark in STARTER.items():
        (folder := tmp_path / game).mkdir()
        pdf, left_out = typeset_here(data, Order(game), folder)
        text, pack = " ".join(texts(pdf)), release.pack(game, "en")
        assert (left_out, mark in text, "Jim Crow" in text) == (0, True, False), game
        for card in (each for each in pack.cards if each.id != "jim-crow"):
            assert text.count(card.question or card.name) >= card.copies, card.id
