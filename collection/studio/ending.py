"""The warning of what ends within a month, for the pages that a curator starts from."""

from collection.catalogue.drafts import Drafts
from collection.dates import days
from collection.publishing.last_days import LastDays
from collection.studio.wording import Remark, remarks

_NAMED = 5


def ending_soon(drafts: Drafts) -> list[Remark]:
    found = LastDays(drafts, days.today()).ending()
    told = remarks(drafts, found[:_NAMED])
    if more := len(found[_NAMED:]):
        told.append(Remark(f"And {more:,} more.", "/publish#ending", link="See them"))
    return told
