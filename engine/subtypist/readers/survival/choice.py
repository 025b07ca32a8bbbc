"""The endpoints on offer, and the one that the user's settings choose."""

from dataclasses import replace

from subtypist.core.words import listing
from subtypist.errors import InputError
from subtypist.readers.clinical.columns import Clinical
from subtypist.readers.names import find_name, plain
from subtypist.readers.survival.endpoints import Endpoint, find_endpoints, unpaired_columns
from subtypist.readers.survival.headings import ENDED_BY_DEATH, SURVIVAL, title_of
from subtypist.readers.survival.hints import hint

NO_ENDPOINT = "none"
# The part of an endpoint that each setting names.
PARTS = {
    "time_column": "time",
    "event_column": "event",
    "follow_up_column": "follow_up",
    "start_date_column": "start",
    "end_date_column": "time",
}


def endpoint_options(clinical: Clinical) -> dict[str, list[Endpoint]]:
    """The ways to read each outcome, the one in use first."""
    options: dict[str, list[Endpoint]] = {}
    if plain(clinical.settings.endpoint) == NO_ENDPOINT:
        return options
    for endpoint in find_endpoints(clinical.whole):
        options.setdefault(endpoint.title, []).append(endpoint)
    if own := _users_endpoint(clinical, options):
        return {own.title: [own]} | {title: e for title, e in options.items() if title != own.title}
    if not clinical.settings.endpoint:
        return options
    title = _chosen_title(clinical, options)
    return {title: options[title]} | options


def _chosen_title(clinical: Clinical, options: dict[str, list[Endpoint]]) -> str:
    wanted = clinical.settings.endpoint
    if (title := title_of(wanted)) != SURVIVAL and title in options:
        return title
    if found := find_name(wanted, options):
        return found
    used = {name for endpoints in options.values() for each in endpoints for name in each.columns}
    others = {name: cells for name, cells in clinical.whole.items() if name not in used}
    fix = f"Choose one of: {listing(options, 10)}. Or name" if options else "Name"
    raise InputError(
        clinical.file_of(),
        f'No endpoint "{wanted}" was found.',
        f"{fix} its time and event columns. {hint(others)}".strip(),
        setting="endpoint",
    )


def _users_endpoint(clinical: Clinical, options: dict[str, list[Endpoint]]) -> Endpoint | None:
    """The endpoint made of the columns that the user named, completed from those found."""
    named = {
        part: clinical.column(wanted, setting)
        for setting, part in PARTS.items()
        if (wanted := getattr(clinical.settings, setting))
    }
    if not named:
        return None
    if bool(clinical.settings.end_date_column) != ("start" in named):
        missing = "end" if "start" in named else "start"
        problem, fix = "Time from dates needs two columns.", f"Choose the {missing} date column."
        raise InputError("", problem, fix, setting=f"{missing}_date_column")
    nearest = _nearest(clinical, options, named)
    endpoint = Endpoint(
        _asked_title(clinical) or nearest.title,
        named.get("time", nearest.time),
        named.get("event", nearest.event),
        named.get("follow_up", nearest.follow_up),
        named.get("start", ""),
        () if "follow_up" in named else nearest.also_seen,
    )
    if not endpoint.time or not (endpoint.event or endpoint.follow_up):
        part = "event" if endpoint.time else "time"
        problem = f"No {part} column was found to go with {listing(named.values())}."
        fix = f"Choose the {part} column. {hint(clinical.whole)}".strip()
        raise InputError(clinical.file_of(*named.values()), problem, fix, setting=f"{part}_column")
    return endpoint


def _asked_title(clinical: Clinical) -> str:
    title = title_of(clinical.settings.endpoint)
    return "" if title == SURVIVAL else title


def _title_of_columns(time: str, event: str) -> str:
    """A PFS time with "recurrence" is PFS. Otherwise the event says most."""
    if title_of(event) == SURVIVAL or title_of(time) not in ENDED_BY_DEATH:
        return title_of(time)
    return title_of(event)


def _nearest(
    clinical: Clinical, options: dict[str, list[Endpoint]], named: dict[str, str]
) -> Endpoint:
    """The endpoint that supplies the title and the parts that the user did not name."""
    main = {part: named[part] for part in ("event", "time") if part in named}
    if not main and clinical.settings.endpoint:
        return options[_chosen_title(clinical, options)][0]
    asked = _asked_title(clinical)
    found = [each for endpoints in options.values() for each in endpoints]
    for endpoint in sorted(found, key=lambda each: each.title != asked):
        if all(getattr(endpoint, part) == name for part, name in main.items()):
            return endpoint
    title = asked or _title_of_columns(main.get("time", ""), main.get("event", ""))
    if title in options:
        same = options[title][0]
        return replace(same, follow_up="", also_seen=()) if "time" in main else same

    def fits(name: str) -> bool:
        return name not in named.values() and (
            title == SURVIVAL or title_of(name) in (title, SURVIVAL)
        )

    def only_spare(part: str) -> str:
        names = list(filter(fits, unpaired_columns(clinical.whole)[part]))
        return names[0] if len(names) == 1 else ""

    time, event = only_spare("time"), only_spare("event")
    if title == SURVIVAL:
        title = title_of(main.get("time", time))
    return Endpoint(title, time, event)
