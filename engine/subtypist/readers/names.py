"""Names of files, columns and samples: how they are compared, shortened and kept apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath

from subtypist.core.words import listing
from subtypist.errors import InputError

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+|[^\W\d_]+")
_FORMAT = r"gz|bz2|xz|zip|txt|tsv|csv|c?tab|xlsx?|ods|gct|cel|rcc|bam|sam|sf|out"
# What quantifiers and their users add to the name of a sample.
_CONTENT = (
    r"genes?|isoforms?|transcripts?|results|quant|abund(ances?)?|expression|t_data|tracking"
    r"|(raw|read|gene|feature)?[._-]?counts?|[fr]pkm([._-]uq)?|[tc]pm|normali[sz]ed"
    r"|htseq|salmon|kallisto|rsem|stringtie|cufflinks|rna_seq|(augmented_)?star_gene_counts"
)
_FORMAT_ENDINGS = re.compile(rf"(\.({_FORMAT}))+$", re.IGNORECASE)
_LAST_ENDING = re.compile(
    rf"(\.({_FORMAT}|sorted)|(^|[._-])({_CONTENT})|[._-]?(ReadsPerGene|Aligned\.sortedByCoord))$",
    re.IGNORECASE,
)
_GENERIC = re.compile(
    r"(data|gene)?(expression|exprs?|matrix|counts?|clinical|genes|data|quant|abundance)?"
)


def words_of(name: str) -> list[str]:
    """OS.time, os_time and osTime all give os and time."""
    return [word.casefold() for word in _WORD.findall(name)]


def plain(name: str) -> str:
    """Letters and digits alone, in lower case."""
    return re.sub(r"[\W_]+", "", name.casefold())


def without_format(name: str) -> str:
    """P1_counts.txt.gz gives P1_counts."""
    return _FORMAT_ENDINGS.sub("", name) or name


def without_endings(name: str) -> str:
    """P1_counts.txt.gz gives P1."""
    return _own_part(name) or name


def _own_part(name: str) -> str:
    while ending := _LAST_ENDING.search(name):
        name = name[: ending.start()]
    return name


def display_name(path: Path) -> str:
    """The file's name, after its folder's where it would say nothing alone."""
    path = path.absolute()
    if _is_generic(path.name):
        return f"{path.parent.name}/{path.name}".lstrip("/")
    return path.name


def shared_folder(paths: Sequence[Path]) -> str:
    """The name of the nearest folder that holds them all."""
    first, *others = (path.absolute() for path in paths)
    shared = (each for each in first.parents if all(each in other.parents for other in others))
    return next(shared, Path()).name or "several folders"


def sample_name(path: Path) -> str:
    """The name of the one sample that a file holds."""
    return sample_names([path.absolute()])[0]


def sample_names(paths: Sequence[PurePath]) -> list[str]:
    """One name for each file: its own, or that of the nearest folder that tells them apart."""
    choices = [
        [without_endings(part) for part in reversed(path.parts) if not _is_generic(part)]
        or [without_format(path.name)]
        for path in paths
    ]
    for names in zip(*choices, strict=False):
        if len(set(names)) > 1:
            return list(names)
    return [names[0] for names in choices]


def names_of_lone_samples(names: list[str], paths: Sequence[Path]) -> list[str]:
    """The names that files of one sample give themselves, unless they all give the same one."""
    if len(set(names)) > 1:
        return names
    return sample_names([path.absolute() for path in paths]) if len(paths) > 1 else names


def _is_generic(name: str) -> bool:
    return bool(_GENERIC.fullmatch(plain(_own_part(name))))


def unique(names: Sequence[str]) -> list[str]:
    """Number the repeats: TP53, TP53 (2)."""
    taken = set(names)
    if len(taken) == len(names):
        return list(names)
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return result


def find_name(wanted: str, names: Iterable[str]) -> str | None:
    """The name that a user means: as typed, in other spelling, or the only one with those words."""
    names = list(names)
    words = set(words_of(wanted))
    for matches in (
        [name for name in names if name == wanted][:1],
        [name for name in names if plain(name) == plain(wanted)],
        [name for name in names if words and words <= set(words_of(name))],
    ):
        if len(matches) == 1:
            return matches[0]
    return None


def choose(wanted: str, names: Sequence[str], file: str, what: str, setting: str) -> str:
    found = find_name(wanted, names)
    if found is None:
        options = listing(filter(None, names), 40)
        fix = f"Choose one of: {options}." if options else "There is none to choose."
        raise InputError(file, f'There is no {what} called "{wanted}".', fix, setting=setting)
    return found


def items_of(text: str) -> list[str]:
    """The items of a setting that holds a list."""
    return [item.strip() for item in text.split(",") if item.strip()]
