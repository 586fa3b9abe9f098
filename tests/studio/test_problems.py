"""A problem leads to the page and the field where it is mended."""

import pytest

from collection.model import walk
from collection.model.exhibition import Exhibition
from collection.model.kinds import about
from collection.model.pack import Pack
from collection.model.problems import Code
from collection.model.record import Record
from collection.opening import open_catalogue
from collection.publishing.contents import Contents
from collection.publishing.preview.drawing import Fault
from collection.publishing.publish import plan
from collection.studio.wording import remarks
from tests.catalogue.workshop import FILES, revise, write
from tests.studio.browsing import new_page, serious_faults, serving, sign_in
from tests.studio.curator import add_accounts

pytestmark = pytest.mark.slow("postgresql")

WRONG = Code("wrong", "is wrong")
BESIDES_TEXTS = {
    Exhibition: ["languages", "idle_seconds"],
    Record: ["number", "date.earliest"],
    Pack: ["cards", "settings.deal", "settings.smallest_set"],
}


@pytest.fixture
def toys(tmp_path):
    with open_catalogue(tmp_path / "data", starter=write(tmp_path / "files", FILES)) as catalogue:
        add_accounts(catalogue)
        yield catalogue


@pytest.mark.parametrize(
    ("kind", "id"), [(Exhibition, "starter"), (Record, "punch-and-judy"), (Pack, "punch-and-judy")]
)
def test_every_kind_of_field_has_a_link_that_leads_to_its_control(catalogue, editor, kind, id):
    document = catalogue.get(kind, id)
    paths = [*walk.texts(document), *walk.media(document), *BESIDES_TEXTS[kind]]
    one_of_each = {(*path.split(".")[::2], path.split(".")[-1]): path for path in paths}.values()
    problems = [*map(WRONG.at, one_of_each), WRONG.at(paths[0]).in_language("fr")]
    with catalogue.reading() as drafts:
        links = [remarks(drafts, about(document, [each]))[0].url for each in problems]
    pages = {page: editor.open(page).response.text for page in {link.partition("#")[0] for link in links}}
    for link in links:
        page, control = link.split("#")
        assert f' id="{control}"' in pages[page], link


def test_the_publish_page_leads_to_the_field_and_marks_it(toys, chromium):
    top = toys.get(Record, "top")
    revise(toys, Record, "top", maker="Jaques", images=[top.images[0].model_dump() | {"alt": ""}])
    revise(toys, Pack, "animals", settings={"family": "rummy", "deal": {2: 20}})
    with serving(toys) as (_, address):
        page = sign_in(new_page(chromium, address), "editor")
        for said, control in (
            ("too few cards for the deal", "settings.deal"),
            ("missing. Say what the picture shows", "images.front.alt"),
            ("Maker: no French translation", "maker.text"),
        ):
            page.goto("/publish")
            page.locator(".remarks p", has_text=said).get_by_role("link").click()
            field = page.locator(f'[id="{control}"]')
            marked = field.locator(
                "xpath=ancestor-or-self::*[self::section or contains(@class, 'field ')][1]"
            )
            assert marked.evaluate("each => getComputedStyle(each).boxShadow") != "none"
        assert (field.evaluate("each => each == document.activeElement"), serious_faults(page)) == (True, [])


def test_a_curators_words_are_never_taken_for_ours(toys):
    title = 'stale {s} "top": no fr translation, in en at 1x1'
    revise(toys, Record, "hoop", title=title)
    revise(toys, Record, "top", related=[{"id": "r", "record": "hoop"}])
    with toys.reading() as drafts:
        [remark] = remarks(drafts, plan(toys).warnings)
    assert f"no exhibition shows “{title}”, so" in remark.text
    assert remark.url == "/records/top/related#related.r.record"


@pytest.mark.parametrize(
    ("text", "language", "url"),
    [
        ("It spins.", "en", "/records/top/description#description.what.text"),
        ("Elle tourne.", "fr", "/records/top/translations/fr#description/what/text.text"),
        ("Hen", "en", "/games/top/cards/hen#name"),
        ("Toys", "en", "/exhibitions/toys/settings#title"),
        ("Museum number \u2068B.1-1990\u2069", "fr", "/records/top#number"),
        ("Asia · about 1930", "en", "/records/top#date.text"),
        ("Play", "en", "/records/top/preview"),
    ],
)
def test_cut_off_text_leads_to_the_field_that_holds_it(toys, text, language, url):
    fault = Fault(record="top", where="top-object", kind="cut-off", message="It is cut off", text=text)
    with toys.reading() as drafts:
        [remark] = remarks(drafts, [fault.problem(Contents(drafts), language, "1920x1080")])
    assert remark.url == url


@pytest.mark.slow
def test_the_preview_of_a_game_in_no_exhibition_leads_to_its_field(catalogue, editor):
    revise(
        catalogue, Pack, "lone", settings={"family": "rummy", "deal": {}}, cards=[{"id": "a", "name": "A"}]
    )
    revise(catalogue, Record, "lone", title="Lone", pack="lone")
    editor.open("/records/lone/preview").press("Show the screens").wait()
    assert 'href="/games/lone/settings#settings.deal"' in editor.response.text
