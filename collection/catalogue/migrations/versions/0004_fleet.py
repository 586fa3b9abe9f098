"""Kiosks, their latest reports, and counts of what visitors did."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "kiosk",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("token_hash", sa.String),
        sa.Column("assigned", sa.String, nullable=False),
        sa.Column("removed", sa.Boolean, nullable=False),
        sa.Column("seen_at", sa.DateTime(timezone=True)),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("release", sa.Integer),
        sa.Column("manifest", sa.String, nullable=False),
        sa.Column("exhibition", sa.String, nullable=False),
        sa.Column("version", sa.String, nullable=False),
        sa.Column("declined_format", sa.Boolean, nullable=False),
        sa.Column("error", sa.String, nullable=False),
        sa.Column("error_at", sa.DateTime(timezone=True)),
        sa.Column("screenshot_at", sa.DateTime(timezone=True)),
        sa.Column("visits", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_kiosk"),
        sa.UniqueConstraint("token_hash", name="uq_kiosk_token_hash"),
    )
    op.create_table(
        "usage",
        sa.Column("measure", sa.String, nullable=False),
        sa.Column("day", sa.String, nullable=False),
        sa.Column("kiosk_id", sa.String, nullable=False),
        sa.Column("hour", sa.Integer, nullable=False),
        sa.Column("subject", sa.String, nullable=False),
        sa.Column("amount", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("measure", "day", "kiosk_id", "hour", "subject", name="pk_usage"),
        sa.ForeignKeyConstraint(["kiosk_id"], ["kiosk.id"], name="fk_usage_kiosk"),
        sqlite_with_rowid=False,  # the key is nearly the whole row, and would be stored twice
    )
    op.create_table(
        "batch",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("kiosk_id", sa.String, nullable=False),
        sa.Column("received_at", sa.DateTime(timezone=True), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_batch"),
        sa.ForeignKeyConstraint(["kiosk_id"], ["kiosk.id"], name="fk_batch_kiosk"),
    )
    op.create_index("ix_batch_kiosk_id_received_at", "batch", ["kiosk_id", "received_at"])
