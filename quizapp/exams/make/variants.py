"""Further variants of a paper: each written card gives way to another of its shape."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from random import Random

from quizapp.exams.make.candidates import Candidate
from quizapp.exams.make.drawing import Seating, Slot
from quizapp.exams.make.pools import Pool

# Cards that can stand in for each other, the one that has waited longest first.
_Line = OrderedDict[Candidate, None]
_Likeness = tuple[object, ...]


def variants_of(first: list[Slot], pools: Sequence[Pool], seed: int) -> Iterator[list[Slot]]:
    """The first variant, and then others without end. A card waits as long as it can to be used again."""
    yield first
    lines = _lines(first, pools, seed)
    distinct = list({id(line): line for line in lines.values()}.values())
    slots, seating = list(first), Seating()
    for slot in slots:
        seating.add(slot)
    while True:
        for place, line in lines.items():
            before = slots[place]
            seating.remove(before)
            chosen = seating.best_of(_next_in(line, seating)) or before.candidate
            for each in distinct:
                if chosen in each:
                    each.move_to_end(chosen)
            slots[place] = Slot(before.section, chosen)
            seating.add(slots[place])
        yield list(slots)


def _next_in(line: _Line, seating: Seating) -> Iterator[Candidate]:
    """The free cards of the half that has waited longer, or else the first free one."""
    found = False
    for place, candidate in enumerate(line):
        if found and 2 * (place + 1) > len(line):
            return
        if not seating.blockers(candidate):
            found = True
            yield candidate


def _lines(first: list[Slot], pools: Sequence[Pool], seed: int) -> dict[int, _Line]:
    """By place on the paper, the cards that take turns there: the most alike that have any to spare."""
    lines = {}
    used = {slot.candidate for slot in first}
    for section, pool in enumerate(pools):
        places = {
            place: _likenesses(slot.candidate)
            for place, slot in enumerate(first)
            if slot.section == section and not slot.pinned and not slot.candidate.is_fresh
        }
        # The cards of other topics are read only if a question's own has none to spare.
        for topics in ({first[place].candidate.home.topic for place in places}, set(pool.topics)):
            groups = _groups(
                pool.of_topics(topics), places.values(), used, Random(f"{seed} variants {section}")
            )
            spare = {likeness for likeness, line in groups.items() if not line.keys() <= used}
            if all(own[0] in spare for own in places.values()):
                break
        for place, own in places.items():
            lines[place] = groups[next((each for each in own if each in spare), own[-1])]
    return lines


def _groups(
    cards: list[Candidate], wanted: Iterable[tuple[_Likeness, ...]], used: set[Candidate], random: Random
) -> dict[_Likeness, _Line]:
    """The cards that have each likeness, shuffled, with those that are used last."""
    groups = {each: _Line() for own in wanted for each in own}
    random.shuffle(cards)
    for card in sorted(cards, key=used.__contains__):
        for likeness in groups.keys() & _likenesses(card):
            groups[likeness][card] = None
    return groups


def _likenesses(card: Candidate) -> tuple[_Likeness, ...]:
    """The closest first: of its topic too, of its shape, and of its shape but for the number of choices."""
    shape, choices = card.shape()
    return (shape, choices, card.home.topic), (shape, choices), (shape,)
