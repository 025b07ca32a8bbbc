"""A panel, with its curve and its model."""

from subtypist.classify.panel import Panel
from subtypist.storage.codecs import ARRAY, NUMBER, WHOLE, Many, Record
from subtypist.storage.schema.model import MODEL

PANEL = Record(
    Panel,
    most=WHOLE,
    sizes=Many(WHOLE),
    accuracies=Many(NUMBER),
    balanced_accuracies=Many(NUMBER),
    full_accuracy=NUMBER,
    repeats=WHOLE,
    differences=ARRAY,
    model=MODEL,
)
