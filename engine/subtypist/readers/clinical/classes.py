"""CLS files: one class, or one number for each of some traits, for each sample in order."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from subtypist.core.notices import caution
from subtypist.errors import InputError
from subtypist.readers.clinical.sheet import Sheet
from subtypist.readers.names import words_of
from subtypist.readers.tables.streams import Stream


def read_classes(path: Path, samples: Sequence[str] = ()) -> Sheet:
    """The names of the `samples` can show how numbered classes are meant."""
    stream = Stream(path)
    lines = [line.strip() for line in stream.lines() if line.strip()]
    if lines and lines[0].lower() == "#numeric":
        traits = {a.lstrip("# "): b.split() for a, b in zip(lines[1::2], lines[2::2], strict=False)}
        if len({len(cells) for cells in traits.values()}) == 1:
            return Sheet(stream.name, traits, "CLS")
    elif len(lines) >= 3 and lines[1].startswith("#"):
        names, labels = lines[1][1:].split(), " ".join(lines[2:]).split()
        if lines[0].split()[0] == str(len(labels)) and len(set(labels)) <= len(names):
            return _classes(stream.name, names, labels, samples)
    raise InputError(
        stream.name,
        "It is not a complete CLS file.",
        "It needs the numbers of samples and classes, then # and the class names, then one label "
        "for each sample.",
    )


def _classes(file: str, names: list[str], labels: list[str], samples: Sequence[str]) -> Sheet:
    """GSEA gives the first name to the first label used. Other programs give it to label 0."""
    if set(labels) <= set(names):
        return Sheet(file, {"class": labels}, "CLS")
    by_use = dict(zip(dict.fromkeys(labels), names, strict=False))
    classes = [by_use[label] for label in labels]
    by_position = {str(position): name for position, name in enumerate(names)}
    numbered = [by_position.get(label, "") for label in labels]
    if not all(numbered) or numbered == classes or _named_so(samples, classes):
        return Sheet(file, {"class": classes}, "CLS")
    if _named_so(samples, numbered):
        return Sheet(file, {"class": numbered}, "CLS")
    counts = [f"{name} {size:,}" for name, size in Counter(classes).items()]
    notice = caution("classes in order of use", file=file, first=labels[0], counts=counts)
    return Sheet(file, {"class": classes}, "CLS", notices=(notice,))


def _named_so(samples: Sequence[str], classes: list[str]) -> bool:
    pairs = zip(samples, classes, strict=False)
    fitting = sum(set(words_of(name)) <= set(words_of(sample)) for sample, name in pairs)
    return 2 * fitting > len(classes)
