"""A browser with no JavaScript, which finds boxes by their labels and buttons by their words."""

import secrets

import pyvips
from lxml import html
from starlette.testclient import TestClient

from collection.model.pack import Pack
from collection.model.record import Record
from collection.studio.accounts import Register

PASSWORD = "green baize table"
AWKWARD = "<b>A</b> [b]&amp; & {name}"


def add_accounts(catalogue):
    for role in ("publisher", "editor"):
        Register(catalogue).add(role, f"The {role}", role, PASSWORD)


def new_record(catalogue, **fields):
    """Its address in the studio, and a function that gives its latest draft."""
    id = f"test-{secrets.token_hex(4)}"
    with catalogue.changing("A test") as change:
        change.save(Record.model_validate({"id": id, "title": "Spinning top", **fields}), base=0)
    return f"/records/{id}", lambda: catalogue.get(Record, id)


def pack_of(catalogue, record):
    return catalogue.get(Pack, record.pack)


def photograph(shade=90, suffix=".jpg"):
    return (pyvips.Image.black(120, 90, bands=3) + shade).cast("uchar").write_to_buffer(suffix)


def words(element):
    return " ".join(element.text_content().split())


class Curator:
    def __init__(self, app, address="192.0.2.1", scheme="http"):
        self.client = TestClient(app, base_url=f"{scheme}://testserver", client=(address, 1))

    def sign_in(self, username, password=PASSWORD):
        return self.open("/sign-in").fill({"Username": username, "Password": password}).press("Sign in")

    def open(self, url):
        return self._arrive(self.client.get(url))

    def follow(self, link):
        return self.open(next(a for a in self.page.xpath("//main//a") if link in words(a)).get("href"))

    def wait(self):
        """Reload until the work that the page waits for is done. The studio paces the asking."""
        while self.page.xpath("//*[@data-progress]"):
            self.open(self.response.url)
        return self

    @property
    def status(self):
        return self.response.status_code

    @property
    def text(self):
        return words(self.page.find(".//main"))

    @property
    def token(self):
        return self.page.xpath("//input[@name='csrf']/@value")[0]

    def boxes(self, label):
        """Those with this label or, failing that, whose label starts so."""
        labels = list(self.page.iter("label"))
        found = [each for each in labels if words(each) == label]
        found = found or [each for each in labels if words(each).startswith(label)]
        assert found, f"Nothing is labelled {label!r} in: {self.text}"
        return [each.for_element if each.get("for") else each.find("input") for each in found]

    def value(self, label, position=-1):
        box = self.boxes(label)[position]
        return box.value.removeprefix("\n") if box.tag == "textarea" else box.value

    def fill(self, values, position=-1):
        """Text, True or False for a tick, or files by name. The last box of each label, by default."""
        for label, value in values.items():
            box = self.boxes(label)[position]
            if isinstance(value, dict):
                self._files += [(box.name, file) for file in value.items()]
            elif isinstance(value, bool):
                for other in box.getroottree().xpath("//input[@type='radio'][@name=$name]", name=box.name):
                    other.checked = False if box.get("type") == "radio" else other.checked
                box.checked = value
            elif box.tag == "select":
                box.value = next(each.get("value") for each in box if words(each).startswith(value))
            else:
                box.value = f"\n{value}" if box.tag == "textarea" else value
        return self

    def press(self, name):
        buttons = [each for each in self.page.iter("button") if name in (words(each), each.get("aria-label"))]
        assert buttons, f"There is no button {name!r} in: {self.text}"
        form = next(buttons[0].iterancestors("form"))
        pairs = [(key, text.removeprefix("\n").replace("\n", "\r\n")) for key, text in form.form_values()]
        pairs += [(buttons[0].get("name"), buttons[0].get("value"))] if buttons[0].get("name") else []
        url = self.response.url.join(buttons[0].get("formaction") or form.get("action", ""))
        if form.method == "GET":
            return self._arrive(self.client.get(url, params=pairs))
        if form.get("enctype"):
            parts = [(key, (None, text)) for key, text in pairs]
            return self._arrive(self.client.post(url, files=parts + self._files))
        return self._arrive(self.client.post(url, data=dict(pairs)))

    def save(self, values=(), button="Save"):
        self.fill(dict(values)).press(button)
        assert self.status == 200, self.text
        assert "Not saved yet Everything" not in self.text
        return self

    def _arrive(self, response):
        self.response, self._files = response, []
        is_page = response.headers["content-type"].startswith("text/html")
        self.page = html.fromstring(response.text) if is_page else None
        for unseen in self.page.xpath("//template") if is_page else ():
            unseen.drop_tree()
        return self
