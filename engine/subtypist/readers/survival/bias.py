"""Refuse survival that is lost mainly on one side, as that would bend every curve."""

from math import isnan

from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.survival.endpoints import Endpoint
from subtypist.readers.survival.histories import History

# By how much the share without a time may be greater among the living, and among the dead.
LIVING_UNTIMED, DEAD_UNTIMED = 0.3, 0.5
FEWEST_TO_BIAS = 3


def _contradictions(clinical: Clinical, histories: list[History]) -> str:
    """The patients whose rows cannot all be true, each with the reason."""
    pairs = zip(clinical.samples, histories, strict=True)
    return listing(f"{name} ({each.contradiction})" for name, each in pairs if each.contradiction)


def refuse_bias(clinical: Clinical, endpoint: Endpoint, histories: list[History]) -> None:
    """Raise if the patients without usable survival are mainly the living, or mainly the dead."""

    def refusal(column: str, problem: str, fix: str, setting: str) -> InputError:
        place = f'column "{column}"'
        return InputError(clinical.file_of(column), problem, fix, place=place, setting=setting)

    dead = [each for each in histories if each.event]
    living = [each for each in histories if each.event is False]
    untold = [each for each in histories if each.event is None]
    if _mostly_contradictory(dead) or _mostly_contradictory(living):
        problem = f"Many records cannot be true: {_contradictions(clinical, histories)}."
        fix = "Correct them, or choose other time and event columns."
        raise refusal(endpoint.time, problem, fix, "time_column")
    followed = sum(not isnan(each.time) for each in untold)
    if dead and not living and followed >= FEWEST_TO_BIAS:
        problem = f"Only events are marked, and {followed:,} other patients have no status."
        fix = "Fill in the status of those without the event, or choose another column."
        raise refusal(endpoint.event, problem, fix, "event_column")
    if all(isnan(each.time) for each in histories) or not dead or not living:
        return
    lost_living, lost_dead = _untimed(living), _untimed(dead)
    excess = lost_living / len(living) - lost_dead / len(dead)
    all_living_lost = lost_living == len(living) > 1
    if all_living_lost or (lost_living >= FEWEST_TO_BIAS and excess > LIVING_UNTIMED):
        problem = (
            f"{lost_living:,} of the {len(living):,} patients without the event have no time, so "
            "survival would look far too poor."
        )
        fix = "Choose the column with their last follow-up, or add the file that has it."
        raise refusal(endpoint.time, problem, fix, "follow_up_column")
    if lost_dead >= FEWEST_TO_BIAS and -excess > DEAD_UNTIMED:
        problem = (
            f"{lost_dead:,} of the {len(dead):,} patients with the event have no time, so "
            "survival would look far too good."
        )
        fix = "Choose the column with the time of the event, or add the file that has it."
        raise refusal(endpoint.time, problem, fix, "time_column")


def _mostly_contradictory(histories: list[History]) -> bool:
    """So many are a wrong column, not slips."""
    wrong = sum(bool(each.contradiction) for each in histories)
    return wrong >= FEWEST_TO_BIAS and 2 * wrong > len(histories)


def _untimed(histories: list[History]) -> int:
    return sum(isnan(each.time) and not each.contradiction for each in histories)
