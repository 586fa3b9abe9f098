import pytest

from collection.releases import signatures
from collection.updates.trust import Trust


def test_a_signature_holds_for_one_key_one_purpose_and_one_content(tmp_path):
    key, other = (signatures.studio_key(tmp_path / each) for each in ("studio", "other"))
    signature = signatures.sign(tmp_path / "studio", "release", b"words")
    assert signatures.verifies(key, "release", b"words", signature)
    for wrong in [
        (other, "release", b"words", signature),
        (key, "withdrawals", b"words", signature),
        (key, "release", b"Words", signature),
        (key, "release", b"words", signature[:-2]),
        ("", "release", b"words", "not hexadecimal"),
    ]:
        assert not signatures.verifies(*wrong)


def test_only_its_owner_can_read_the_key_and_a_kiosk_does_not_trust_its_own(tmp_path):
    assert signatures.studio_key(tmp_path) == signatures.studio_key(tmp_path)
    file = tmp_path / signatures.PRIVATE_KEY
    assert (file.stat().st_mode & 0o777, file.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    assert Trust(tmp_path).key == ""


def test_a_damaged_key_is_never_replaced_unasked(tmp_path):
    signatures.keep_key(tmp_path, signatures.new_key()[:40])
    with pytest.raises(signatures.LostKey, match="is damaged"):
        signatures.studio_key(tmp_path)
