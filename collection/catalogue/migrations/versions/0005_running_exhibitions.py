"""What running an exhibition needs."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _index_years()
    _remember_imports()
    _prepare_for_release_format_2()


def _prepare_for_release_format_2() -> None:
    op.create_index("ix_listing_games_with_notes", "listing", ["has_notes", "has_game"])
    op.add_column("kiosk", sa.Column("needs_upgrade", sa.Boolean))


def _index_years() -> None:
    op.create_index("ix_document_kind_earliest", "document", ["kind", "earliest"])


def _remember_imports() -> None:
    op.add_column("import_log", sa.Column("reading", sa.Text))
    op.create_table(
        "import_kept",
        sa.Column("change_id", sa.Integer, nullable=False),
        *(sa.Column(name, sa.String, nullable=False) for name in ("kind", "id", "language", "reason")),
        sa.PrimaryKeyConstraint("change_id", "kind", "id", "language", name="pk_import_kept"),
        sa.ForeignKeyConstraint(["change_id"], ["import_log.change_id"], name="fk_import_kept_import_log"),
    )
