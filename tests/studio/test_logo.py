from collection.model.exhibition import Exhibition
from tests.catalogue.workshop import SVG


def test_a_white_logo_is_warned_of(catalogue, editor):
    settings = f"/exhibitions/{catalogue.ids(Exhibition)[0]}/settings"
    assert "hardly see the logo" not in editor.open(settings).text
    editor.save({"Logo": {"logo.svg": SVG.replace("<rect", '<rect fill="white"').encode()}})
    assert "hardly see the logo" in editor.open(settings).text
