"""An object's stories, and those that its cards open."""

from fastapi import APIRouter, Response

from collection.interface.locales import language_name
from collection.model.fields import Source
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.story import Recording, Story
from collection.studio.forms.blocks import blocks_input
from collection.studio.forms.fields import Choice, inputs, plain_keys, section
from collection.studio.forms.rights import rights_input
from collection.studio.forms.rows import PlainRows, Rows, fresh_id, moved
from collection.studio.pages.owners import Owned, Owner

router = APIRouter()

_RECORDINGS = "The story read aloud, once in each language. Record it again if its words change."


def _languages(owner: Owner, id: str) -> dict[str, str]:
    """By code: those of its exhibitions, and any that the story already has a file in."""
    document = owner.draft.document
    used = [
        each.language
        for story in document.stories
        if story.id == id
        for files in (story.recordings, *(getattr(block, "subtitles", ()) for block in story.passages))
        for each in files
    ]
    return {code: language_name(code) for code in (document.language, *owner.languages, *used)}


def _recordings(languages: dict[str, str]) -> Rows:
    language = Choice(
        "language", "Language", "", {"": "Choose a language"} | languages, required=True, span=2
    )
    row = [language, *inputs(Recording, "file", span=4), rights_input(Recording)]
    return PlainRows.of(
        Story, "recordings", row, label="Reading", title="Read aloud", hint=_RECORDINGS, ordered=False
    )


@router.api_route("/records/{id}/stories", methods=["GET", "POST"])
@router.api_route("/games/{id}/stories", methods=["GET", "POST"])
def stories(owner: Owned) -> Response:
    if not owner.posting:
        return owner.page("stories", stories=owner.draft.document.stories)
    action, _, id = owner.posted["do"].partition(" ")

    def reordered(document: Record | Pack) -> dict[str, object]:
        by_id = {story.id: story for story in document.stories}
        return {"stories": tuple(by_id[each] for each in moved(list(by_id), id, action))}

    if action in ("up", "down"):
        owner.amend("Reordered the stories", reordered)
    return owner.redirect(f"{owner.url}/stories", "The new order is saved.")


@router.api_route("/records/{id}/stories/{story}", methods=["GET", "POST"])
@router.api_route("/games/{id}/stories/{story}", methods=["GET", "POST"])
def story(owner: Owned, story: str) -> Response:
    item = owner.item("stories", story, blank={"passages": [{"id": fresh_id("passage")}]})
    unused = () if owner.place == "games" else ("fact",)  # only winning a card shows it
    languages = _languages(owner, story)
    fields = [
        section(
            "",
            *inputs(Story, *plain_keys(Story, but=unused)),
            rights_input(Story, label="The picture’s rights"),
        ),
        blocks_input(Story, "passages", languages),
        PlainRows.of(Story, "sources", inputs(Source, span=3), layout="compact"),
        _recordings(languages),
    ]
    return owner.edit_item(
        item, fields, "Card stories" if owner.place == "games" else "Stories", template="story"
    )
