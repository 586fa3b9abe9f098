"""A stick from a studio that the kiosk does not know, in a real window."""

import shutil

from collection.releases import signatures
from collection.releases.signatures import fingerprint, studio_key
from collection.updates.trust import Trust
from tests.kiosk.stations import eventually, insert_stick, open_gallery, publish_titles


def test_staff_accept_a_studio_s_key_behind_their_pin(window, data, textures):
    studio = shutil.copytree(data, data.with_name("studio"))
    signatures.keep_key(studio, signatures.new_key())
    publish_titles(studio, "Pottery")
    shown = fingerprint(key := studio_key(studio))
    with open_gallery(window, data, textures, staff={"pin": "2468", "teacher_pin": "1357"}) as gallery:
        insert_stick(data, studio)
        gallery.do_tasks()
        news = gallery.services.reporter.news()
        assert (news.release, "no studio's key yet" in news.error, shown in news.error) == (1, True, False)

        gallery.make_the_gesture()
        gallery.type_pin("1357")
        assert "Accept a key" not in gallery.reads()
        gallery.host.home()
        gallery.wait(1)
        gallery.make_the_gesture()
        gallery.type_pin("2468")
        assert "no studio's key yet" in gallery.reads()
        gallery.guest.tap("key", "back", "key")
        assert (shown in gallery.reads(), Trust(data).key) == (True, "")
        gallery.guest.tap("accept")
        eventually(lambda: Trust(data).key == key and not gallery.services._keys()[1])
        gallery.do_tasks()
        assert (f"Fingerprint {shown}" in gallery.reads(), "Accept a key" in gallery.reads()) == (True, False)
        gallery.guest.tap("leave")
        gallery.wait(200)
        assert (gallery.station.release.number, gallery.faults()) == (2, "")
