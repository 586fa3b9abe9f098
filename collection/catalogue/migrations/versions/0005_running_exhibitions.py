"""What running an exhibition needs."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    _index_years()


def _index_years() -> None:
    op.create_index("ix_document_kind_earliest", "document", ["kind", "earliest"])
