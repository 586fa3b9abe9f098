"""Whatever a record holds, our CSV and XLSX give it back."""

import io
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from collection.exchange.exporting import FORMATS
from collection.exchange.outgoing import as_text, version
from collection.model.record import DETAILS, Record

TRICKY = [
    *("_x000D_", "_x005F_", "_x0041_", "N/A", "NULL", "True", "Total", "no", "1932.0", "3.8E+13", "27-Aug"),
    *(
        "<b>",
        "&amp;",
        "https://a.example",
        "#REF!",
        "Extra: ",
        "Title",
        "e\u0301",
        "\ufeff",
        "\u200b",
        "\xa0",
    ),
    *("\n", "\n\n", "\t", " ", *"'\"=+-@,;|"),
]
LETTERS = st.characters(exclude_categories=["Cc", "Cs", "Zl"], exclude_characters="\ufffe\uffff")
TEXTS = st.lists(st.sampled_from(TRICKY) | LETTERS, max_size=4).map(lambda parts: "".join(parts).strip())
WORDS = TEXTS.map(lambda text: text + "x" * (not any(map(str.isalnum, text))))
YEARS = st.lists(st.sampled_from([-10_000_000, -1, 0, 1930, 9999]), min_size=2, max_size=2).map(sorted)
LINES = ("number", "object_type", "maker", "place", "holder", "location", "summary", "keepsake", *DETAILS)
RECORDS = st.builds(
    Record,
    id=st.just("toy"),
    title=WORDS,
    other_titles=st.lists(WORDS, max_size=2, unique=True),
    date=st.builds(
        lambda text, years: {"text": text, "earliest": years[0], "latest": years[1]}, TEXTS, YEARS
    ),
    description=st.tuples(st.fixed_dictionaries({"id": st.just("a"), "text": WORDS})),
    notes=st.tuples(st.fixed_dictionaries({"id": st.just("a"), "title": st.just("Note"), "text": WORDS})),
    extra=st.dictionaries(TEXTS, WORDS, max_size=3),
    **dict.fromkeys(LINES, TEXTS),
)


def comparable(record):
    prose = as_text(record.description).split(), [note.text.split() for note in record.notes]
    titles = [title for title in record.other_titles if title != record.title]
    return record.model_dump(exclude={"description", "notes", "other_titles"}), prose, titles


@pytest.mark.parametrize("format", ["csv", "xlsx"])
@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(record=RECORDS)
@example(record=Record(id="wide", title="Top", extra={f"Field {n}": str(n) for n in range(2200)}))
@example(record=Record(id="all", title="".join(TRICKY), extra={each.strip(): f"{each}." for each in TRICKY}))
def test_a_record_comes_back_unchanged(read, format, record):
    outgoing = SimpleNamespace(
        without_covered=lambda: [(record, version(record))], records=lambda: [record], warnings=[]
    )
    FORMATS[format].write(outgoing, out := io.BytesIO())
    file = read(out.getvalue())
    assert comparable(file.record) == comparable(record)
    assert (outgoing.warnings, file.warnings) == ([], {})
