"""A question that visitors answer with one touch."""

import unicodedata
from hashlib import blake2s
from typing import Annotated, Literal

from pydantic import AfterValidator

from collection.model.declared import Declared
from collection.model.fields import Item, Refusal, RequiredText, UniqueIds, repeated_values
from collection.model.problems import Code

MOST_ANSWERS, MOST_POLLS = 5, 4

ANSWER_COUNT = Code(
    "answer-count", "needs from 2 to {most} answers", "Give the question from 2 to {most} answers."
)
SAME_ANSWER = Code("same-answer", "has {answers} twice; change one", "{answers} is there twice. Change one.")
TOO_MANY_POLLS = Code(
    "too-many-polls", "holds at most {most} questions", "An object has at most {most} questions. Remove one."
)


class PollAnswer(Item):
    text: Annotated[RequiredText, Declared("Answer", longest=40)]


def a_real_choice(answers: tuple[PollAnswer, ...]) -> tuple[PollAnswer, ...]:
    if not 2 <= len(answers) <= MOST_ANSWERS:
        raise Refusal(ANSWER_COUNT.at(most=MOST_ANSWERS))
    if repeated := repeated_values(_wording(each.text) for each in answers):
        raise Refusal(SAME_ANSWER.at(answers=repeated))
    return answers


class Poll(Item):
    text: Annotated[
        RequiredText, Declared("Question", "Such as “Did you play this as a child?”", longest=120)
    ]
    asked: Annotated[
        Literal["object", "end"],
        Declared("Where it is asked", choices={"object": "With the object", "end": "When its game ends"}),
    ] = "object"
    answers: Annotated[
        tuple[PollAnswer, ...], UniqueIds, AfterValidator(a_real_choice), Declared("Answers", item="Answer")
    ]

    def answer_keys(self, record: str) -> list[str]:
        """What each answer is counted under, as `record/question/answer`. Ask it of the source language.

        Keys come from the words, so a question that is reworded, or offers other answers, is counted afresh.
        """
        answers = [_wording(each.text) for each in self.answers]
        question = _digest(_wording(self.text), *sorted(answers))
        return [f"{record}/{question}/{_digest(each)}" for each in answers]


def question_key(answer_key: str) -> str:
    return answer_key.rpartition("/")[0]


def _few_enough(polls: tuple[Poll, ...]) -> tuple[Poll, ...]:
    if len(polls) > MOST_POLLS:
        raise Refusal(TOO_MANY_POLLS.at(most=MOST_POLLS))
    return polls


Polls = Annotated[tuple[Poll, ...], UniqueIds, AfterValidator(_few_enough)]


def _wording(text: str) -> str:
    """Capitals, spacing and a closing mark change no meaning."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split()).rstrip(" .?!")


def _digest(*texts: str) -> str:
    return blake2s("\n".join(texts).encode(), digest_size=6).hexdigest()
