import re

import pytest

from collection.errors import CollectionError
from collection.games.families import pack_problems
from collection.games.playtest import playtest
from collection.model.exhibition import Exhibition
from collection.model.pack import Pack
from collection.publishing.publish import publish
from tests.catalogue.scans import paged
from tests.catalogue.workshop import revise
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
    assert pack().settings.deal == {2: 7, 3: 4, 4: 4, 5: 3}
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


def held(pack):
    return [(card.name, card.copies) for card in pack().cards]


def test_families_are_as_typed_whatever_was_scanned_first(give_game, editor):
    scans = {"mrs-chip.jpg": photograph(1), "mr-bun.jpg": photograph(2)}
    game, pack, _ = give_game({"Happy Families": True, "Add scans": scans})
    typed = "Buns: Mrs Bun, Mr Bun, Durham, Durham\nChips: Mr Chip, Mrs Chip, Miss Chip"
    editor.open(f"{game}/add").save({"Names of the cards": typed})
    assert ", ".join(card.name + "*" * bool(card.picture) for card in pack().cards) == (
        "Mrs Bun, Mr Bun*, Durham, Durham, Mr Chip, Mrs Chip*, Miss Chip"
    )
    assert (editor.text.count("A card is missing"), "missing from Chips" in editor.text) == (1, True)
    editor.open(f"{game}/add").save({"Names of the cards": "Chips: Miss Chip, Master Chip"})
    assert ("Already in the pack: “Miss Chip”" in editor.text, "is missing" in editor.text) == (True, False)


def test_scans_with_one_name_are_copies_however_they_came_by_it(catalogue, give_game, editor):
    names = ["Owl"] * 4 + ["Fox"] * 3
    scans = {f"Scan_{n}.jpg": photograph(n * 9) for n in range(7)}
    game, pack, record = give_game({"Add scans": scans})
    assert "differ only by a number" in editor.text
    editor.open(f"{game}/cards")
    for at, name in enumerate(names):
        editor.fill({"Name": name}, at)
    assert "look alike but would not match" in editor.save().text
    revise(catalogue, Exhibition, "starter", records=[record().id])
    with pytest.raises(CollectionError, match="look alike"):
        publish(catalogue, author="ada")
    assert "look alike" not in editor.press("Make them copies").text
    assert held(pack) == [("Owl", 4), ("Fox", 3)]

    editor.open(f"{game}/settings").press("Yes, remove the game")
    editor.open(game).fill({"Add scans": scans}).press("Upload")
    for at, name in enumerate(names):
        editor.fill({"Card’s name": name}, at)
    assert "Taken as copies: Owl" in editor.save().text
    assert held(pack) == [("Owl", 4), ("Fox", 3)]


def test_a_second_batch_with_the_same_file_names_replaces_nothing_unasked(give_game, editor):
    first, second, third = ({f"Scan_{n}.jpg": photograph(30 * at + n * 9) for n in (1, 2)} for at in range(3))
    game, pack, _ = give_game({"Add scans": first})
    before = pack().cards
    editor.open(f"{game}/add").fill({"Add scans": second}).press("Save")
    assert ("The game has a card of this name" in editor.text, pack().cards) == (True, before)
    editor.fill({"A different card": True}, 0).fill({"Replace its picture": True}, 1).save(
        {"Add scans": third}
    )
    assert [card.name for card in pack().cards][:2] == ["Scan 1", "Scan 2"]
    assert len({card.picture for card in pack().cards}) == len(pack().cards) == 5
    assert (pack().cards[0] == before[0], pack().cards[1].picture == before[1].picture) == (True, False)
    editor.open(f"{game}/add").save({"Add scans": {"scan 1.jpg": photograph(250)}, "Scans replace": True})
    assert (len(pack().cards), pack().cards[0].picture == before[0].picture) == (5, False)


def test_two_cards_never_share_a_stand_in(catalogue, give_game, editor):
    game, _, record = give_game({"Names of the cards": ANIMALS})
    editor.open(f"/records/{record().id}/notes/_new")
    editor.fill({"Title": "A hunt", "The note": "A hunt.", "Fox": True, "Dog": True, "Replace in play": True})
    assert "a stand-in of its own" in editor.fill({"Stand-in’s name": "Hen"}).press("Save").text
    editor.save({"Dog": False})
    assert "2 cards would be called “Hen”" in editor.open(game).text
    revise(catalogue, Exhibition, "starter", records=[record().id])
    with pytest.raises(CollectionError, match="would be called"):
        publish(catalogue, author="ada")


def test_words_that_an_edit_makes_untrue_are_pointed_out(editor):
    game = "/games/little-grey-rabbit"
    assert not re.search("Worth a look|still true", editor.open(game).text)
    editor.open(f"{game}/cards/milk-give").save({"Name": "Badger", "How many": "3"})
    editor.open(f"{game}/cards/milk-receive").save({"How many": "3"})
    assert (editor.text.count("moves 3, but its words say"), editor.text.count("not name “Badger”")) == (2, 2)
    words = {"The card’s words": "Rat gives 5 to Wise Owl.", "The meaning is the same": True}
    editor.open(f"{game}/cards/rat-eggs").save({"How many": "5", "Picture": {"a.jpg": photograph()}, **words})
    assert re.search("moves 5, but its .*Bangla.*Welsh words give another number", editor.text)
    assert "every picture is new" in editor.text
    assert "every picture is new" not in editor.press("It is still true").text


@pytest.mark.parametrize(("sets", "copies"), [(9, 4), (9, 3), (3, 4)])
def test_a_new_rummy_has_a_joker_box_and_a_deal_that_suits_it(give_game, editor, sets, copies):
    names = "".join(f"Card {letter}\n" * copies for letter in "ABCDEFGHI"[:sets])
    game, pack, _ = give_game({"Rummy": True, "Names of the cards": f"{names}Jester"})
    editor.open(f"{game}/cards").save({"Joker": True})
    assert ([each for _, each in held(pack)], pack().cards[-1].joker) == ([copies] * sets + [1], True)
    assert max(trial.drawn for trial in playtest(pack(), games=12).trials) < 0.2


def test_nothing_is_removed_from_a_stale_page_that_it_did_not_show(give_game, editor, publisher):
    game, pack, _ = give_game({"Names of the cards": "Hen\nCow"})
    editor.open(f"{game}/settings")
    publisher.open(f"{game}/add").save({"Names of the cards": "Pig"})
    assert "It was not removed" in editor.press("Yes, remove the game").text
    editor.follow("Hen")
    for card in ("Cow", "Pig"):
        publisher.open(game).follow(card).press("Yes, remove this card")
    assert "need at least one card" in editor.press("Yes, remove this card").text
    assert held(pack) == [("Hen", 4)]
