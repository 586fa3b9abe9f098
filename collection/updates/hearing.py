"""Hear what a source has withdrawn. Only the studio whose key the kiosk trusts is believed."""

from pathlib import Path

from collection.errors import CollectionError
from collection.releases import layout, signatures, withdrawn
from collection.releases.withdrawn import OFFERED, PURPOSE, Offer, Withdrawn
from collection.updates import offer, sources
from collection.updates.sources import Absent, Source
from collection.updates.trust import Trust

MAX_BYTES = 5_000_000  # some 30,000 withdrawals


def hear_withdrawals(source: Source, data: Path, key: str = "") -> bool:
    """Whether any was new. It takes one small request, and never waits for a release that is on its way.

    `key` is the one in the settings, if there is one.
    """
    name, key = sources.name_of(source), Trust(data, key).key
    try:
        with sources.opened(source) as read:
            offered = Offer.model_validate_json(offer.whole(read(OFFERED), OFFERED, MAX_BYTES, name))
        heard = Withdrawn.model_validate_json(offered.listed)
    except Absent:  # nothing has been withdrawn there
        return False
    except ValueError as error:
        raise _refused(name, "it is damaged, or not signed") from error
    if offered.key != key:  # fetching its release says what to do about the key
        return False
    is_known = set(heard.ids) <= set(withdrawn.known(layout.releases_folder(data)).ids)
    if not (is_known or signatures.verifies(key, PURPOSE, offered.listed.encode(), offered.signature)):
        raise _refused(name, "it has been altered since it was signed")
    return withdrawn.remember(data, () if is_known else heard.withdrawals)


def _refused(source: str, reason: str) -> CollectionError:
    return CollectionError(f"The list of withdrawals at {source} was refused: {reason}. Copy it again.")
