"""The settings file and opening hours."""

import subprocess
import sys
import tomllib
from datetime import datetime, timedelta
from pathlib import Path

import pytest
import tomli_w
from hypothesis import given, settings
from hypothesis import strategies as st

from collection.errors import CollectionError
from kiosk.operations.hours import DAYS, Hours
from kiosk.operations.settings import ALLOWED, Settings, load_settings, usable_settings

EXAMPLE = Path(__file__).parents[2] / "deploy/kiosk.toml"
MONDAY = datetime(2024, 1, 1)
quick = settings(max_examples=40, derandomize=True, database=None, deadline=None)


def names(tables):
    return {
        f"{section}.{name}".rstrip(".")
        for section, value in tables.items()
        for name in (value if isinstance(value, dict) else [""])
    }


def test_the_example_gives_every_setting_its_default_and_each_has_its_advice():
    assert load_settings(EXAMPLE) == Settings()
    assert names(tomllib.loads(EXAMPLE.read_text())) == names(Settings().model_dump()) == set(ALLOWED)


def test_the_file_is_in_the_data_folder_unless_named_and_may_be_absent(tmp_path, monkeypatch):
    monkeypatch.delenv("KIOSK_SETTINGS", raising=False)
    monkeypatch.setenv("KIOSK_DATA", str(tmp_path))
    (tmp_path / "kiosk.toml").write_text('exhibition = "toys"')
    assert load_settings().exhibition == "toys"
    monkeypatch.setenv("KIOSK_SETTINGS", str(tmp_path / "absent.toml"))
    assert (load_settings(), load_settings().staff.pin) == (Settings(), "")


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_file_reads_the_same_however_it_was_saved(settings_file, encoding, newline):
    text = '# Café\n[staff]\npin = "0042"\n[studio]\naddress = "https://a.example/"\ntoken = "s3cret"\n'
    settings_file.write_text(text, encoding=encoding, newline=newline)
    found = load_settings()
    assert (found.staff.pin, found.studio.address) == ("0042", "https://a.example")
    assert "0042" not in repr(found)
    assert "s3cret" not in repr(found)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('exhibition = "My Toys"', "exhibition must be an exhibition's id"),
        ("[exhibition]\nid = 1", "exhibition must be"),
        ("screen = 24", "screen must be a section"),
        ("screen.diagonal = 610", "screen.diagonal must be a number of inches from 7 to 120"),
        ("screen.diagonal = nan", "screen.diagonal must be"),
        ("screen.rotation = false", "screen.rotation must be 0, 90, 180 or 270"),
        ('screen.mounting = "flat"', '"upright" or "table-top", not \'flat\''),
        ("screen.size = 24", "screen.size is not a setting. Under [screen], choose from: diagonal, mounting"),
        ("[scren]", "scren is not a setting or a section. Choose from: exhibition, screen"),
        ('[keypad]\nexhibition = "toys"', "keypad.exhibition is in the wrong place: put it first"),
        ('hours.monday = "10:00-10:00"', "hours.monday must be"),
        ('hours.monday = "10:00-24:30"', "hours.monday must be"),
        ('hours.sunday = "10am-5pm"', 'hours.sunday must be "closed", or'),
        ('studio.address = "studio.example"', "studio.address must be"),
        ('studio.address = "http://a.example:port"', "studio.address must be"),
        ('studio.address = "https://me:7391@a.example"', "studio.address must be"),
        ('studio.token = "7391 7391"', "studio.token must be"),
        ('studio.ca_file = "ca.pem"', "studio.ca_file must be a full path"),
        ('studio.proxy = "me:7391@proxy.example:3128"', "studio.proxy must be"),
        ('studio.proxy = "http://me:7391/x@proxy.example"', "studio.proxy must be"),
        ('usb.folder = ""', "usb.folder must be a full path"),
        ("staff.pin = 7391", "staff.pin must be 4 to 12 digits in quotes"),
        ('staff.pin = "123"', "staff.pin must be"),
        ('staff.pin = "١٢٣٤"', "staff.pin must be"),
        ("[staff]\npin = 07391", "is not valid TOML at pin"),
        ("[studio]\ntoken = “7391”", "at token: Invalid value (at line 2, column 9); use straight quotes"),
        ("[studio]\n7391", "is not valid TOML: Expected '='"),
        ("[studio]\n[studio]", "Give each [section] and setting once"),
        ('keypad.next = "Right"', "keypad.next must be a list of key names"),
        ('keypad.switch = ["return"]', "keypad.switch uses 'return', and so does keypad.choose"),
        pytest.param("a." * 400 + "a = 1", "nested more than 100", id="long"),
        pytest.param("#\n" * 20_000, "larger than 32,000 bytes", id="large"),
        pytest.param("a = " + "[\n" * 5000, "nested more than 100", id="deep"),
    ],
)
def test_a_bad_setting_is_named_without_giving_away_a_secret(settings_file, text, complaint):
    settings_file.write_text(text)
    with pytest.raises(CollectionError) as raised:
        load_settings()
    assert str(raised.value).startswith(str(settings_file))
    message = str(raised.value).removeprefix(str(settings_file))
    assert complaint in message
    assert "7391" not in message


def test_every_fault_is_named_at_once_and_the_good_settings_are_kept(settings_file):
    settings_file.write_text('colour = 1\n[screen]\nrotation = 90\ndiagonal = "big"\n[hours]\nfriday = 9')
    usable, faults = usable_settings()
    assert (usable.screen.rotation, usable.screen.diagonal, len(faults)) == (90, 24, 3)


values = st.one_of(st.booleans(), st.integers(-1, 400), st.text(max_size=8), st.just({"a": 1}), st.just([{}]))


@quick
@given(st.dictionaries(st.sampled_from(sorted(ALLOWED)), values, max_size=6))
def test_any_value_is_taken_or_named(tmp_path_factory, chosen):
    file = tmp_path_factory.getbasetemp() / "any.toml"
    tables = {}
    for name, value in chosen.items():
        section, _, last = name.rpartition(".")
        (tables.setdefault(section, {}) if section else tables)[last] = value
    file.write_text(tomli_w.dumps(tables))
    usable, faults = usable_settings(file)
    for name, value in chosen.items():
        section, _, last = name.partition(".")
        taken = getattr(getattr(usable, section), last) if last else usable.exhibition
        expected = value.strip() if isinstance(value, str) else value
        is_named = any(f"{name} must" in fault or "not valid TOML" in fault for fault in faults)
        assert is_named or taken == expected or str(taken or "") == str(expected)


@pytest.mark.parametrize(
    ("moment", "is_open"),
    [
        ("01 00:59", True),  # Sunday's late night, on a day that is closed
        ("01 01:00", False),
        ("01 12:00", False),
        ("02 09:29", False),
        ("02 09:30", True),
        ("02 13:30", False),
        ("02 16:59", True),
        ("02 17:00", False),
        ("03 00:00", True),
        ("03 23:59", True),
        ("07 00:30", False),
        ("07 18:00", True),
    ],
)
def test_opening_hours(moment, is_open):
    hours = Hours(
        monday="Closed", tuesday="9.30 – 13:00, 14:00-17:00", saturday="closed", sunday="18:00-01:00"
    )
    assert hours.is_open(datetime.fromisoformat(f"2024-01-{moment}")) is is_open


@quick
@given(st.integers(0, 6), st.integers(0, 1439), st.integers(1, 1439))
def test_a_range_is_open_from_its_first_minute_until_its_last(day, start, length):
    opens = MONDAY + timedelta(days=day, minutes=start)
    closes, minute = opens + timedelta(minutes=length), timedelta(minutes=1)
    hours = Hours(**dict.fromkeys(DAYS, "closed") | {DAYS[day]: f"{opens:%H:%M}-{closes:%H:%M}"})
    moments = (opens - minute, opens, closes - minute, closes)
    assert list(map(hours.is_open, moments)) == [False, True, True, False]


def test_reading_the_settings_brings_in_nothing_heavy(tmp_path):
    (file := tmp_path / "kiosk.toml").write_text(f"# Café\n{EXAMPLE.read_text()}", "utf-8")
    program = (
        "import pathlib, sys, kiosk.operations.settings as settings, kiosk.operations.doctor.command;"
        "settings.load_settings(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program, file], text=True).split()
    assert "kiosk.operations.settings" in loaded
    assert not {"kivy", "sqlalchemy", "babel", "pyvips", "httpx2", "chardet", "av"} & set(loaded)
