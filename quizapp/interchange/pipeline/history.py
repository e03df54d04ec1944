"""Which of a source's events are news to a card."""

from collections.abc import Sequence
from hashlib import blake2b

from quizapp.interchange.model import Marks
from quizapp.scheduling.events import Answer, Flag, Reset, SetSchedule, Suspend, Undo
from quizapp.scheduling.state import Logged, standing
from quizapp.scheduling.study_day import local_moment
from quizapp.store.log import IMPORTED


def news(card_key: str, here: Sequence[Logged], offered: Sequence[Logged]) -> list[Logged]:
    """The events that the card lacks, under ids that the same events would get again."""
    # Our own export may come back, with its ids or with only the times of its answers.
    known = {each.id for each in here}
    answered = {each.moment.time_ms: each.id for each in here if type(each.event) is Answer}
    ids: dict[str, str] = {}
    added = []
    for each in offered:
        given, event = each.id, each.event
        if given in known:
            continue
        if answered and type(event) is Answer and (same := answered.get(each.moment.time_ms)):
            ids[given] = same
            continue
        digest = blake2b(given.encode("utf-8", "replace"), digest_size=7).hexdigest()
        # The card's key comes first, so that the index of ids is written in order.
        ids[given] = event_id = f"{card_key}{digest}{IMPORTED}"
        if event_id not in known:
            known.add(event_id)
            if type(event) is Undo:
                event = Undo(ids.get(event.undoes, event.undoes))
            added.append(Logged(event_id, each.moment, event))
    return added


def changed_marks(
    card_key: str, here: Sequence[Logged], offered: Sequence[Logged], marks: Marks
) -> list[Logged]:
    """A suspension or flag that the source has set or lifted since the last import, unless ours is later."""
    # A file that lacks the answers which it once brought was saved without progress.
    if not offered and any(type(each.event) is Answer and each.id.endswith(IMPORTED) for each in here):
        return []
    changes = []
    for event in (Suspend(marks.suspended), Flag(marks.flagged)):
        alike = [each for each in standing(here) if type(each.event) is type(event)]
        imported = [each.event for each in alike if each.id.endswith(IMPORTED)]
        is_changed = event != imported[-1] if imported else event.on
        if is_changed and all(each.moment.time_ms <= marks.time_ms for each in alike):
            moment = local_moment(marks.time_ms)
            changes.append(Logged(f"{event.__struct_config__.tag} {len(here)}", moment, event))
    return news(card_key, here, changes)


def is_ahead(here: Sequence[Logged], offered: Sequence[Logged]) -> bool:
    """Whether the card was answered, reset or rescheduled here since the source's latest answer."""
    if not here:
        return False
    latest = max((each.moment.time_ms for each in offered if type(each.event) is Answer), default=-1)
    shared = {each.id for each in offered}
    return any(
        each.moment.time_ms > latest
        and each.id not in shared
        and (
            type(each.event) is Answer
            or (type(each.event) in (Reset, SetSchedule) and not each.id.endswith(IMPORTED))
        )
        for each in standing(here)
    )
