"""The record, game or exhibition that a page belongs to, and the forms that edit it.

A game is addressed by its record's id, under /games, so that curators meet it as a part of the record.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, HTTPException, Response
from pydantic import ValidationError

from collection.catalogue import rewording
from collection.catalogue.change import Change
from collection.catalogue.drafts import Draft, by_priority
from collection.catalogue.licensing import state_rights
from collection.catalogue.validation import located_problems
from collection.interface.locales import language_name
from collection.model import places
from collection.model.exhibition import Exhibition
from collection.model.fields import Document
from collection.model.pack import Pack
from collection.model.record import Record
from collection.model.rights import Rights
from collection.publishing import sign_off
from collection.publishing.checks import note_problems
from collection.publishing.pins import Key
from collection.studio import covered_text, replaced_files
from collection.studio.covered_text import Documents, Surroundings
from collection.studio.forms import editing
from collection.studio.forms.editing import NEW, Item, Whole
from collection.studio.forms.fields import Data, Field
from collection.studio.forms.form import Form
from collection.studio.forms.rights import rights_in_words
from collection.studio.games import mend_references
from collection.studio.web.context import Context, Editor, Gone, or_404
from collection.studio.web.templating import fingerprint
from collection.studio.wording import beside_field, exhibition_names, translation_key

PLACES: dict[str, type[Document]] = {"records": Record, "games": Pack, "exhibitions": Exhibition}
# For each list whose items have a page each: what the history calls one, and what its page does.
_ITEMS = {"stories": ("story", "story"), "notes": ("content note", "note"), "cards": ("card", "card")}
NOT_REMOVED = (
    "It was not removed, because it has been edited since you opened the page. This is how it is now."
)

router = APIRouter()  # mounted under each of PLACES


@dataclass(kw_only=True)
class Owner(Context):
    place: str  # a key of PLACES
    titled: Draft[Any]  # the record or the exhibition
    game: Draft[Pack] | None
    exhibitions: list[Exhibition]  # all of them; kiosks show the first
    standing: sign_off.Standing
    is_withdrawn: bool

    @property
    def key(self) -> Key:
        """What is held or approved. A game goes with its record."""
        return type(self.titled.document), self.titled.document.id

    @property
    def url(self) -> str:
        return f"/{self.place}/{self.titled.document.id}"

    @property
    def draft(self) -> Draft[Any]:
        """What pages under this address edit."""
        if self.place == "games" and self.posting and not self.game:
            raise Gone(
                "This record’s game has been removed since you opened the page.",
                f"/records/{self.record.id}/history",
            )
        return or_404(self.game) if self.place == "games" else self.titled

    @property
    def id(self) -> str:
        """Of the draft."""
        return str(self.draft.document.id)

    @property
    def kind(self) -> type[Document]:
        return PLACES[self.place]

    @property
    def record(self) -> Record:
        record: Record = self.titled.document
        return record

    @property
    def pack(self) -> Pack | None:
        return self.game.document if self.game else None

    @property
    def shown_in(self) -> list[Exhibition]:
        if self.place == "exhibitions":
            return [self.titled.document]
        return [each for each in self.exhibitions if self.record.id in each.records]

    @property
    def exhibition_names(self) -> dict[str, str]:
        return exhibition_names(self.exhibitions)

    @property
    def languages(self) -> list[str]:
        """Those to translate into. A record not yet on show can be made ready for any exhibition."""
        wanted = (code for each in self.shown_in or self.exhibitions for code in each.languages)
        return [code for code in dict.fromkeys(wanted) if code != self.draft.document.language]

    def page(self, template: str, status: int = 200, /, **values: object) -> Response:
        if "form" in values and self.place != "exhibitions":
            values["covers"] = self._covers()
        return super().page(template, status, owner=self, **values)

    def _covers(self) -> dict[str, str]:
        """By control, the title of the note that covers it. The name "" stands for the whole form."""
        document, steps = self.pack if self.place == "games" else self.record, self.path.split("/")[3:]
        if not document or steps[:1] == ["notes"]:
            return {}
        with self.catalogue.reading() as drafts:
            around = Surroundings.read(drafts, self.record, self.shown_in)
        found = covered_text.covered(Documents(self.record, self.pack), document, around)
        item = ".".join(steps) if len(steps) == 2 and steps[0] in _ITEMS else ""
        if note := found.get("") or found.get(item):
            return {"": note.title}
        if steps[:1] == ["translations"]:
            return {f"{translation_key(path)}.text": note.title for path, note in found.items()}
        if steps[:1] == ["audiences"]:
            return {translation_key(path): note.title for path, note in found.items()}
        inside = f"{item}." if item else ""
        return {
            path.removeprefix(inside): note.title for path, note in found.items() if path.startswith(inside)
        }

    def _ask_before_uncovering(self, change: Change, form: Form) -> None:
        """A note's own form is where a cover is lifted on purpose."""
        answer = self.posted["answer"]
        if self.path.split("/")[3:4] == ["notes"] or answer == "show":
            return
        if self.place == "exhibitions":
            saved = change.draft(Exhibition, self.id).document
            form.asking = covered_text.moved_into_exhibition(change, self.titled.document, saved)
            return
        before, after = Documents(self.record, self.pack), Documents.read(change, self.record.id)
        around = Surroundings.read(change, self.record, self.shown_in)
        found = covered_text.uncovered(before, after, around)
        found += covered_text.moved_out(change, before, after, around)
        if found and answer == "cover" and all(each.target for each in found):
            covered_text.cover_too(change, after.record, found)
        else:
            form.asking = found

    def _ask_about_new_files(self, change: Change, before: Record | Pack, form: Form) -> str:
        """Returns what to tell her."""
        after, answer = change.draft(self.kind, before.id).document, self.posted["new-file"]
        assert isinstance(after, Record | Pack)
        if (found := replaced_files.inherited_rights(before, after)) and answer == "gallery":
            state_rights(change, [self.record.id], dict(Rights()), {each.key for each in found})
        elif found and answer != "same":
            form.question = "rights"
            form.asking = [(places.place(after, each.path), rights_in_words(each.rights)) for each in found]
        return replaced_files.reminder(before, after)

    def _settle_translations(self, change: Change, before: Document, form: Form) -> str:
        """Of the texts that this save reworded. Returns what to tell her."""
        after = change.draft(type(before), before.id).document
        if not (outdated := rewording.outdated_by(change, before, after)):
            return ""
        if form.text("same-meaning"):
            rewording.keep(change, after, outdated)
            return " Its translations are kept."
        languages = f"{len(outdated)} languages" if len(outdated) > 1 else language_name(next(iter(outdated)))
        return f" What you changed is now out of date in {languages}, where visitors will read the original."

    def whole(self, onward: str) -> Whole:
        whole = Whole(self.kind, self.id, onward)
        return replace(whole, tidy=mend_references) if self.place == "games" else whole

    def edit(
        self,
        heading: str,
        fields: Sequence[Field],
        subject: editing.Subject | None = None,
        /,
        told: Sequence[str] = (),
        **values: Any,
    ) -> Response:
        """With no `subject` the fields are the draft's own, and saving comes back to this page.

        `told` is what the subject has to add to the notice, once it has saved.
        """
        values = {"reason": f"Edited the {heading.lower()}", "heading": heading} | values
        subject, afterwords = subject or self.whole(self.path), list[str]()
        before = self.pack if self.place == "games" else self.titled.document

        def review(change: Change, form: Form) -> None:
            if isinstance(before, Record | Pack):
                afterwords.append(self._ask_about_new_files(change, before, form))
            if isinstance(before, Record):
                covered_text.unname_links(change, before)
            if not form.asking:
                self._ask_before_uncovering(change, form)
            if before:
                afterwords.append(self._settle_translations(change, before, form))

        with self.catalogue.reading() as drafts:
            translations = rewording.current_translations(drafts, before) if before else {}
        values["translated"] = {each.source for entries in translations.values() for each in entries.values()}
        return editing.edit(
            self,
            subject,
            fields,
            review=review,
            afterword=lambda: "".join(told) + self.newly_stranded() + "".join(afterwords),
            **values,
        )

    def item(self, key: str, id: str, **options: Any) -> Item:
        """Saving or removing it leads to its list, which for cards is the game's first page."""
        return Item(self.whole(self.url if key == "cards" else f"{self.url}/{key}"), key, id, **options)

    def edit_item(self, item: Item, fields: Sequence[Field], back: str, **values: Any) -> Response:
        """One that a colleague removed while its form was open is saved as a new one."""
        listed, (noun, short) = getattr(self.draft.document, item.key), _ITEMS[item.key]
        found = next((each for each in listed if each.id == item.id), None)
        if not (found or item.id == NEW or self.posting):
            raise HTTPException(404)
        heading = (getattr(found, "title", "") or found.name) if found else f"New {noun}"
        usual = {
            "reason": f"{'Edited' if found else 'Added'} a {noun}",
            "back": (item.whole.onward, back),
            "removal": f"Remove this {short}" if found else "",
            "shown": fingerprint(found) if found else "",
        }
        return self.edit(heading, fields, item, **usual | values)

    def newly_stranded(self) -> str:
        """After a write: a warning about the notes that it left without their subject, if any."""
        if self.place == "exhibitions":
            return ""
        with self.catalogue.reading() as drafts:
            after = stranded_notes(*Documents.read(drafts, self.record.id))
        before = stranded_notes(self.record, self.pack)
        if not (titles := [title for id, title in after.items() if id not in before]):
            return ""
        first = titles[0] if len(titles[0]) <= 60 else f"{titles[0][:60]}…"  # a notice has a limited length
        are, them = (f"and {len(titles) - 1} more are", "them") if titles[1:] else ("is", "it")
        return (
            f" The note “{first}” {are} about something now removed. "
            f"Mend {them} under Content notes, or this record cannot be published."
        )

    def amend(self, reason: str, update: Callable[[Any], Data]) -> None:
        """For a button whose meaning holds whatever else has changed: it acts on the latest revision."""
        with self.changing(reason) as change:
            change.amend(self.kind, self.id, **update(change.draft(self.kind, self.id).document))


def stranded_notes(record: Record, pack: Pack | None) -> dict[str, str]:
    """By id, the titles of notes that name something since removed. Each stops a publish."""
    ids = {problem.path.split(".")[1] for problem in note_problems(record, pack)}
    return {note.id: note.title for note in record.notes if note.id in ids}


def _owner(context: Editor, id: str) -> Owner:
    place = context.path.split("/")[1]
    with context.catalogue.reading() as drafts:
        kind: type[Document] = Exhibition if place == "exhibitions" else Record
        titled = or_404(drafts.find(kind, id))
        pack = getattr(titled.document, "pack", None)
        game = drafts.find(Pack, pack) if pack else None
        return Owner(
            **vars(context),
            place=place,
            titled=titled,
            game=game,
            exhibitions=by_priority(drafts),
            standing=sign_off.standing_of(drafts, (kind, id)),
            is_withdrawn=kind is Record and drafts.withdrawals.withdrawn.has_record(id),
        )


Owned = Annotated[Owner, Depends(_owner)]


@router.post("/{id}/{key}/{item}/remove")
def remove_item(owner: Owned, key: str, item: str) -> Response:
    """Unless a colleague has changed the item since its page was opened."""
    if not (key in _ITEMS and key in owner.kind.model_fields):
        raise HTTPException(404)
    subject = owner.item(key, item)
    with owner.changing(f"Removed a {_ITEMS[key][0]}") as change:
        latest = change.draft(owner.kind, owner.id)
        if not (found := next((each for each in getattr(latest.document, key) if each.id == item), None)):
            return owner.redirect(subject.whole.onward, "It had already been removed.")
        if owner.posted["shown"] != fingerprint(found):
            return owner.redirect(f"{owner.url}/{key}/{item}", NOT_REMOVED)
        data = subject.whole.data(change, latest.revision)
        data[key] = [each for each in data[key] if each["id"] != item]
        subject.whole.tidy(data)
        try:
            document = owner.kind.model_validate(data)
        except ValidationError as error:  # a colleague has removed all the other cards
            why = beside_field(next(located_problems(error, data))[1])
            return owner.redirect(subject.whole.onward, f"It was not removed. {why}")
        change.save(document, base=latest.revision)
    notice = f"Removed. The history can bring it back.{owner.newly_stranded()}"
    return owner.redirect(subject.whole.onward, notice)
