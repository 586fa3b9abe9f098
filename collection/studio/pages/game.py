"""A record's game: its cards, settings, characters and playtest."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from fastapi import APIRouter, Response
from pydantic import ValidationError

from collection.catalogue import settings
from collection.catalogue.change import Change
from collection.catalogue.drafts import Drafts
from collection.catalogue.media import MediaStore
from collection.catalogue.pictures.formats import vips
from collection.catalogue.validation import located_problems
from collection.design.scans import looks_scanned
from collection.errors import CollectionError
from collection.games.families import MOST_SEATS, pack_problems, player_range
from collection.games.look_alikes import namesakes
from collection.games.playtest import GALLERY_MINUTES, Playtest, playtest
from collection.model.families.base import Editing
from collection.model.pack import FAMILIES, Card, Character, Pack
from collection.model.record import Record
from collection.studio import game_advice, games, pasting
from collection.studio.adding_cards import REPLACE_ALL, Adding, Scans
from collection.studio.board import board_inputs, deeds
from collection.studio.forms.editing import Subject, save_checked, unused_id
from collection.studio.forms.fields import Data, Field, Picture, Prose, Radios, Tick, inputs, section
from collection.studio.forms.form import Form
from collection.studio.forms.rows import Rows
from collection.studio.jobs import jobs
from collection.studio.pages.owners import NOT_REMOVED, Owned, Owner
from collection.studio.pages.records import written_in
from collection.studio.web.context import Gone
from collection.studio.web.templating import fingerprint
from collection.studio.wording import FAMILY_TITLES, Remark, beside_field

router = APIRouter(prefix="/games/{id}")
_BY_CARD = "Put each card on a line of its own. The whole line, with any commas, is its name."
_BY_GROUP = "each {} on a line of its own, with commas or semicolons between its cards: "
_BY_GROUP += "“The Buns: Mr Bun, Mrs Bun, Miss Bun”."


def _is_scan(media: MediaStore, pack: Pack, card: Card) -> bool:
    """As the kiosk judges it."""
    vips()  # which chooses its fonts before anything else imports it
    declared = card.picture_is or pack.picture_is
    return bool(card.picture) and (
        declared == "scan" if declared else looks_scanned(media.path(card.picture))
    )


def _remarks(owner: Owner, pack: Pack) -> dict[str, list[Remark]]:
    """Advice may rest on the pack's being playable."""
    with owner.catalogue.reading() as drafts:
        advice = [] if pack_problems(pack) else game_advice.advice(drafts, owner.record, pack, owner.url)
    return {"problems": game_advice.faults(owner.record, pack, owner.url), "advice": advice}


@router.get("")
def game(owner: Owned) -> Response:
    if not (pack := owner.pack):
        return owner.redirect(f"{owner.url}/add")
    if pack.settings.editing.track and not pack.cards:
        return owner.redirect(f"{owner.url}/board")
    with owner.catalogue.reading() as drafts:
        is_outlived = game_advice.has_outlived_provenance(drafts, pack)
    return owner.page(
        "game",
        pack=pack,
        family=FAMILY_TITLES[pack.settings.family],
        caption=games.card_caption,
        groups=games.by_group(pack),
        numbers={card.id: number for number, card in enumerate(pack.cards, 1)},
        scans={card.id for card in pack.cards if _is_scan(owner.catalogue.media, pack, card)},
        seats=[count for count in player_range(pack) if count <= MOST_SEATS],
        namesakes=namesakes(pack),
        evidence=game_advice.evidence(pack) if is_outlived else "",
        **_remarks(owner, pack),
    )


@router.post("/copies")
def make_copies(owner: Owned) -> Response:
    noted = {each.id for note in owner.record.notes for each in note.targets if each.kind == "card"}
    if owner.posted["shown"] != fingerprint(owner.draft.document):
        return owner.redirect(owner.url, "Nothing was changed: the game has been edited since. Look again.")
    owner.amend(
        "Made like cards copies of one", lambda pack: {"cards": tuple(games.join_namesakes(pack, noted))}
    )
    return owner.redirect(owner.url, f"They are now copies, and will match.{owner.newly_stranded()}")


@router.post("/provenance")
def confirm_provenance(owner: Owned) -> Response:
    setting = game_advice.provenance_setting(owner.draft.document)
    with owner.catalogue.connection(write=True) as connection:
        settings.remember(connection, setting, owner.posted["shown"][:64])
    return owner.redirect(owner.url)


@router.api_route("/board", methods=["GET", "POST"])
def board(owner: Owned) -> Response:
    """A board that cannot be played is still saved, so that no work is lost. Publishing refuses it."""
    pack = owner.draft.document
    if not (track := pack.settings.editing.track):
        if owner.posting:
            raise Gone(
                "This game’s rules have been changed, and it has no board now.", f"{owner.url}/history"
            )
        return owner.redirect(owner.url)
    values: Data = {"template": "board", "deeds": deeds(track), **_remarks(owner, pack)}
    return owner.edit("Board", board_inputs(pack, track), **values)


@router.api_route("/settings", methods=["GET", "POST"])
def game_settings(owner: Owned) -> Response:
    pack = owner.draft.document
    fields = [
        section("", *inputs(Pack, "provenance"), written_in(pack.language)),
        *games.settings_inputs(pack),
        *games.look_inputs(pack),
    ]
    others = {key: name for key, name in FAMILY_TITLES.items() if key != pack.settings.family}
    return owner.edit(
        "Game settings", fields, template="game_settings", reason="Edited the settings", others=others
    )


@router.api_route("/characters", methods=["GET", "POST"])
def characters(owner: Owned) -> Response:
    spans = {"name": 6, "greeting": 6, "picture": 2}  # three portraits to a line, and opposite lines in pairs
    fields = [
        replace(each, span=spans.get(each.key, spans.get(each.widget, 3))) for each in inputs(Character)
    ]
    return owner.edit(
        "Characters",
        [Rows.of(Pack, "characters", fields, title="", hint="")],
        lead="Visitors play against these, in this order. With none, the kiosk seats its own toys, such as "
        "Bear and Cat. They also fill spare seats, and lend a portrait or a line that you leave out.",
        part_of_game="characters",
    )


@router.post("/family")
def change_family(owner: Owned) -> Response:
    if (family := owner.posted["family"]) not in FAMILY_TITLES:
        raise CollectionError("Choose the rules from the list.")

    if owner.posted["game"] != owner.id:
        return owner.redirect(
            owner.url, "Nothing was changed: this record has been given another game since."
        )

    def under_new_rules(pack: Pack) -> dict[str, object]:
        games.set_family(data := pack.model_dump(mode="json"), family)
        try:
            return dict(Pack.model_validate(data))
        except ValidationError as error:
            why = beside_field(next(located_problems(error, data))[1])
            raise CollectionError(f"{why} To start afresh, remove the game and make another.") from error

    owner.amend(f"Changed the rules to {FAMILY_TITLES[family]}", under_new_rules)
    return owner.redirect(owner.url, f"The game is now played as {FAMILY_TITLES[family]}.")


@router.post("/remove")
def remove_game(owner: Owned) -> Response:
    with owner.changing("Removed the game") as change:
        if not (game := change.find(Pack, change.draft(Record, owner.record.id).document.pack or "")):
            return owner.redirect(f"/records/{owner.record.id}", "The game had already been removed.")
        if owner.posted["shown"] != fingerprint(game.document):
            return owner.redirect(owner.url, NOT_REMOVED)
        change.amend(Record, owner.record.id, pack=None)
    notice = f"The game is removed. The record’s history can bring it back.{owner.newly_stranded()}"
    return owner.redirect(f"/records/{owner.record.id}", notice)


@router.get("/playtest")
def show_playtest(owner: Owned) -> Response:
    pack, report, job = owner.draft.document, None, None
    if not pack_problems(pack):
        job = jobs(owner).ask(pack, lambda _: _playtest(pack.model_dump_json()))
        report = job.outcome.result() if job.claimed else None
    return owner.page("playtest", report=report, job=job, limit=GALLERY_MINUTES)


@lru_cache(32)
def _playtest(pack_json: str) -> Playtest:
    return playtest(Pack.model_validate_json(pack_json))


@dataclass(frozen=True)
class _Additions(Subject):
    """Cards to add to whatever the pack holds by then, so there is nothing to conflict with."""

    owner: Owner
    told: list[str] = field(default_factory=list)  # how what was pasted has been read

    def data(self, drafts: Drafts, revision: int) -> Data:
        return {"family": next(iter(FAMILIES)), "attested": False}

    def save(self, change: Change, form: Form, data: Data, latest: int) -> str:
        record = change.draft(Record, self.owner.record.id).document
        played = change.find(Pack, record.pack or "")
        if form.errors.get("family"):
            return ""
        if played and self.owner.game and "family" not in form.typed:
            pack = played.document.model_dump(mode="json")
        elif played:
            form.blame((), "This record has just been given a game. Save again to add these cards to it.")
            return ""
        else:
            id, language = unused_id(change, Pack, record.title), record.language
            pack = {"id": id, "language": language, "cards": [], "groups": []}
            games.set_family(pack, data["family"])
        rules = FAMILIES[pack["settings"]["family"]]
        pasted = form.typed.get("pasted", "")  # whole, since a tab at its start is an empty cell
        if not (data["names"] or data["scans"] or pasted.strip() or 0 in rules.card_range):
            ways = "Paste some rows, type" if rules.editing.pasting else "Type"
            form.errors.setdefault("names", f"{ways} at least one card’s name, or add a scan.")
        if pasted.strip():
            try:
                self.told.append(pasting.add_pasted(pack, pasted, attested=data["attested"]))
            except CollectionError as error:
                form.errors["pasted"] = str(error)
        adding = Adding(pack, attested=data["attested"])
        with games.settings_following(pack):
            adding.type(data["names"])
            if not any(name.endswith(".already") for name in form.errors):
                adding.scan(data["scans"], replacing=bool(data.get(REPLACE_ALL)))
        self.told.append(adding.finish())
        if len(pack["cards"]) > (most := rules.card_range[-1]):
            form.errors["pasted" if pasted.strip() else "names"] = (
                f"That makes {len(pack['cards'])} different cards. The limit is {most}."
            )
        if not form.errors:
            save_checked(change, form, Pack, pack, played.revision if played else 0)
        if not (played or form.errors):
            change.amend(Record, record.id, pack=pack["id"])
        return self.owner.url


@router.api_route("/add", methods=["GET", "POST"])
def add_cards(owner: Owned) -> Response:
    """Makes the game, if the record has none."""
    pack = owner.pack
    offered = [pack.settings.editing] if pack else [each.editing for each in FAMILIES.values()]
    grouped = [each for each in offered if "group" in each.card_fields]
    by_group = _BY_GROUP.format(" or ".join(each.group_word.lower() for each in grouped))
    hint = f"{_BY_CARD} For {' or '.join(each.title for each in grouped)} only, put {by_group}"
    attests = "The real pack is known to have them."
    if pack:
        hint = f"Put {by_group}" if grouped else _BY_CARD
    if pack and pack.settings.editing.names_repeat:
        hint += " Typing a name adds a new card. To replace one, open it."
    elif pack:
        attests += " Retyping the name of a card already in the pack does not attest it."
    scan = [Picture("picture", "Scan", required=True), Field("name", "Card’s name")]
    naming = (
        "Each card is named after its file. A scan named like a card that is typed above, or already "
        "in the pack, becomes that card’s picture."
    )
    if any("copies" in each.card_fields for each in offered):
        naming += " Where like cards match, scans with one name are copies of one card."
    fields: list[Field] = [
        section("Type the cards", Prose("names", "Names of the cards", hint, lines=6)),
        Scans("scans", "Scan", naming, scan, "Or drop in scans", layout="tiles", pack=pack),
        section("", Tick("attested", "These cards are attested", attests)),
    ]
    if pack and any(card.picture for card in pack.cards):
        replacing = "Otherwise you are asked about each."
        fields.insert(
            2,
            section("", Tick(REPLACE_ALL, "Scans replace the pictures of cards with their names", replacing)),
        )
    if how := pasting.instructions(offered):
        fields.insert(0, section("Paste from a spreadsheet", Prose("pasted", "Pasted rows", how, lines=6)))
    subject = _Additions(owner)
    if pack:
        return owner.edit(
            "Add cards",
            fields,
            subject,
            template="add_cards",
            back=(owner.url, "Game"),
            reason="Added cards",
            told=subject.told,
        )
    explanations = {name: each.editing.explanation for name, each in FAMILIES.items()}
    needs = {name: _needs(each.editing) for name, each in FAMILIES.items()}
    rules = Radios("family", "Rules", "", FAMILY_TITLES, None, explanations, needs, required=True)
    fields.insert(0, section("", rules))
    lead = "Choose the rules, and list each different card once. A board is laid out on the next page."
    return owner.edit(
        "Give this record a game",
        fields,
        subject,
        template="add_cards",
        lead=lead,
        reason="Made the game",
        told=subject.told,
    )


def _needs(editing: Editing) -> str:
    """The style sheet hides the other parts of the form."""
    return "board" if editing.track else "cards pasted" if editing.pasting else "cards"


@router.api_route("/cards", methods=["GET", "POST"])
def all_cards(owner: Owned) -> Response:
    pack = owner.draft.document
    first, *others = pack.settings.editing.card_fields or ("",)
    ticked = [name for name in others if Card.model_fields[name].annotation is bool]
    fields = [
        *inputs(Card, "name", span=2 if ticked else 3),
        *([replace(games.card_input(pack, first), span=1 if ticked[1:] else 2, hint="")] if first else []),
        *(
            replace(each, label=each.key.capitalize())  # one word, to fit on the line
            for each in inputs(Card, *ticked, "attested", hint="", span=1)
        ),
    ]
    return owner.edit(
        "All the cards",
        [Rows("cards", "Card", "", fields, layout="compact", fixed=True)],
        owner.whole(owner.url),
        reason="Edited the cards",
        lead="Tick Attested where the real pack is known to have the card.",
        back=(owner.url, "Game"),
    )


@router.api_route("/cards/{card}", methods=["GET", "POST"])
def card(owner: Owned, card: str) -> Response:
    pack = owner.draft.document
    last = {} if len(pack.cards) - 1 in pack.settings.card_range else {"removal": ""}
    return owner.edit_item(owner.item("cards", card), games.card_inputs(pack, card), "Game", **last)
