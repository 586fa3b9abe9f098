"""Random runs of import, edit, export, import and undo lose nothing that a curator typed."""

import csv
import io
import random
import re
from itertools import count

import pytest

from collection.exchange.exporting import FORMATS, export_records
from collection.exchange.imports.log import undo_import
from collection.exchange.imports.outcome import Answers
from collection.model import walk
from collection.model.record import Record
from collection.model.translation import Translation

HERS = re.compile(r"Typed\d+x")
STEPS = 60


class Museum:
    """A collection system, a curator, and one record that both work on. Every word written is new."""

    def __init__(self, catalogue, bring, seed):
        self.catalogue, self.bring, self.chance, self.numbers = catalogue, bring, random.Random(seed), count()
        self.row = {name: self.word("File") for name in ("title", "maker", "holder", "title_fr")}
        self.paragraphs = [self.word("File") for _ in range(2)]
        self.exports, self.imports = [], {}  # the latter with the words that each brought
        self.id = bring(self.sheet()).shown[0].id
        self.typed("place")  # so that no undo takes the record away

    def word(self, by):
        return f"{by}{next(self.numbers)}x"

    def sheet(self):
        cells = {"number": "H.1", **self.row, "description": "\n\n".join(self.paragraphs)}
        csv.writer(out := io.StringIO()).writerows([cells, cells.values()])
        return out.getvalue()

    def state(self):
        with self.catalogue.reading() as drafts:
            return drafts.draft(Record, self.id).document, drafts.translations(Record, self.id, "fr").entries

    def hers(self):
        record, french = self.state()
        return set(
            HERS.findall(" ".join([*walk.all_texts(record), *(each.text for each in french.values())]))
        )

    def imported(self, content, may_lose=()):
        before, dry = self.hers(), self.bring(content, dry_run=True)
        take = {each.key: self.chance.random() < 0.5 for each in dry.conflicts if self.chance.random() < 0.7}
        outcome = self.bring(content, answers=Answers(take))
        chosen = {
            word for each in dry.conflicts if take.get(each.key) for word in HERS.findall(each.question.yours)
        }
        assert before - self.hers() <= {*chosen, *may_lose}
        if outcome.id:
            self.imports[outcome.id] = self.hers() - before
        assert self.bring(content).id is None, "importing a file twice changes nothing"
        return outcome

    def museum_s_file(self):
        position = self.chance.randrange(len(self.paragraphs))
        match self.chance.choice(["cell", "cell", "empty", "insert", "reword", "delete", "nothing"]):
            case "cell":
                self.row[self.chance.choice(list(self.row))] = self.word("File")
            case "empty":
                self.row["maker"] = ""
            case "insert":
                self.paragraphs.insert(position, self.word("File"))
            case "reword":
                self.paragraphs[position] = self.word("File")
            case "delete" if len(self.paragraphs) > 1:
                del self.paragraphs[position]
        self.imported(self.sheet())
        assert self.state()[0].holder == self.row["holder"], "what she never touches follows the file"

    def typed(self, name=None):
        record, word = self.state()[0], self.word("Typed")
        passages = list(record.description)
        name = name or self.chance.choice(["title", "maker", "french", "reword", "add", "remove", "reorder"])
        with self.catalogue.changing("bo") as change:
            if name == "french":
                entries = {"title": Translation(text=word, source=record.title, status="reviewed")}
                change.translate(
                    Record, self.id, "fr", entries, base=change.translations(Record, self.id, "fr").revision
                )
            elif name in Record.model_fields:
                change.amend(Record, self.id, **{name: word})
            else:
                self.chance.shuffle(passages) if name == "reorder" else None
                if name == "add" or not passages:
                    passages.append({"id": word.lower(), "text": word})
                elif name == "reword":
                    passages[0] = passages[0].model_copy(update={"text": word})
                elif name == "remove":
                    passages.pop()
                change.amend(Record, self.id, description=passages)

    def export(self):
        format = self.chance.choice([each for each in FORMATS if each != "xlsx"] * 2 + ["xlsx"])
        export_records(self.catalogue, format, out := io.BytesIO(), pictures=False)
        self.exports.append((format, out.getvalue(), self.state()[0], set()))

    def unchanged_export(self):
        if self.exports:
            before, outcome = self.state(), self.bring(self.chance.choice(self.exports)[1])
            assert (outcome.id, outcome.conflicts, self.state()) == (None, [], before)

    def edited_export(self):
        if editable := [each for each in self.exports if each[0] != "xlsx"]:
            _, content, record, _ = self.chance.choice(editable)
            old = self.chance.choice(
                [record.title, record.place, *(each.text for each in record.description)]
            )
            new = self.word("Typed")
            # Exports of one revision count as one file, in which she may type over her own correction.
            earlier = {word for each in self.exports if each[2] == record for word in each[3]}
            outcome = self.imported(content.replace(old.encode(), new.encode()), may_lose={old, *earlier})
            next(each for each in self.exports if each[2] == record)[3].add(new)
            assert new in self.hers() or any(new in each.question.files for each in outcome.conflicts)

    def undo(self):
        if self.imports:
            id, before = self.chance.choice(list(self.imports)), self.hers()
            self.undone = {*getattr(self, "undone", ()), *self.imports.pop(id)}
            undo_import(self.catalogue, id, author="bo")
            assert before - self.hers() <= self.undone


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 12))])
def test_nothing_typed_is_lost_without_her_choice_and_an_unchanged_export_changes_nothing(
    catalogue, bring, seed
):
    museum = Museum(catalogue, bring, seed)
    steps = [museum.museum_s_file, museum.typed] * 2
    steps += [museum.export, museum.unchanged_export, museum.edited_export, museum.undo]
    for _ in range(STEPS):
        museum.chance.choice(steps)()
