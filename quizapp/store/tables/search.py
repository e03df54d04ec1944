"""What makes searching and undoing quick. All of it can be thrown away: nothing is known only here."""

from sqlalchemy import DDL, Column, Index, Integer, LargeBinary, Table, Text, event

from quizapp.store.tables.core import metadata

# The folded texts of the cards in use, some dozens to a row, written when their deck is first searched.
search_blocks = Table(
    "search_blocks",
    metadata,
    # The deck's id in the upper 32 bits and the block's place in the deck in the lower.
    Column("place", Integer, primary_key=True),
    # The cards' row numbers, with commas.
    Column("numbers", Text, nullable=False),
    # In these two, `texts.BETWEEN_CARDS` divides the cards. A tag is a line break, its name and a slash.
    Column("tags", Text, nullable=False),
    Column("texts", Text, nullable=False),
    sqlite_strict=True,
)

# The decks whose texts are up to date.
search_decks = Table(
    "search_decks",
    metadata,
    Column("deck", Integer, primary_key=True),
    # The collection's highest card id at the time. A trigger on new cards would slow the first load.
    Column("newest_card", Integer, nullable=False),
    sqlite_strict=True,
)

TEXT_CHANGED_TRIGGER = """
    CREATE TRIGGER cards_text_changed
    AFTER UPDATE OF deck, entry, side, retired, author_id, anchor, type, kind, question, answer, tags, spec
    ON cards BEGIN DELETE FROM search_decks WHERE deck = old.deck OR deck = new.deck; END"""
event.listen(metadata, "after_create", DDL(TEXT_CHANGED_TRIGGER))  # type: ignore[no-untyped-call]

# What a recent step overwrote, some thousands of cards to a row, so that its undo need not refold them.
overwritten = Table(
    "overwritten",
    metadata,
    Column("step", Text, nullable=False),
    # MessagePack: the cards' keys, and the old values of each column that changed.
    Column("data", LargeBinary, nullable=False),
    Index("overwritten_by_step", "step"),
    sqlite_strict=True,
)
