"""Which files make a cohort, and how to read them."""

import reprlib
from dataclasses import dataclass, field
from pathlib import Path

from subtypist.settings.option import AUTO, SettingsGroup, setting

SCALE_TITLES = {
    "counts": "read counts",
    "log-counts": "logged read counts",
    "linear": "linear",
    "ratios": "ratios",
    "fractions": "RSEM scaled estimates",
    "log": "log",
    "z": "z-scores",
    "ct": "qPCR Ct values",
}


@dataclass(frozen=True, repr=False)
class ReadSettings(SettingsGroup):
    """How to read one cohort's files. A blank or "auto" value is worked out from the file."""

    scale: str = setting(
        AUTO,
        "Scale",
        "What the expression values are. Counts, linear values, ratios and fractions (RSEM scaled "
        "estimates) are log-transformed once; log values and z-scores are used as they are. "
        "log-counts are log(count + 1). With ct (also for delta Ct), low values mean much RNA.",
        choices=(AUTO, *SCALE_TITLES),
        advanced=False,
    )
    endpoint: str = setting(
        "",
        "Endpoint",
        "The outcome to use where there are several, such as OS, DFS or PFS; or none.",
        from_data=True,
        advanced=False,
    )
    filter: str = setting(
        "",
        "Patient filter",
        "Keep only the patients who meet every condition, such as: stage=2,3; age>=50; sex!=male",
        advanced=False,
        example="stage=2,3",
    )
    orientation: str = setting(
        AUTO,
        "Genes are in",
        "Whether each row or each column of the expression table is a gene.",
        choices=(AUTO, "rows", "columns"),
    )
    sheet: str = setting(
        "", "Expression sheet", "The workbook's sheet with the expression values.", from_data=True
    )
    gene_column: str = setting(
        "",
        "Gene ID column",
        "The expression table's column of gene IDs (of sample IDs, if genes are in columns).",
    )
    annotation_columns: str = setting(
        "",
        "Annotation columns",
        "Further columns of the expression table that hold no expression values, with commas "
        "between them.",
        commas=True,
    )
    id_type: str = setting(
        AUTO,
        "Gene ID type",
        "What the gene IDs are. Numbers are translated only as Entrez IDs. Probes and other IDs "
        "are translated only by an annotation.",
        choices=(AUTO, "symbol", "ensembl", "entrez", "probe", "other"),
    )
    value_column: str = setting(
        "",
        "Value column",
        "The measure to read where each sample has several, such as tpm_unstranded in STAR files "
        "or raw_count in Firehose files.",
    )
    decimal: str = setting(
        AUTO,
        "Decimal mark",
        "Whether 1,234 is a little over one (comma) or over a thousand (point).",
        choices=(AUTO, "point", "comma"),
    )
    repeated_names: str = setting(
        AUTO,
        "Repeated sample names",
        "Whether to keep the first or all of the samples that share a name. Left on auto, you are "
        "asked.",
        choices=(AUTO, "first", "all"),
    )
    keep_normals: bool = setting(
        False,
        "Keep normal tissue",
        "Keep normal tissue, controls, cell lines, xenografts and organoids beside the tumours.",
    )
    keep_repeats: bool = setting(
        False,
        "Keep repeated samples",
        "Keep every sample of a patient, such as replicates and recurrences, not only the primary "
        "tumour.",
    )
    clinical_sheet: str = setting(
        "", "Clinical sheet", "The workbook's sheet with the clinical table.", from_data=True
    )
    id_column: str = setting(
        "", "Sample ID column", "The clinical column that holds the sample IDs.", column=True
    )
    time_column: str = setting(
        "", "Time column", "The clinical column with each patient's follow-up time.", column=True
    )
    event_column: str = setting(
        "",
        "Event column",
        "The clinical column that says whether follow-up ended in the event (death or relapse).",
        column=True,
    )
    event_value: str = setting(
        "",
        "Event value",
        "The value in the event column that means the event happened. Put commas between several.",
        commas=True,
    )
    time_unit: str = setting(
        AUTO,
        "Time unit",
        "The unit of the time column. Results are always shown in months.",
        choices=(AUTO, "days", "weeks", "months", "years"),
    )
    follow_up_column: str = setting(
        "",
        "Last follow-up column",
        "The time or date of last contact, where patients without the event have it in a column "
        "of their own.",
        column=True,
    )
    start_date_column: str = setting(
        "",
        "Start date column",
        "The date of diagnosis or surgery, where time is to be counted between two dates.",
        column=True,
    )
    end_date_column: str = setting(
        "", "End date column", "The date of the event or of last contact.", column=True
    )
    date_order: str = setting(
        AUTO,
        "Date order",
        "Whether 01/02/2020 is in February (day-first) or in January (month-first).",
        choices=(AUTO, "day-first", "month-first"),
    )


@dataclass(frozen=True)
class Source:
    """An expression entry is a file or a folder. Several make one cohort, each as a batch."""

    expression: tuple[Path, ...]
    clinical: tuple[Path, ...] = ()
    annotation: tuple[Path, ...] = ()
    settings: ReadSettings = field(default_factory=ReadSettings)

    def __repr__(self) -> str:
        return f"<Source of {reprlib.repr([path.name for path in self.paths])}>"

    @property
    def paths(self) -> tuple[Path, ...]:
        return self.expression + self.clinical + self.annotation
