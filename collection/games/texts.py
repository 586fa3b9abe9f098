"""From a pack to its family's text. It is apart from `families`, which must not wait for Babel."""

from typing import Any, assert_never

from collection.games.text import Text
from collection.model.pack import Pack


def text_of(pack: Pack) -> type[Text[Any]]:
    """Imported when it is first needed, as its rules are."""
    match family := pack.settings.family:
        case "rummy":
            from collection.games.rummy.text import RummyText

            return RummyText
        case "counters":
            from collection.games.counters.text import CountersText

            return CountersText
        case "happy-families":
            from collection.games.happy_families.text import HappyFamiliesText

            return HappyFamiliesText
        case "snap":
            from collection.games.snap.text import SnapText

            return SnapText
        case "old-maid":
            from collection.games.old_maid.text import OldMaidText

            return OldMaidText
        case "race":
            from collection.games.race.text import RaceText

            return RaceText
        case "lotto":
            from collection.games.lotto.text import LottoText

            return LottoText
        case "questions":
            from collection.games.questions.text import QuestionsText

            return QuestionsText
        case _:
            assert_never(family)
