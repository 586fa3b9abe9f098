"""Kiosks update over HTTPS from a studio on PostgreSQL behind nginx: `tests.bench.fleet`, made small."""

from tests.bench import fleet
from tests.catalogue.workshop import FILES, write


def test_a_score_of_kiosks_take_an_update_while_a_curator_works(postgresql, tmp_path):
    with fleet.studio_behind_nginx(tmp_path, postgresql, write(tmp_path / "files", FILES)) as site:
        measures, notes = fleet.update(site, 20, seed=17, poll=0.5, idle_rounds=0)
    assert (measures.keys(), fleet.misses(measures)) == (fleet.LIMITS.keys(), {}), notes
