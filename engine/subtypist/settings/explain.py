"""The choices made after clustering. Changing them never changes the subtypes."""

from dataclasses import dataclass, field
from typing import Any

from subtypist.errors import InputError
from subtypist.settings.option import SettingsGroup, setting

NO_GENE_SETS = "none"
OWN_GENE_SETS = "own"
GENE_SET_TITLES = {
    "hallmark": "Hallmark",
    "reactome": "Reactome",
    OWN_GENE_SETS: "Own GMT file",
    NO_GENE_SETS: "None",
}


@dataclass(frozen=True)
class Covariate:
    """A clinical column in a Cox model. With a `cut`, it has two levels: below that number or
    level, and from it up. Otherwise its levels are compared with the `reference`."""

    column: str
    cut: str = ""
    reference: str = ""

    @classmethod
    def parse(cls, text: str) -> "Covariate":
        if "=" in text:
            column, _, reference = text.partition("=")
            return cls(column.strip(), reference=reference.strip())
        column, _, cut = text.partition("@")
        return cls(column.strip(), cut.strip())

    def __str__(self) -> str:
        cut = f" cut at {self.cut}" if self.cut else ""
        return self.column + cut + (f" against {self.reference}" if self.reference else "")


@dataclass(frozen=True)
class Signature:
    name: str
    genes: tuple[str, ...] = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "Signature":
        name, _, genes = text.rpartition("=")
        return cls.listing(name, genes)

    @classmethod
    def listing(cls, name: str, genes: str) -> "Signature":
        listed = tuple(dict.fromkeys(genes.replace(",", " ").replace(";", " ").split()))
        return cls(name.strip() or " + ".join(listed[:3]), listed)


@dataclass(frozen=True)
class GeneSets:
    """A collection, by its content, so that a study does not depend on where the file was."""

    name: str
    sets: dict[str, tuple[str, ...]] = field(repr=False)


def _entries(label: str, help: str, parse: Any) -> Any:
    return setting((), label, help, entry=parse, advanced=False)


@dataclass(frozen=True, repr=False)
class SurvivalSettings(SettingsGroup):
    outcome: str = setting(
        "",
        "Endpoint",
        "Which of the cohort's endpoints to compare the subtypes on. The subtypes stay the same.",
        from_data=True,
        advanced=False,
    )
    cut_off_months: int = setting(
        0,
        "Follow-up cut-off, months",
        "Treat patients followed for longer as free of the event at this time. 0 uses all of the "
        "follow-up.",
        limits=(0, 1200),
        zero="none",
        advanced=False,
    )
    reference: str = setting(
        "",
        "Reference subtype",
        "The subtype that hazard ratios are against. Unless set, the largest that has events.",
        from_data=True,
        subtype=True,
        advanced=False,
    )
    against_rest: str = setting(
        "",
        "One subtype against the rest",
        "Pool all other subtypes, in the curves and in the Cox models.",
        from_data=True,
        subtype=True,
        advanced=False,
    )
    covariates: tuple[Covariate, ...] = _entries(
        "Adjust for",
        "Clinical columns for the Cox models. Write stage for a column as it is, age@65 to cut it "
        "in two, or sex=female to set its reference level.",
        Covariate.parse,
    )
    restricted_months: int = setting(
        0,
        "Restricted mean up to, months",
        "Compare the subtypes' average months free of the event, up to this time. At 0, that is "
        "done only where their hazards are not proportional.",
        limits=(0, 1200),
        zero="where hazards cross",
        advanced=False,
    )
    treatment: str = setting(
        "",
        "Treatment",
        "A clinical column that says how each patient was treated. Treated and control patients "
        "are compared within each subtype. Unless treatment was randomised, this is confounded.",
        from_data=True,
        advanced=False,
    )
    treated: str = setting(
        "",
        "Treated arm",
        "The value, or values, of the treatment column that count as treated. Unless set, all but "
        "the control arm.",
        from_data=True,
        commas=True,
        advanced=False,
    )
    control: str = setting(
        "",
        "Control arm",
        "The value, or values, of the treatment column that the treated are compared with. Unless "
        "set, one such as no, 0 or placebo.",
        from_data=True,
        commas=True,
        advanced=False,
    )
    response: str = setting(
        "",
        "Response",
        "A clinical column that says who responded, such as pCR or RD. It is compared between the "
        "subtypes and, with a treatment, between the arms.",
        from_data=True,
        advanced=False,
    )
    responders: str = setting(
        "",
        "Counts as a response",
        "The values of the response column that mean a response, with commas between them. Unless "
        "set, those such as yes, 1, pCR, CR and PR.",
        commas=True,
        example="CR, PR",
        advanced=False,
    )

    def applies(self, name: str) -> bool:
        if name in ("treated", "control"):
            return bool(self.treatment or getattr(self, name))
        return name != "responders" or bool(self.response or self.responders)


@dataclass(frozen=True, repr=False)
class BiologySettings(SettingsGroup):
    subtype_shown: str = setting(
        "",
        "Subtype shown",
        "Show the volcano and running-score plots of this subtype alone.",
        from_data=True,
        subtype=True,
        advanced=False,
    )
    gene_shown: str = setting(
        "", "Find a gene", "A gene to show by subtype, such as ESR1.", advanced=False
    )
    gene_sets: str = setting(
        "hallmark",
        "Gene sets",
        "The pathways to test: 50 broad Hallmark processes, about 1,600 Reactome pathways, or "
        "your own GMT file.",
        choices=tuple(GENE_SET_TITLES),
        advanced=False,
    )
    set_shown: str = setting(
        "",
        "Gene set shown",
        "The gene set in the running-score plot. Unless set, each subtype's top one.",
        from_data=True,
        advanced=False,
    )
    known_labels: str = setting(
        "",
        "Compare with column",
        "A clinical column of known classes or mutations to cross with the subtypes. Unless set, "
        "one whose name has 'label' or 'subtype' in it.",
        column=True,
        advanced=False,
    )
    set_shuffles: int = setting(
        1000,
        "Gene-set shuffles",
        "How often the patients' subtypes are shuffled to judge the gene sets. More give finer "
        "p-values, and take longer.",
        limits=(100, 10_000),
    )
    signatures: tuple[Signature, ...] = _entries(
        "Own signatures",
        "A score for each patient: the mean log expression of some genes. Write "
        "'TP53 activity=CDKN1A,MDM2'.",
        Signature.parse,
    )
    tracks: tuple[str, ...] = _entries(
        "Heatmap tracks",
        "Clinical columns to show above the heatmap. Unless set, the four that differ most "
        "between the subtypes.",
        str,
    )
    # Not an option, as it is a file's content.
    own_sets: GeneSets | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.gene_sets == OWN_GENE_SETS and self.own_sets is None:
            raise InputError(
                "", "No gene sets of your own are loaded.", "Give a GMT file.", setting="gmt"
            )
