"""Follow every link from the first page, and examine one page of each kind, wide and narrow."""

from urllib.parse import urlsplit

import pytest
from fastapi.routing import iter_route_contexts

from collection.fleet.enrolment import Fleet
from collection.fleet.receiving import receive
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.opening import open_catalogue
from tests.catalogue.workshop import EXHIBITION, FILES, RECORD, write
from tests.fleet.gallery import a_visit, report
from tests.studio.browsing import new_page, press, serious_faults, serving, sign_in
from tests.studio.curator import add_accounts, photograph

WIDE, NARROW = {"width": 1280, "height": 800}, {"width": 320, "height": 640}
NOT_PAGES = {"/pictures/{name}", "/proofs/{name}", "/progress/{job}", "/exhibitions/{id}/for-translator"}
NOT_PAGES |= {"/exports/{export}/file", "/fleet/{kiosk}/screen.jpg", "/fleet/_stick/release.zip"}
NOT_PAGES |= {"/visits/counts.csv", "/visits/report.pdf", "/visits/report.xlsx"}
NOT_PAGES |= {"/metrics", "/releases/current.json", "/releases/{number}/{path:path}"}
NOT_PAGES |= {"/take-home/{making}/file", "/games/{id}/photograph/picture"}
NOT_PAGES |= {"/pictures/{name}/original", "/releases/withdrawn.json", "/played/{name}", "/conversions"}
SEEN_ELSEWHERE = {"/sign-in", "/set-up", "/selection/{token}"}
SEEN_ELSEWHERE |= {"/games/{id}/board", "/records/{id}/erase", "/withdrawals/{entry}"}


# Small, because axe's time grows with the page, but with something of everything.
STARTER = FILES | {
    "records/top.toml": RECORD
    + """
[[stories]]
id = "turner"
title = "Who made it?"
passages = [{ id = "lathe", text = "A turner made it on a lathe." }]
sources = [{ label = "The donor's letter" }]

[[rules]]
id = "aim"
text = "Keep it spinning."

[[related]]
id = "hoop"
title = "A hoop"

[[notes]]
id = "hunting"
title = "A hunt"
text = "One card shows a hunt."
targets = [{ kind = "card", id = "fox" }]

[[wordings]]
audience = "children"
of = "rules.aim.text"
text = "Spin it."
""",
    "exhibitions/toys.toml": f'{EXHIBITION}sensitive_terms = ["lathe"]',
}


@pytest.fixture
def catalogue(tmp_path):
    """With an out-of-date translation, a second version, a reason not to publish, and a kiosk."""
    with open_catalogue(tmp_path / "data", starter=write(tmp_path / "files", STARTER)) as opened:
        add_accounts(opened)
        with opened.changing("A test") as change:
            change.save(change.draft(Record, "top").document.model_copy(update={"title": "Top"}), base=1)
            change.save(Exhibition(id="empty", title="Not yet filled", priority=-1), base=0)
        kiosk, _ = Fleet(opened).enrol("By the door")
        receive(opened, kiosk, report(error="No sound", screenshot=photograph(), batches=[a_visit()]))
        yield opened


def import_and_export(page, examine, claim):
    """These pages are reached by forms, not links."""

    def arrive(name, role="button"):
        press(page, name, role)
        page.locator("[data-progress]").wait_for(state="detached")
        claim(page.url)
        examine()

    page.goto("/imports")
    sheet = b"Object number,Title,Image\nB.7,Hoop,hoop.jpg\nB.7,Kite,\n"
    page.get_by_label("Catalogue files").set_input_files({"name": "a.csv", "mimeType": "", "buffer": sheet})
    arrive("Check the files")
    arrive("Import 1 record")
    arrive("undo this import", "link")
    sent = page.request.get("/exhibitions/toys/for-translator?language=fr&format=po").body()
    back = sent.replace(b"#, fuzzy\n", b"").replace(b"Poule", b"Poulette")
    page.goto("/imports")
    page.get_by_label("Catalogue files").set_input_files({"name": "fr.po", "mimeType": "", "buffer": back})
    arrive("Check the files")
    page.goto("/exports")
    arrive("Make the file")
    page.goto("/take-home")
    arrive("Make the web site")


@pytest.mark.slow
def test_every_page_is_accessible_and_fits_a_narrow_screen(chromium, catalogue):
    with serving(catalogue) as (app, address):
        routes = [each for each in iter_route_contexts(app.routes) if "GET" in (each.methods or ())]
        unseen = {each.endpoint: each.path for each in routes if each.path not in NOT_PAGES | SEEN_ELSEWHERE}
        page, faults = new_page(chromium, address, viewport=WIDE), []

        def examine():
            faults.extend(serious_faults(page))
            page.set_viewport_size(NARROW)
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                faults.append(f"{page.url} scrolls sideways")
            page.set_viewport_size(WIDE)

        def claim(url):
            """Whether this is the first of its kind. A page that several places share counts once."""
            route = next(each for each in routes if each.path_regex.match(urlsplit(url).path))
            return unseen.pop(route.endpoint, None) is not None

        for url in ("/sign-in", "/nowhere"):
            page.goto(url)
            examine()
        sign_in(page, "publisher")
        waiting, examined = ["/records/top", "/"], set()  # first the record that has everything
        while waiting:
            if claim(url := waiting.pop(0)):
                assert page.goto(url).status == 200, url
                page.locator("[data-progress]").wait_for(state="detached")
                if page.url not in examined:
                    examined.add(page.url)
                    examine()
                waiting += page.locator("a[href^='/']").evaluate_all("links => links.map(a => a.href)")

        import_and_export(page, examine, claim)
        page.goto("/fleet/_new")
        page.get_by_label("Name").fill("By the window")
        press(page, "Make its token")
        examine()
        page.goto("/records/_new")
        press(page, "Create")
        assert page.evaluate("document.activeElement.role") == "alert"
        examine()
        page.context.clear_cookies(name="studio-login")
        press(page, "Create")
        examine()
        assert (faults, page.complaints, list(unseen.values())) == ([], [], [])
