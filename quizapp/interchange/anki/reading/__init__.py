"""Reading an .apkg or a .colpkg."""

import sqlite3
from collections import defaultdict
from contextlib import ExitStack, closing
from functools import partial
from operator import attrgetter, itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import DecodeError

from quizapp.errors import RefusedError
from quizapp.interchange.anki import schema
from quizapp.interchange.anki.reading.archive import Archive, damaged
from quizapp.interchange.anki.reading.database import Contents, Deck, read_database
from quizapp.interchange.anki.reading.notes import NoteReader
from quizapp.interchange.anki.reading.progress import Progress, own_due
from quizapp.interchange.anki.schema import Card, Note
from quizapp.interchange.html_text import markdown_of
from quizapp.interchange.model import Entry, LeftOut, OnProgress, Package, SourceDeck, unheard
from quizapp.scheduling.study_day import local_now
from quizapp.wording import counted

_NOTES_PER_REPORT = 500


def read_package(path: Path, progress: OnProgress = unheard) -> Package:
    with ExitStack() as resources:
        progress("Unpacking", 0, 1)
        archive = resources.enter_context(closing(Archive(path)))
        archive.check()
        package = Package(media=archive.media())
        with TemporaryDirectory(prefix="quizapp-") as folder:
            copy = Path(folder).absolute() / "collection"
            archive.copy_collection(copy)
            try:
                contents = read_database(copy)
                schedules = Progress(contents, local_now())
            except (sqlite3.Error, ValueError, OverflowError, RecursionError, DecodeError) as error:
                raise damaged(path, error) from None
        _read_notes(contents, schedules, package, progress)
        package.resources = resources.pop_all()
    return package


def _read_notes(contents: Contents, schedules: Progress, package: Package, progress: OnProgress) -> None:
    readers: dict[int, NoteReader] = {}
    placed: dict[Deck, list[tuple[tuple[bool, int], Entry]]] = defaultdict(list)
    guids: set[str] = set()
    for count, note in enumerate(contents.notes):
        if count % _NOTES_PER_REPORT == 0:
            progress("Reading notes", count, len(contents.notes))
        cards = contents.cards_of_note.get(note.id, [])
        if len(cards) > 1:
            cards.sort(key=attrgetter("ord"))
        # Tools that make packages may repeat a guid, or leave it out.
        if note.guid in guids or not note.guid.strip():
            note.guid = f"{note.guid} note {note.id}".strip()
        guids.add(note.guid)
        try:
            _check(note, cards, contents)
            if note.mid not in readers:
                readers[note.mid] = NoteReader(contents.note_types[note.mid], contents.decks)
            made = readers[note.mid].entries(note, cards)
        except RefusedError as error:
            package.left_out.append(LeftOut(f"note {note.id}", str(error)))
            continue
        for each in made:
            entry, order = Entry(each.fields, f"note {note.id}"), (False, note.id)
            for variant, card in each.cards.items():
                if schedules.has_events(card):
                    entry.progress[variant] = partial(schedules.events, card)
                entry.marks[variant] = schedules.marks(card)
                # New cards come in the order of the file, which starts with those already studied.
                if card.type == schema.NEW and not (order[0] and order[1] < own_due(card)):
                    order = True, own_due(card)
            placed[each.deck].append((order, entry))
    progress("Reading notes", len(contents.notes), len(contents.notes))
    for deck in sorted(placed, key=lambda deck: [name.casefold() for name in deck.path]):
        entries = [entry for _, entry in sorted(placed[deck], key=itemgetter(0))]
        package.decks.append(SourceDeck(deck.path, entries, deck.path[-1], markdown_of(deck.description)))
    package.notes = len(contents.notes)
    package.has_global_ids = not any(reader.has_authors_ids for reader in readers.values())
    for reader in readers.values():
        _report(reader, package)


def _check(note: Note, cards: list[Card], contents: Contents) -> None:
    if not cards:
        raise RefusedError("It has no cards in Anki.")
    if note.mid not in contents.note_types:
        raise RefusedError("Its note type is not in the package.")
    is_add_ons = contents.note_types[note.mid].name.startswith("Image Occlusion Enhanced")
    if is_add_ons or "::image-occlusion:" in note.flds:
        raise RefusedError("Image occlusion needs masks drawn over a picture, which a terminal cannot show.")


def _report(reader: NoteReader, package: Package) -> None:
    name = reader.type.name
    for field, count in reader.unshown_fields.items():
        what = f"the field '{field}' of '{name}', in {counted(count, 'note')}"
        package.left_out.append(LeftOut(what, "No card shows it."))
    if any("<script" in (each.front + each.back).lower() for each in reader.type.templates.values()):
        package.left_out.append(LeftOut(f"the scripts of '{name}'", "A deck never runs code."))
    if count := reader.empty_cards:
        package.remarks.append(
            f"'{name}' has {counted(count, 'card')} with an empty side or no blank in Anki. "
            "The note's own fields fill in."
        )
