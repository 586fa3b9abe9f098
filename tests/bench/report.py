"""The funder's report on a year of a hundred kiosks, against one SQL sum over their hourly counts.

    .venv/bin/python -m tests.bench.report [KIOSKS [EXHIBITIONS]]

Times are processor time, the least of three, for the studio's whole answer, with the PDF's typesetter. It
fails if any takes over five times the sum.
"""

import random
import resource
import sys
import tempfile
import time
from collections import Counter
from datetime import date
from pathlib import Path

from collection.fleet.enrolment import Fleet
from collection.opening import open_catalogue
from collection.studio.app import create_app
from collection.updates.protocol import HOURLY
from tests.fleet.counting import a_day, days_up_to, what_is_on_show
from tests.studio.curator import Curator, add_accounts

LIMIT = 5
DAYS = days_up_to(date(2026, 12, 31), 365)


def fill(catalogue, kiosks, exhibitions):
    """As receiving would have left the tables. Gives the number of visits."""
    rng, on_show, visits = random.Random(1), what_is_on_show(catalogue), 0
    samples = [a_day(rng, *on_show) for _ in range(40)]
    hourly = [[(m, h, s, n) for (h, m, s), n in each.items() if m in HOURLY] for each in samples]
    daily = [Counter() for _ in samples]
    for sample, totals in zip(samples, daily, strict=True):
        for (_, measure, subject), amount in sample.items():
            totals[measure, subject] += amount
    ids = [Fleet(catalogue).enrol(f"Kiosk {n}")[0] for n in range(kiosks)]
    with catalogue.connection(write=True) as connection:
        sql = connection.exec_driver_sql
        for day in map(str, DAYS):
            rows, totals = [], [Counter() for _ in range(exhibitions)]
            for n, id in enumerate(ids):
                sample = rng.randrange(len(samples))
                rows += [(m, day, id, h, s, amount) for m, h, s, amount in hourly[sample]]
                totals[n % exhibitions].update(daily[sample])
                visits += daily[sample]["visits", ""]
            sql("INSERT INTO usage VALUES (?, ?, ?, ?, ?, ?)", sorted(rows))
            rows = [
                (m, day, f"shown-{n}" if n else "starter", s, amount)
                for n, each in enumerate(totals)
                for (m, s), amount in each.items()
            ]
            sql("INSERT INTO usage_day VALUES (?, ?, ?, false, ?, ?)", rows)
    return visits


def seconds(work, times=3):
    def used():
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    taken = []
    for _ in range(times):
        began = used()
        work()
        taken.append(used() - began)
    return min(taken)


def main(kiosks=100, exhibitions=10):
    with tempfile.TemporaryDirectory() as folder, open_catalogue(Path(folder)) as catalogue:
        visits = fill(catalogue, kiosks, exhibitions)
        add_accounts(catalogue)
        curator = Curator(create_app(catalogue)).sign_in("publisher")
        with catalogue.connection(write=False) as connection:
            sql = connection.exec_driver_sql
            rows = sql("SELECT count(*) FROM usage").scalar()
            total = "SELECT sum(amount) FROM usage WHERE day BETWEEN ? AND ?"
            baseline = seconds(lambda: sql(total, (str(DAYS[0]), str(DAYS[-1]))).scalar())
        print(
            f"{kiosks} kiosks, {exhibitions} exhibitions, {visits:,} visits, {rows:,} rows: {baseline:.2f} s"
        )
        period, ratios = f"first={DAYS[0]}&last={DAYS[-1]}", []
        assert f"{visits:,}" in curator.open(f"/visits/report?{period}").text
        for name, url in {
            "The page, all exhibitions": f"/visits/report?{period}",
            "The page, one exhibition": f"/visits/report?{period}&exhibition=starter",
            "The sheet, all exhibitions": f"/visits/report.xlsx?{period}",
            "The PDF, all exhibitions": f"/visits/report.pdf?{period}",
        }.items():
            taken = seconds(lambda url=url: curator.client.get(url).raise_for_status())
            ratios += [taken / baseline]
            print(f"{name}: {taken:.2f} s, {taken / baseline:.1f} times the sum")
    return max(ratios) > LIMIT


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
