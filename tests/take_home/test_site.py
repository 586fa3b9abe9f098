"""The web site, as its files and as a phone shows it."""

import re
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import combinations
from threading import Thread
from urllib.parse import urldefrag

import pytest
from lxml import html

from collection.model.blocks import BLOCKS
from collection.model.exhibition import Exhibition
from collection.model.record import Record
from collection.publishing.publish import publish
from collection.publishing.site import pages, reading
from collection.publishing.site.writing import LIST, write_folder
from collection.releases import rights
from collection.releases.addresses import lasting_name, take_home_link
from collection.releases.reader import current_release
from collection.releases.view import ExhibitionView
from tests.catalogue.workshop import revise, snapshot
from tests.commands import run_here
from tests.releases.random_exhibitions import publish_cases
from tests.studio.browsing import AXE, new_page
from tests.take_home import museum as made
from tests.take_home.museum import ADDRESS, AWKWARD, COVERED

PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def written(museum, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server") / "visit" / "toys"
    return folder, run_here(museum, "site", folder)


@pytest.fixture
def site(written):
    return written[0]


def parsed(file):
    return html.fromstring(file.read_text("utf-8"))


def layers(element, depth=0):
    """The markup that shows with nothing open, then that inside each cover, with how many are round it."""
    for cover in element.xpath(
        ".//details[@class='cover'][count(ancestor::details[@class='cover'])=$n]", n=depth
    ):
        assert cover.get("open") is None
        yield from layers(cover, depth + 1)
        del cover[1:]
    yield depth, html.tostring(element, encoding="unicode", with_tail=False)


def broken_links(site):
    pages = {file: parsed(file) for file in site.rglob("*.html")}
    for file, page in pages.items():
        for address in page.xpath("//@href | //@src | //@poster"):
            path, fragment = urldefrag(address)
            if not re.match(r"https?://|data:,$", path):
                target = (file.parent / path).resolve() if path else file
                is_there = target.is_file() and target.is_relative_to(site)
                if not is_there or (
                    fragment and target in pages and not pages[target].xpath(f"//*[@id='{fragment}']")
                ):
                    yield f"{file.name}: {address}"


def test_it_says_what_was_left_out_and_when_a_licence_ends(written):
    site, run = written
    assert run.returncode == 0, run.stderr
    assert "2 files were left out" in run.stdout
    assert "31 March 2999" in run.stdout
    assert "A lent letter" not in (site / "en/top.html").read_text()
    assert len({file.name[:20] for file in site.glob("files/*.webp")}) == 4  # open, logo, scan and grim


def test_every_link_leads_somewhere_and_so_does_every_code(site, museum):
    assert list(broken_links(site)) == []
    view = ExhibitionView(current_release(museum))
    links = {take_home_link(view, id, "bn") for id in view.exhibition("en").records}
    assert len(links - {f"{ADDRESS}/bn/index.html"}) == 5
    assert all((site / link.removeprefix(f"{ADDRESS}/")).is_file() for link in links)


def test_a_printed_code_outlasts_a_new_title_and_any_note(catalogue, tmp_path):
    revise(catalogue, Exhibition, "toys", site_address=ADDRESS, languages=["en"])
    note, links = {"id": "n", "title": "Sensitive", "text": "Why."}, set()
    for behaviour, heading in (("advise", "advise top"), ("cover", "Sensitive"), ("withhold", "Sensitive")):
        revise(catalogue, Record, "top", title=f"{behaviour} top", notes=[note | {"behaviour": behaviour}])
        publish(catalogue)
        write_folder(catalogue.folder, tmp_path / "www")
        view = ExhibitionView(current_release(catalogue.folder))
        links.add(link := take_home_link(view, view.exhibition("en").records[0], "en"))
        page = parsed(tmp_path / "www" / link.removeprefix(f"{ADDRESS}/"))
        for onward in page.xpath("//meta[@http-equiv='refresh']/@content"):
            page = parsed(tmp_path / "www/en" / onward.removeprefix("0; url="))
        assert heading in page.find(".//main").text_content()
    assert len(links) == 1
    assert "top" not in link.removeprefix(ADDRESS)


def test_every_kind_of_block_is_there_and_words_stay_words(site):
    assert {each.get("kind", "passage") for each in made.BLOCKS} == set(BLOCKS)
    page = parsed(site / "en/top.html")
    told = page.text_content()
    for words in (
        "We played every Sunday.",
        "Mrs Adler",
        "It is iron.",
        "Dear Sir",
        "50\u2069 BC",
        "A diary",
    ):
        assert words in told
    assert all(each in told for each in ("© Ada Lovell", "Tom & <co> won."))
    assert (told.count(AWKWARD), page.xpath("//img/@alt")[1]) == (3, AWKWARD)
    assert not page.xpath("//b[.='A'] | //script | //head//b")
    arabic = parsed(site / "ar/top.html")
    assert (arabic.get("dir"), arabic.findtext(".//h1")) == ("rtl", "بلبل")
    assert arabic.xpath("//track[@default]/@srclang") == ["ar"]
    assert arabic.xpath("//blockquote/@*") == ["en", "ltr"]  # it has no translation
    assert "نموذج" in arabic.find(".//footer").text_content()  # a model translated it


def test_what_is_covered_is_only_inside_its_own_closed_cover(site):
    secrets = re.compile("grim|rascal|second secret|hidden doll|made of rags", re.IGNORECASE)
    covered = set()
    for file in site.rglob("*.*"):
        assert not secrets.search(str(file.relative_to(site)))
        if file.suffix == ".vtt" or file.name == LIST:
            assert not secrets.search(file.read_text())
        for depth, markup in layers(parsed(file)) if file.suffix == ".html" else ():
            found = frozenset(map(str.lower, secrets.findall(markup)))
            assert depth or not found, file
            covered.add(found)
    assert covered - {frozenset()} == {
        frozenset(each) for each in ({"grim", "rascal"}, {"second secret"}, {"hidden doll", "made of rags"})
    }
    assert f"Mask of {COVERED}" in "".join(each.read_text() for each in site.glob("en/object_*.html"))


@pytest.mark.slow
def test_in_any_exhibition_one_details_element_lifts_one_cover(tmp_path, monkeypatch):
    monkeypatch.setattr(rights.Permissions, "allow", lambda *_: True)
    data, cases = publish_cases(tmp_path, range(16))
    inside = 0
    for case in cases:
        write_folder(data, site := tmp_path / case.id, case.id)
        assert list(broken_links(site)) == []
        for file in site.rglob("*.html"):
            for depth, markup in layers(parsed(file)):
                seen = {tag for tag in case.hidden([]) if tag[:20] in markup.lower()}
                assert any(not seen & case.hidden(lifted) for lifted in combinations(case.secrets, depth)), (
                    file
                )
                inside += len(seen)
    assert inside > len(cases)


def test_writing_again_removes_what_has_gone_and_nothing_else(catalogue, tmp_path):
    site = tmp_path / "www"
    revise(catalogue, Record, "hoop", title="Hoop")
    revise(catalogue, Exhibition, "toys", records=["top", "hoop"])
    publish(catalogue)
    write_folder(catalogue.folder, site)
    theirs = [site / "CNAME", site / "en/theirs.html", tmp_path / "outside.html"]
    for file in theirs:
        file.write_text("Ours")
    (site / LIST).write_text(f"{(site / LIST).read_text()}../outside.html\n{theirs[2]}\n")
    revise(catalogue, Exhibition, "toys", records=["top"], languages=["en"])
    publish(catalogue)
    write_folder(catalogue.folder, site)
    assert sorted(each.name for each in site.glob("*/*.html")) == [
        "index.html",
        f"{lasting_name('top')}.html",
        "theirs.html",
        "top.html",
        "top_cards.html",
    ]
    assert not (site / "fr").exists()
    assert [file.read_text() for file in theirs] == ["Ours"] * 3


def test_it_never_writes_over_someone_elses_file(catalogue, tmp_path):
    (site := tmp_path / "www").mkdir()
    (site / "index.html").write_text("The museum's home page")
    before, run = snapshot(site), run_here(catalogue.folder, "site", site)
    assert (run.returncode, snapshot(site)) == (1, before)
    assert "index.html is not from an earlier site" in run.stderr
    assert "Choose from toys" in run_here(catalogue.folder, "site", site, "--exhibition", "none").stderr


def test_long_lists_are_paged_and_every_object_can_be_reached(catalogue, tmp_path, monkeypatch):
    for module, name in ((pages, "OBJECTS_A_PAGE"), (pages, "MOST_MOMENTS"), (reading, "MOST_MOMENTS")):
        monkeypatch.setattr(module, name, 3)
    ids = [f"toy-{n}" for n in range(10)]
    for n, id in enumerate(ids):
        revise(catalogue, Record, id, title=id, date={"earliest": 1900 - n})
    story = {"id": "when", "title": "When", "passages": [{"id": "years", "kind": "timeline"}]}
    revise(catalogue, Record, "top", stories=[story])
    revise(catalogue, Exhibition, "toys", records=[*ids, "top"], languages=["en"])
    publish(catalogue)
    write_folder(catalogue.folder, site := tmp_path / "www")
    assert list(broken_links(site)) == []
    for stem, order in (("index", ids), ("by_date", ids[::-1])):
        lists = [
            parsed(file).xpath("//main//li/a[not(ancestor::nav)]/@href")
            for file in sorted(site.glob(f"en/{stem}*"))
        ]
        assert list(map(len, lists)) == [3, 3, 3, 2]
        assert [each for page in lists for each in page] == [f"{id}.html" for id in (*order, "top")]
    assert len(parsed(site / "en/top.html").xpath("//ol/li")) == 4


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def serving(root):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=root)) as server:
        Thread(target=server.serve_forever, args=(0.05,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def faults(page):
    """Of any rule and any weight, with everything closed and then open."""
    page.evaluate(AXE.read_text())
    options = {"resultTypes": ["violations"], "preload": False, "rules": {"target-size": {"enabled": True}}}
    for _ in range(1 + bool(page.locator("details").count())):
        for fault in page.evaluate("options => axe.run(options).then(found => found.violations)", options):
            yield f"{page.url}: {fault['id']}: {fault['nodes'][0]['html'][:200]}"
        if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
            yield f"{page.url} scrolls sideways"
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")


def test_a_phone_with_no_scripts_reads_it_from_a_sub_folder(chromium, site):
    with serving(site.parent.parent) as address:
        page, answers = new_page(chromium, address, viewport=PHONE, java_script_enabled=False), {}
        page.on("request", lambda request: answers.setdefault(request.url, 200))
        page.on("response", lambda response: answers.update({response.url: response.status}))
        page.goto("/visit/toys/")
        page.get_by_role("link", name="Spinning top").click()
        page.get_by_role("link", name="2. The rim").click()
        assert "The rim" in page.locator(":target").inner_text()
        for each in (page.locator(":target"), page.locator(".pinned")):
            box = each.bounding_box()
            assert -1 <= box["y"] <= PHONE["height"] - box["height"]
        secrets = [page.get_by_text(each) for each in (f"{COVERED} beats all.", "A second secret.")]
        assert [each.is_visible() for each in secrets] == [False, False]
        page.locator("#rules summary").first.click()
        assert [each.is_visible() for each in secrets] == [True, False]
        page.get_by_role("link", name="العربية").click()
        assert page.url == f"{address}/visit/toys/ar/top.html"
        assert all(
            url.startswith(f"{address}/visit/toys/") and status < 400 for url, status in answers.items()
        )
        assert page.context.cookies() == []

        page = new_page(chromium, address, viewport=PHONE)
        page.goto(f"/visit/toys/ar/{lasting_name('top')}.html")
        page.wait_for_url("**/ar/top.html")
        page.wait_for_function("document.querySelector('video').textTracks[0].cues?.length == 2")
        assert list(faults(page)) == []


@pytest.mark.slow
def test_axe_finds_nothing_on_any_kind_of_page_or_in_the_starter(chromium, site, copy_starter, tmp_path):
    write_folder(copy_starter(tmp_path / "data"), starter := site.with_name("starter"))
    files = [
        site / "index.html",
        *(each for each in site.glob("en/*.html") if "http-equiv" not in each.read_text()),
        starter / "bn/index.html",
        starter / "bn/old-maid.html",
    ]
    files += [*starter.glob("ar/punch*"), *starter.glob("en/game-of*"), *starter.glob("cy/little*")]
    with serving(site.parent) as address:
        page, found = new_page(chromium, address, viewport={"width": 320, "height": 640}), []
        for file in files:
            page.goto(f"/{file.relative_to(site.parent)}")
            found += faults(page)
    assert found == []
    assert list(broken_links(starter)) == []
