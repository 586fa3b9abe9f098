import pytest

from collection.model.language import fallbacks


@pytest.mark.parametrize(
    "chain",
    [
        "fr_CA fr",
        "zh_CN zh",
        "zh_Hans zh",
        "zh_Hant",
        "zh_TW zh_Hant",
        "zh_Hant_HK zh_Hant",
        "sr_Latn",
        "sr_RS sr",
    ],
)
def test_a_language_falls_back_on_a_wider_one_in_the_same_script(chain):
    assert fallbacks(chain.split()[0], "en") == chain.split()
