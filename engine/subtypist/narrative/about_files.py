"""The wording of notices about expression files and their genes."""

TEMPLATES: dict[str, str] = {
    # Files and folders
    "files not read": (
        "Not read, being damaged, incomplete or unlike the other samples' files: {files:list 10}. "
        "Check that no sample is missing."
    ),
    "different measures": (
        "The files give different measures ({measures:list}), and samples may group by that."
    ),
    "only shared features": (
        "Only the {shared:,} features that are in every file are used; the largest file has "
        "{most:,}, and {file} has {fewest:,}."
    ),
    # Tables
    "unlike the samples": (
        "In {file}, these were set aside, as their values are unlike the samples': "
        "{columns:list 12}. If one is a sample, put a number in its name."
    ),
    "repeats averaged": (
        "In {file}, a sample has several values of one gene ({rows:count further row}). They were "
        "averaged, as suits replicate wells. If they are different samples, name them apart."
    ),
    # Genes
    "probe ids": (
        "The IDs in {file} are probes, not genes. Download the platform's table from its GPL page "
        "at GEO (ncbi.nlm.nih.gov/geo), or a CHIP file from MSigDB, and add it as the annotation."
    ),
    "transcript ids": (
        "The IDs are transcripts, not genes, and are used as they are. Add a table of transcripts "
        "and their genes (tx2gene), or the GTF file that the reads were counted against, as the "
        "annotation."
    ),
    "probes not listed": (
        "{annotation:list} lists only {listed:,} of the {total:,} probes in {file}, and the others "
        "are left out. It may be for another platform."
    ),
    "transcripts not listed": (
        "{annotation:list} lists only {listed:,} of the {total:,} transcripts in {file}, and the "
        "others are left out. It may be for another release."
    ),
    "genes as dates": (
        "A spreadsheet turned {dates:count gene name} in {file} into dates that could each be more "
        "than one gene: {dates:list}. They are kept as written."
    ),
    # NanoString
    "lanes out of focus": (
        "In {lanes:count lane}, under {least:.0%} of the fields of view were counted: "
        "{lanes:list 12}. They stay in the cohort; consider leaving them out."
    ),
    "lanes of odd density": (
        "In {lanes:count lane}, the binding density is outside {low:g} to {high:g}: "
        "{lanes:list 12}. They stay in the cohort; consider leaving them out."
    ),
}
