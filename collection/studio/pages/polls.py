"""An object's questions for visitors."""

from fastapi import APIRouter, Response

from collection.model.polls import Poll, PollAnswer
from collection.model.record import Record
from collection.studio.forms.fields import Choice, Field, Typed, inputs
from collection.studio.forms.rows import Rows, fresh_id
from collection.studio.pages.owners import Owned

router = APIRouter()

_AT_FIRST = 3  # answers: one that is left empty is dropped


class _Answers(Rows):
    def begin(self, typed: Typed, prefix: str) -> None:
        typed[prefix + self.key] = " ".join(fresh_id(self.label) for _ in range(_AT_FIRST))


class _Place(Choice):
    ever_filled = True

    def begin(self, typed: Typed, prefix: str) -> None:
        self.fill({}, prefix, typed)


@router.api_route("/records/{id}/polls", methods=["GET", "POST"])
def polls(owner: Owned) -> Response:
    fields: list[Field] = [
        *inputs(Poll, "text", span=4),
        *(_Place(**vars(each)) for each in inputs(Poll, "asked", span=2)),
        _Answers.of(Poll, "answers", inputs(PollAnswer, "text"), layout="compact"),
    ]
    lead = (
        "A visitor answers with one touch, then sees how others answered. Reword a question or its answers "
        "and it is counted afresh: the report keeps earlier answers under the earlier words."
    )
    return owner.edit("Questions for visitors", [Rows.of(Record, "polls", fields, title="")], lead=lead)
