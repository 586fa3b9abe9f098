import pytest

from collection.games.families import pack_problems
from collection.model.pack import Pack
from tests.catalogue.scans import paged
from tests.studio.curator import new_record, pack_of, photograph

pytestmark = pytest.mark.slow("postgresql")

# These forms save whole documents, as those of test_records.py do on PostgreSQL.
pytestmark = pytest.mark.parametrize("catalogue", ["sqlite"], indirect=True)

ANIMALS = "Hen\nCow\nPig\nDog\nCat\nFox"


@pytest.fixture
def give_game(catalogue, editor):
    """To a new record. Returns the game's address, and functions that give the pack and the record."""

    def give(values):
        url, latest = new_record(catalogue)
        game = url.replace("records", "games")
        editor.open(game).save(values)
        return game, lambda: pack_of(catalogue, latest()), latest

    return give


@pytest.mark.parametrize(
    ("family", "names"),
    [("Snap", ANIMALS), ("Rummy", ANIMALS), ("Happy Families", "Buns: Father, Son\nChips: Father; Son")],
    ids=["snap", "rummy", "happy-families"],
)
def test_typed_names_alone_make_a_playable_game(give_game, family, names):
    _, pack, _ = give_game({family: True, "Names of the cards": names})
    assert pack_problems(pack()) == []
    assert pack().settings.family == family.lower().replace(" ", "-")
    assert len(pack().cards) == (4 if pack().groups else 6)


def test_a_counters_game_is_made_card_by_card_and_its_faults_are_told_by_name(give_game, editor):
    game, pack, _ = give_game({"Counters": True, "Names of the cards": "Mayor\nCook\nCook"})
    assert "The card “Cook (no. 3)” does not say what its player must do" in editor.text
    assert "Typing a name adds a new card. To replace one, open it." in editor.open(f"{game}/add").text
    assert "cannot be played yet" in editor.open(f"{game}/playtest").text
    editor.open(game).follow("Mayor").save({"What it does": "The owl"})
    for card, kind, other in (
        ("no. 2", "Give to its", "Cook (no. 3)"),
        ("no. 3", "Receive from its", "Cook"),
    ):
        editor.follow(card).save({"What it does": kind, "How many": "2", "Opposite card": other})
    assert "Cards for the owl: Use a number no lower than 0" in (
        editor.open(f"{game}/settings").fill({"Cards for the owl": "-1"}).press("Save").text
    )
    editor.save({"Cards for the owl": "0"})
    assert pack_problems(pack()) == []
    assert len(editor.open(f"{game}/playtest").wait().page.xpath("//table//svg")) == 1
    editor.open(game).follow("no. 3").press("Yes, remove this card")
    assert [card.opposite for card in pack().cards] == [None, None]


def test_scans_become_cards_or_the_pictures_of_cards_with_their_names(give_game, editor):
    scans = {"red_fox.jpg": photograph(1), "HEN.png": photograph(2, ".png")}
    game, pack, _ = give_game({"Names of the cards": "Hen\nCow", "Add scans": scans})
    assert [(c.name, bool(c.picture)) for c in pack().cards] == [
        ("Hen", True),
        ("Cow", False),
        ("Red fox", True),
    ]
    editor.open(f"{game}/add").save({"Add scans": {"cow.jpg": photograph(3)}, "These cards": True})
    assert [(bool(c.picture), c.attested) for c in pack().cards] == [
        (True, False),
        (True, True),
        (True, False),
    ]


def test_the_reconstructed_pack_is_replaced_one_card_at_a_time(catalogue, editor):
    game, before = "/games/little-grey-rabbit", catalogue.get(Pack, "little-grey-rabbit")
    editor.open(f"{game}/add").fill({"Add scans": {"hare.jpg": photograph()}}).press("Save")
    assert "cards are called “Hare”" in editor.text
    editor.open(game).follow("no. 5 Hare")
    editor.save({"The card’s words": "As printed.", "Picture": {"hare.jpg": photograph()}, "Attested": True})
    after = catalogue.get(Pack, before.id)
    [card] = set(after.cards) - set(before.cards)
    assert (card.id, card.instruction, card.attested) == (before.cards[4].id, "As printed.", True)
    assert (card.picture != before.cards[4].picture, pack_problems(after)) == (True, [])
    editor.open(f"{game}/history/1").press("Restore this version")
    assert catalogue.get(Pack, before.id) == before


def test_the_rules_can_be_changed_and_the_game_removed(give_game, editor):
    game, pack, record = give_game({"Names of the cards": ANIMALS})
    editor.open(f"{game}/settings").fill({"Play it as": "Rummy"}).press("Yes, change the rules")
    editor.open(f"{game}/settings").press("Add a deal").fill({"Players": "2", "Cards each": "3"}).press(
        "Save"
    )
    assert "Deal 4, Players: This is already in the list" in editor.text
    editor.save({"Players": "5"})
    assert pack().settings.deal == {2: 7, 3: 5, 4: 5, 5: 3}
    editor.press("Yes, remove the game")
    assert record().pack is None
    assert "Its game" in editor.open(f"{game.replace('games', 'records')}/history/3").text


def test_a_note_that_replaces_a_card_needs_the_card_and_a_stand_in(give_game, editor):
    game, pack, record = give_game({"Names of the cards": ANIMALS})
    editor.open(f"{game.replace('games', 'records')}/notes/_new")
    editor.fill({"Title": "A hunt", "The note": "One card shows a hunt.", "Replace in play": True})
    editor.fill({"The whole record": True})
    assert "give its stand-in a name" in editor.press("Save").text
    assert "tick that card" in editor.fill({"Stand-in’s name": "Hare"}).press("Save").text
    assert "Tick at least one" in editor.fill({"The whole record": False}).press("Save").text
    editor.save({"Fox": True})
    [note] = record().notes
    assert ([each.id for each in note.targets], note.stand_in.name) == ([pack().cards[-1].id], "Hare")
    editor.open(game).follow("Fox").press("Yes, remove this card")
    assert "The note “A hunt” is about something now removed" in editor.text


def test_a_card_is_attested_only_on_purpose(give_game, editor):
    game, pack, _ = give_game({"Names of the cards": "Hen, red"})
    assert "Put each card on a line of its own" in editor.open(f"{game}/add").text
    editor.save({"Names of the cards": "Hen, red\nCow", "These cards": True})
    assert [(card.name, card.attested) for card in pack().cards] == [("Hen, red", False), ("Cow", True)]


def test_removing_a_game_names_the_note_about_its_card(give_game, editor):
    game, _, _ = give_game({"Names of the cards": ANIMALS})
    editor.open(f"{game.replace('games', 'records')}/notes/_new")
    editor.save({"Title": "A hunt", "The note": "One card shows a hunt.", "Fox": True})
    assert "The note “A hunt”" in editor.open(f"{game}/settings").press("Yes, remove the game").text


def test_a_replaced_card_needs_no_picture_but_its_stand_in_does(give_game, editor):
    game, _, _ = give_game({"Names of the cards": ANIMALS})
    editor.open(f"{game}/add").save(
        {"Add scans": {f"{name}.jpg": photograph() for name in ANIMALS.split()[:-1]}}
    )
    assert "shown by name alone: “Fox”." in editor.open(game).text
    editor.open(f"{game.replace('games', 'records')}/notes/_new")
    editor.fill({"Title": "A hunt", "The note": "One card shows a hunt.", "Fox": True})
    editor.save({"Replace in play": True, "Stand-in’s name": "Hare"})
    assert "shown by name alone: “Hare”." in editor.open(game).text
    assert "name alone" not in editor.open("/games/punch-and-judy").text


def test_a_new_note_is_about_only_what_was_ticked(give_game, editor):
    game, pack, record = give_game({"Names of the cards": ANIMALS})
    editor.open(f"{game.replace('games', 'records')}/notes/_new").press("Add a source")
    editor.fill({"Title": "A hunt", "The note": "One card shows a hunt.", "Source": "The box", "Cover": True})
    assert "Tick at least one" in editor.press("Save").text
    editor.save({"Fox": True})
    [note] = record().notes
    assert [(each.kind, each.id) for each in note.targets] == [("card", pack().cards[-1].id)]
    assert [each.label for each in note.sources] == ["The box"]


def test_only_a_card_story_has_a_line_of_history(give_game, editor):
    game, pack, record = give_game({"Names of the cards": ANIMALS})
    editor.open(f"{game}/stories/_new").save({"Title": "Hens", "Text": "They lay.", "One line": "Hens lay."})
    editor.open(url := game.replace("games", "records")).save({"A question": "Which is yours?"})
    assert (pack().stories[0].fact, record().question) == ("Hens lay.", "Which is yours?")
    assert "One line of history" not in editor.open(f"{url}/stories/_new").text


def test_saving_a_starter_board_and_its_settings_changes_nothing(catalogue, editor):
    before = catalogue.get(Pack, "game-of-the-goose")
    for page in ("board", "settings"):
        editor.open(f"/games/game-of-the-goose/{page}").save()
    assert catalogue.get(Pack, "game-of-the-goose") == before


def test_each_page_of_a_pdf_is_a_scan_whose_original_can_be_downloaded(give_game, editor, stranger):
    content = paged("PDF")
    game, pack, _ = give_game({"Names of the cards": "Hen", "Add scans": {"birds.pdf": content}})
    assert [card.name for card in pack().cards] == ["Hen", "Birds 1", "Birds 2", "Birds 3"]
    assert editor.open(game).text.count("Reconstructed") == 1
    download = editor.follow("no. 3 Birds 2").follow("Download in full").response
    assert (download.content, download.headers["content-disposition"][:10]) == (content, "attachment")
    assert stranger.open(download.url).response.content != content
