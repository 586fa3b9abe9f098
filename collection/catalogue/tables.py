"""The database's tables. Any change here needs a migration.

Keys are natural, so that many rows can be inserted without reading ids back. Table classes skip validation:
write only through `collection.catalogue.change`.
"""

from datetime import datetime

from sqlalchemy import ForeignKeyConstraint, Index, MetaData, Text, text
from sqlmodel import Field, SQLModel

HAS_A_LAST_DAY = """content LIKE '%until"%'"""  # a query must say just this, to use the index


class Row(SQLModel):
    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(referred_table_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )


class ChangeRow(Row, table=True):
    """One transaction: who made its revisions, when and why."""

    __tablename__ = "change"

    id: int | None = Field(default=None, primary_key=True)
    author: str
    reason: str
    made_at: datetime


class DocumentRow(Row, table=True):
    """Points at a document's latest revision, and keeps museum numbers unique."""

    __tablename__ = "document"
    __table_args__ = (Index(None, "kind", "archived", "created_in", "id"),)

    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    revision: int
    created_in: int = Field(foreign_key="change.id")
    archived: bool
    number: str
    number_key: str | None = Field(unique=True)
    title: str
    earliest: int | None
    latest: int | None


class RevisionRow(Row, table=True):
    __tablename__ = "revision"
    __table_args__ = (
        ForeignKeyConstraint(["kind", "id"], ["document.kind", "document.id"]),
        Index(
            "ix_revision_last_days",
            "id",
            sqlite_where=text(HAS_A_LAST_DAY),
            postgresql_where=text(HAS_A_LAST_DAY),
        ),
    )

    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    revision: int = Field(primary_key=True)
    change_id: int = Field(foreign_key="change.id", index=True)
    archived: bool
    content: str = Field(sa_type=Text)  # the whole document, as JSON


class TranslationRow(Row, table=True):
    """One revision of all a document's translations into a language. The highest is the latest."""

    __tablename__ = "translation"
    __table_args__ = (ForeignKeyConstraint(["kind", "id"], ["document.kind", "document.id"]),)

    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    language: str = Field(primary_key=True)
    revision: int = Field(primary_key=True)
    change_id: int = Field(foreign_key="change.id", index=True)
    content: str = Field(sa_type=Text)  # {path: Translation}, as JSON


_FILTERED = "has_game", "has_notes", "first_year", "last_year"


class ListingRow(Row, table=True):
    """What lists of records sort and filter by. This and the `search` table can be made again."""

    __tablename__ = "listing"
    __table_args__ = (
        *(
            Index(f"ix_listing_{order}", "archived", order, "entry", *(e for e in _FILTERED if e != order))
            for order in ("by_title", "by_number", "first_year", "changed_in")
        ),
        Index("ix_listing_games_with_notes", "has_notes", "has_game"),
    )

    entry: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})  # its row in `search`
    id: str = Field(unique=True)
    archived: bool
    has_game: bool
    has_notes: bool
    by_title: str
    by_number: str
    first_year: int
    last_year: int
    changed_in: int


class SettingRow(Row, table=True):
    __tablename__ = "setting"

    name: str = Field(primary_key=True)
    value: str = Field(sa_type=Text)


class ImportRow(Row, table=True):
    __tablename__ = "import_log"

    change_id: int = Field(primary_key=True, foreign_key="change.id")
    source: str
    new: int
    changed: int
    unchanged: int
    undone_in: int | None  # a change
    reading: str | None = Field(sa_type=Text)  # how its files were read, as JSON; None before schema 0005


class KeptRow(Row, table=True):
    """A document that the undoing of an import left as it was."""

    __tablename__ = "import_kept"

    change_id: int = Field(primary_key=True, foreign_key="import_log.change_id")
    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    language: str = Field(primary_key=True)  # of the translation that was kept, or empty
    reason: str


class SignOffRow(Row, table=True):
    """One step in holding or approving a draft. `collection.publishing.sign_off` writes this table."""

    __tablename__ = "sign_off"
    __table_args__ = (Index(None, "stands", "verb"),)

    kind: str = Field(primary_key=True)
    id: str = Field(primary_key=True)
    number: int = Field(primary_key=True)
    verb: str
    stands: bool  # until a later step undoes it
    edit: int  # the last change to the draft by then
    author: str
    made_at: datetime
    comment: str = Field(sa_type=Text)


class AccountRow(Row, table=True):
    """Someone who may use the studio. `collection.studio.accounts` writes this table."""

    __tablename__ = "account"

    username: str = Field(primary_key=True)
    name: str
    role: str
    password_hash: str


class KioskRow(Row, table=True):
    """A kiosk and its latest report. `collection.fleet` writes this table and the next four."""

    __tablename__ = "kiosk"

    id: str = Field(primary_key=True)
    name: str
    token_hash: str | None = Field(unique=True)  # None once revoked
    assigned: str  # an exhibition, or empty
    removed: bool  # the row stays, to name its counts
    seen_at: datetime | None
    state: str
    release: int | None
    manifest: str
    exhibition: str
    version: str
    declined_format: bool
    needs_upgrade: bool | None  # None until it reports
    heard: str | None  # the ids of the latest withdrawals that it has heard of
    error: str  # the last one
    error_at: datetime | None  # when it was last reported
    screenshot_at: datetime | None
    visits: int  # ever, so that metrics need not add up the counts


class UsageRow(Row, table=True):
    """What each kiosk counted in each hour, outside lessons."""

    __tablename__ = "usage"

    measure: str = Field(primary_key=True)
    day: str = Field(primary_key=True)  # YYYY-MM-DD, by the kiosk's clock
    kiosk_id: str = Field(primary_key=True, foreign_key="kiosk.id")
    hour: int = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    amount: int


class UsageDayRow(Row, table=True):
    """What the whole fleet counted in each day. Reports read only this."""

    __tablename__ = "usage_day"

    measure: str = Field(primary_key=True)
    day: str = Field(primary_key=True)
    exhibition: str = Field(primary_key=True)  # empty where it was not recorded
    lesson: bool = Field(primary_key=True)
    subject: str = Field(primary_key=True)
    amount: int


class AnswerTotalRow(Row, table=True):
    """How often an answer has ever been given, so that a kiosk's report need not add up the days."""

    __tablename__ = "answer_total"

    subject: str = Field(primary_key=True)
    amount: int


class BatchRow(Row, table=True):
    """A batch of counts that has been added, and that its kiosk might send again."""

    __tablename__ = "batch"
    __table_args__ = (Index(None, "kiosk_id", "received_at"),)

    id: str = Field(primary_key=True)
    kiosk_id: str = Field(foreign_key="kiosk.id")
    received_at: datetime
