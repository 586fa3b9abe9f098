"""The fleet as Prometheus metrics, and the token that opens them."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass

from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from collection.catalogue import access_changes
from collection.catalogue.catalogue import Catalogue
from collection.catalogue.settings import recall, remember
from collection.fleet.enrolment import Fleet
from collection.fleet.kiosks import STATUSES, Kiosk, token_hash
from collection.releases.holdings import current_or_none
from collection.releases.reader import Release

MEDIA_TYPE = "text/plain; version=0.0.4; charset=utf-8"
TOKEN_SETTING = "metrics token"


def new_token(catalogue: Catalogue) -> str:
    """The old one stops working."""
    token = secrets.token_hex(24)
    with catalogue.connection(write=True) as connection:
        remember(connection, TOKEN_SETTING, token_hash(token))
        access_changes.note(connection, "setting", TOKEN_SETTING)
    return token


def opens_metrics(catalogue: Catalogue, token: str) -> bool:
    with catalogue.connection(write=False) as connection:
        return bool(recall(connection, TOKEN_SETTING) == token_hash(token))


def exposition(catalogue: Catalogue) -> bytes:
    """Revoked kiosks are left out, so that retiring one ends its alerts."""
    kiosks = [kiosk for kiosk in Fleet(catalogue).kiosks() if kiosk.status != "revoked"]
    registry = CollectorRegistry()
    registry.register(_Gallery(kiosks, current_or_none(catalogue.folder)))
    return generate_latest(registry)


@dataclass(eq=False)
class _Gallery(Collector):
    kiosks: list[Kiosk]
    current: Release | None

    def collect(self) -> Iterator[Metric]:
        number = self.current.number if self.current else 0
        yield GaugeMetricFamily("gallery_release", "The current release; 0 if it cannot be read.", number)
        status = _gauge("status", "1 for the status that the kiosk has.", "status")
        info = _gauge("info", "The kiosk's version and exhibition.", "version", "exhibition")
        seen = _gauge("last_report_timestamp_seconds", "When the kiosk last reported.")
        release = _gauge("release", "The release on the screen; 0 when out of service.")
        behind = _gauge("behind", "1 if that is not the current release.")
        failing = _gauge("failing", "1 if the latest report told of an error.")
        visits = CounterMetricFamily("gallery_kiosk_visits", "Visits reported so far.", labels=["kiosk"])
        for kiosk in self.kiosks:
            for each in STATUSES:
                if each != "revoked":
                    status.add_metric([kiosk.name, each], kiosk.status == each)
            if kiosk.seen_at:
                info.add_metric([kiosk.name, kiosk.version, kiosk.exhibition], 1)
                seen.add_metric([kiosk.name], kiosk.seen_at.timestamp())
                release.add_metric([kiosk.name], kiosk.release or 0)
                behind.add_metric([kiosk.name], kiosk.is_behind(self.current))
                failing.add_metric([kiosk.name], kiosk.is_failing)
                visits.add_metric([kiosk.name], kiosk.visits)
        yield from (status, info, seen, release, behind, failing, visits)


def _gauge(name: str, meaning: str, *labels: str) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"gallery_kiosk_{name}", meaning, labels=["kiosk", *labels])
