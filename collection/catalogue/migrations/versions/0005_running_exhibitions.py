"""What running an exhibition needs."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _index_years()
    _index_last_days()
    _count_by_exhibition()
    _remember_imports()
    _sign_off()
    _move_logins_out()
    _prepare_for_withdrawals()
    _prepare_for_release_format_2()


def _prepare_for_release_format_2() -> None:
    op.create_index("ix_listing_games_with_notes", "listing", ["has_notes", "has_game"])
    op.add_column("kiosk", sa.Column("needs_upgrade", sa.Boolean))


def _prepare_for_withdrawals() -> None:
    op.add_column("kiosk", sa.Column("heard", sa.String))
    # Accounts are not dated, so the first is taken to be the publisher who saved something first.
    op.execute(
        "UPDATE account SET role = 'administrator' WHERE username = ("
        "SELECT username FROM account LEFT JOIN change ON change.author = account.name "
        "WHERE role = 'publisher' ORDER BY change.id IS NULL, change.id, username LIMIT 1)"
    )


def _move_logins_out() -> None:
    op.drop_table("login")
    op.drop_table("attempt")


def _count_by_exhibition() -> None:
    op.create_table(
        "usage_day",
        *(sa.Column(name, sa.String, nullable=False) for name in ("measure", "day", "exhibition")),
        sa.Column("lesson", sa.Boolean, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("amount", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("measure", "day", "exhibition", "lesson", "subject", name="pk_usage_day"),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO usage_day SELECT measure, day, '', false, subject, "
        "CASE WHEN sum(amount) > 2147483647 THEN 2147483647 ELSE sum(amount) END "
        "FROM usage GROUP BY measure, day, subject"
    )
    op.create_table(
        "answer_total",
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("amount", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("subject", name="pk_answer_total"),
    )


def _index_last_days() -> None:
    dated = sa.text("""content LIKE '%until"%'""")
    op.create_index("ix_revision_last_days", "revision", ["id"], sqlite_where=dated, postgresql_where=dated)


def _index_years() -> None:
    """Opening the catalogue fills the list again."""
    op.execute("DELETE FROM listing")
    op.execute("DELETE FROM setting WHERE name = 'search index'")
    for name in ("first_year", "last_year"):
        op.add_column("listing", sa.Column(name, sa.Integer, nullable=False, server_default="0"))
    for order in ("by_title", "by_number", "changed_in"):
        op.drop_index(f"ix_listing_{order}")
    for order in ("by_title", "by_number", "first_year", "changed_in"):
        filtered = [each for each in ("has_game", "has_notes", "first_year", "last_year") if each != order]
        op.create_index(f"ix_listing_{order}", "listing", ["archived", order, "entry", *filtered])


def _sign_off() -> None:
    op.create_table(
        "sign_off",
        *(sa.Column(name, sa.String, nullable=False) for name in ("kind", "id", "verb", "author")),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("number", "edit")),
        sa.Column("stands", sa.Boolean, nullable=False),
        sa.Column("made_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
        sa.PrimaryKeyConstraint("kind", "id", "number", name="pk_sign_off"),
    )
    op.create_index("ix_sign_off_stands_verb", "sign_off", ["stands", "verb"])


def _remember_imports() -> None:
    op.add_column("import_log", sa.Column("reading", sa.Text))
    op.create_table(
        "import_kept",
        sa.Column("change_id", sa.Integer, nullable=False),
        *(sa.Column(name, sa.String, nullable=False) for name in ("kind", "id", "language", "reason")),
        sa.PrimaryKeyConstraint("change_id", "kind", "id", "language", name="pk_import_kept"),
        sa.ForeignKeyConstraint(["change_id"], ["import_log.change_id"], name="fk_import_kept_import_log"),
    )
