import re
from pathlib import Path

from collection import studio
from collection.model.pack import FAMILIES


def test_no_file_of_the_studio_names_a_family_of_rules():
    names = "|".join("(?<![a-z])" + name.replace("-", ".?") for name in FAMILIES)  # "graceful" names none
    # Visitors are asked questions too, so that family is known by its value, its modules and its classes.
    names = names.replace(
        "(?<![a-z])questions", r"""["']questions["']|(families|games)\.questions|questions[a-z]"""
    )
    files = [
        each for each in Path(studio.__file__).parent.rglob("*") if each.suffix in (".py", ".html", ".js")
    ]
    assert len(files) > 50
    assert [each.name for each in files if re.search(names, each.read_text(), re.IGNORECASE)] == []
