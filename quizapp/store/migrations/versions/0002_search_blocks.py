"""Search texts in blocks, each deck's size, and no index of events by day."""

from alembic import op

revision = "0002"
down_revision = "0001"

_STATEMENTS = """
DROP INDEX events_by_day

DROP TABLE search_texts

DELETE FROM search_decks

CREATE TABLE search_blocks (
    place INTEGER NOT NULL,
    numbers TEXT NOT NULL,
    tags TEXT NOT NULL,
    texts TEXT NOT NULL,
    PRIMARY KEY (place)
)
 STRICT

ALTER TABLE decks ADD COLUMN size INTEGER DEFAULT '0' NOT NULL

UPDATE decks SET size = (SELECT count(*) FROM cards WHERE deck = decks.id AND entry >= 0)
"""


def upgrade() -> None:
    for statement in _STATEMENTS.split("\n\n"):
        op.get_bind().exec_driver_sql(statement)
