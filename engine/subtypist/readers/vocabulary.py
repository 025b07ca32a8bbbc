"""What the names of columns say about their content. Patterns apply to `plain` names."""

import re

from subtypist.readers.names import plain, words_of

_SYMBOL = re.compile(
    r"(pr|pg)?(hugo|hgnc|official|approved|ilmn)?(gene)?symbols?|(external|associated)?gene(short)?names?|hgnc|hugo"
    r"|identifier|genes?|geneassignment|ilmngene|pggenes"
)
_ENTREZ = re.compile(r".*entrez.*|(pr|ncbi)?geneids?|locuslink(id)?|egid")
_FEATURE = re.compile(
    r".*probe(set)?(id|name)?|idref|.*ensembl.*|ensg(id)?|(feature|transcript|target|mirna)s?(id)?"
    r"|(hybridization|compositeelement)ref|trackingid|transcriptclusterid|transcriptids"
    r"|genestableid(version)?|(majority)?proteinids?|(pg)?proteingroups?|uniprot(id)?"
)
_TRANSCRIPT = re.compile(
    r"(ensembl)?(transcript|isoform|tx|enst)(stable)?(id|name)?(version)?|tname"
)
_ABOUT_GENES = re.compile(
    r"(gene|transcript|tx|effective|eff|exon)?(description|title|name|(bio)?type|length|strand"
    r"|chr|chrom(osome)?(name)?|(start|end|stop)(pos|position)?)"
    r"|seqnames?|width|locus|cytoband|gccontent|gweight|refseq(id)?|unigene(id)?|accession|gbacc"
    r"|hgncid|.*(detection|abscall|nbeads|beadstd|arraystdev|narrays|minsignal|maxsignal).*"
    r"|index|rownumber|notes?|comments?|remarks?|annotations?|controltype|.+flags?"
)
_PATIENT = re.compile(
    r"(bcr|unique)?(patient|case|subject|participant|donor|individual)(submitter)?"
    r"(id|identifier|barcode|code|no|nr|number)?|cases(submitter|case)id|u?subjid|p(a?t)?id"
)
_SAMPLE = re.compile(
    r"(bcr|tumou?r)?(sample|specimen|array|submitter)s?(id|name|barcode)?(samples)?"
    r"|barcode|geoaccession|filename|samples(submitter|sample)id"
)
_CLINICAL_WORD = re.compile(
    "time|event|status|age|sex|gender|stage|grade|os|dfs|rfs|pfs|pfi|dss|dmfs|survival|vital|death"
    "|label|subtype|class|group|batch|histology|months|days|years|futime|fustat|treatment"
)


def names_symbols(name: str) -> bool:
    """Whether a column of this name holds gene symbols."""
    return bool(_SYMBOL.fullmatch(plain(name)))


def names_entrez(name: str) -> bool:
    """Whether a column of this name holds Entrez IDs."""
    return bool(_ENTREZ.fullmatch(plain(name)))


def names_transcripts(name: str) -> bool:
    """Whether a column of this name holds transcript IDs."""
    return bool(_TRANSCRIPT.fullmatch(plain(name)))


def names_probes(name: str) -> bool:
    """Whether a column of this name holds probe IDs."""
    return bool(re.fullmatch(r".*probe.*|idref|reporter.*|systematicname", plain(name)))


def names_ensembl_genes(name: str) -> bool:
    """Whether a column of this name holds Ensembl gene IDs."""
    return bool(re.fullmatch(r"(ensembl(gene)?|ensg|genestable)(id)?(version)?", plain(name)))


def names_genes(name: str) -> bool:
    """Whether a column of this name holds gene symbols or IDs."""
    return names_symbols(name) or names_entrez(name) or names_ensembl_genes(name)


def names_features(name: str) -> bool:
    """Whether a column of this name holds the IDs of anything that is measured."""
    return names_genes(name) or names_transcripts(name) or bool(_FEATURE.fullmatch(plain(name)))


def names_patients(name: str) -> bool:
    """Whether a column of this name holds patient IDs."""
    return bool(_PATIENT.fullmatch(plain(name)))


def names_samples(name: str) -> bool:
    """Whether a column of this name holds sample or patient IDs."""
    return names_patients(name) or bool(_SAMPLE.fullmatch(plain(name)))


def names_ids(name: str) -> bool:
    """Whether a column of this name holds IDs of any kind."""
    return plain(name) in ("id", "name") or names_features(name) or names_samples(name)


def describes_genes(name: str) -> bool:
    """Whether a column of this name holds annotation of genes, such as their length."""
    return plain(name) == "id" or names_features(name) or bool(_ABOUT_GENES.fullmatch(plain(name)))


def describes_patients(name: str) -> bool:
    """Numbered names such as group1 and OS_12 are samples."""
    words = words_of(name)
    return any(map(_CLINICAL_WORD.fullmatch, words)) and not any(map(str.isdigit, words))
