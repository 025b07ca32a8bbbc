"""The methods paragraph, from the settings that the results keep, so from what really ran."""

from collections.abc import Iterator

from subtypist.characterize.gene_sets import FEWEST_GENES
from subtypist.cluster.elm_silhouette import elm_silhouettes
from subtypist.cluster.evidence.structure import SIMULATIONS
from subtypist.cluster.methods import METHODS
from subtypist.cluster.prognostic_genes import GENES
from subtypist.core.cohort import Cohort
from subtypist.core.software import Software
from subtypist.core.words import count, listing
from subtypist.narrative import outcome_methods
from subtypist.narrative.panel import panel_methods
from subtypist.narrative.subtypes import edit_sentence, headline, recommendation
from subtypist.narrative.validation import validation_methods
from subtypist.narrative.wording import sentence
from subtypist.pipeline import Analysis, Biology, Prognosis, Subtyping
from subtypist.settings import METHOD_TITLES
from subtypist.settings.presets import GASTRIC

SOURCES = {
    "Bair and Tibshirani 2004": "PLoS Biol 2:e108",
    "Benjamini and Hochberg 1995": "J R Stat Soc B 57:289",
    "Brunet et al. 2004": "Proc Natl Acad Sci USA 101:4164",
    "Cox 1972": "J R Stat Soc B 34:187",
    "Gillespie et al. 2022": "Nucleic Acids Res 50:D687",
    "Grambsch and Therneau 1994": "Biometrika 81:515",
    "Gray 1988": "Ann Stat 16:1141",
    "Irizarry et al. 2003": "Biostatistics 4:249",
    "Johnson et al. 2007": "Biostatistics 8:118",
    "Liberzon et al. 2015": "Cell Syst 1:417",
    "Monti et al. 2003": "Mach Learn 52:91",
    "Ng et al. 2001": "Adv Neural Inf Process Syst 14",
    "Shi and Xu 2017": "Sci Rep 7:4896",
    "Smyth 2004": "Stat Appl Genet Mol Biol 3:3",
    "Subramanian et al. 2005": "Proc Natl Acad Sci USA 102:15545",
    "Wang et al. 2018": "PLoS One 13:e0203824",
}
# A method without a description here goes by its title.
CLUSTERING = {
    "ensemble": "a consensus of Nyström spectral (Shi and Xu 2017) and extreme learning machine "
    "(Wang et al. 2018) clusterings",
    "csiscn": "CSISCN, spectral clustering by the Nyström approximation (Shi and Xu 2017)",
    "elm-cc": "ELM-CC, k-means on extreme learning machine features (Wang et al. 2018)",
    "consensus": "consensus clustering (Monti et al. 2003)",
    "nmf": "consensus non-negative matrix factorisation (Brunet et al. 2004)",
    "prognostic": "Nyström spectral and extreme learning machine clusterings of the "
    f"{GENES} genes of highest Cox score in four fifths of the patients (Bair and Tibshirani 2004)",
    "kmeans": "k-means",
    "hierarchical": "hierarchical clustering",
    "spectral": "spectral clustering (Ng et al. 2001)",
}
COLLECTIONS = {"hallmark": " (Liberzon et al. 2015)", "reactome": " (Gillespie et al. 2022)"}


def paragraph(analysis: Analysis) -> str:
    """Ready for a paper's methods section."""
    subtyping = analysis.subtyping
    sentences = [*_preparing(subtyping), *_clustering(subtyping)]
    sentences += map(edit_sentence, subtyping.edits)
    sentences += _survival(analysis.prognosis) if analysis.prognosis else []
    sentences += outcome_methods.sentences(analysis.prognosis) if analysis.prognosis else []
    sentences += _biology(analysis.biology) if analysis.biology else []
    if model := analysis.model:
        sentences.append(
            f"An extreme learning machine classifier (Wang et al. 2018) was trained on "
            f"{count(len(model.elm.gene_weights), 'gene')} and cross-validated."
        )
        if model.portable and analysis.validations:
            sentences.append(
                "Patients from other platforms were also scored by a ridge rule on each one's own "
                "deviations from the genes' levels, with their cohort's mix of subtypes estimated."
            )
    sentences += validation_methods(analysis)
    sentences += [panel_methods(analysis.lab_panel)] if analysis.lab_panel else []
    software = " and ".join(map(_cite, analysis.software))
    sentences.append(f"Analyses used {software} with random seed {subtyping.seed}.")
    return " ".join(sentences)


def references(text: str) -> list[tuple[str, str]]:
    """Each work that the text cites, with its source."""
    return [(cited, source) for cited, source in SOURCES.items() if cited in text]


def patients_chosen(cohort: Cohort) -> str:
    """Any filter, and how many samples were left out of the study for each reason."""
    gone = [each for each in cohort.exclusions if each.part == "the study"]
    reasons = "; ".join(f"{count(len(each.samples), 'sample')}, {each.reason}" for each in gone)
    chosen = f"Patients were chosen by the filter {cohort.filter}. " if cohort.filter else ""
    return (chosen + (f"Left out were: {reasons}." if gone else "")).strip()


def _cite(software: Software) -> str:
    libraries = ", ".join(f"{title} {version}" for title, version in software.libraries.items())
    return f"Subtypist {software.version}" + (f" ({libraries})" if libraries else "")


def _preparing(subtyping: Subtyping) -> Iterator[str]:
    prepared, cohort = subtyping.prepared, subtyping.cohort
    chosen = prepared.settings
    yield f"Expression data of {count(len(cohort.samples), 'patient')} were analysed."
    yield from filter(None, [patients_chosen(cohort)])
    if cohort.expression.rma:
        yield "Arrays were processed by RMA (Irizarry et al. 2003)."
    scale = sentence(prepared.steps[0].detail)
    yield f"The scale was {scale[0].lower()}{scale[1:]}"
    yield (
        f"Genes that were constant, or missing in over {chosen.max_missing:.0%} of patients, were "
        "removed, and any gene with several probes took that of widest interquartile range. "
        f"This left {count(len(prepared.columns), 'gene')}."
    )
    for filled in (step.detail for step in prepared.steps if step.name == "Imputation"):
        own_level = (
            ", moved by the patient's offset" if filled.kind == "imputed at own level" else ""
        )
        yield f"Any other gaps took the gene's median{own_level}."
    if chosen.quantile:
        yield "Values were quantile-normalised."
    if chosen.batch:
        yield f"Batches ({chosen.batch}) were corrected by ComBat (Johnson et al. 2007)."
    if prepared.levelling.offsets.any():
        yield "For clustering, each patient's offset from the gene means was removed."
    if prepared.levelling.limit:
        yield "All patients were given one detection limit."
    if prepared.levelling.trend:
        yield "A smooth trend in gene level, linear in each patient's depth, was also removed."


def _clustering(subtyping: Subtyping) -> Iterator[str]:
    chosen, prepared, evidence = subtyping.settings.discover, subtyping.prepared, subtyping.evidence
    if evidence is None:
        yield f"The {subtyping.level} subtypes were taken from the clinical column {chosen.labels}."
        return
    kept = {
        "top": " of highest variance",
        "mad": f" with a median absolute deviation above {prepared.settings.mad_threshold:g}",
        "all": "",
    }[prepared.settings.gene_filter]
    if prepared.settings.gene_filter == "top" and prepared.levelling.limit:
        kept += ", among those well above the detection limit,"
    scaling = "z-scored" if prepared.settings.zscore else "centred"
    method = CLUSTERING.get(chosen.method, METHOD_TITLES[chosen.method])
    if chosen.applies("tune_sigma") and chosen.tune_sigma:
        method += " as the comparator of Shi and Xu 2017"
    if subtyping.settings.as_published:
        method += ", with the published settings"
    if subtyping.settings.published_as == GASTRIC:
        method += " for gastric cancer"
    runs = count(chosen.runs or METHODS[chosen.method].runs, "run")
    if subtyping.search:
        runs += " at each σ"
    if chosen.single_run:
        runs += ", of which one is reported"
    yield (
        f"The {count(len(prepared.selected), 'gene')}{kept} were {scaling}, and patients were "
        f"grouped by {method} ({runs})."
    )
    if chosen.applies("kmeans_starts") and chosen.kmeans_starts:
        yield f"Each run had {count(chosen.kmeans_starts, 'k-means start')}."
    if subtyping.search:
        how = "was chosen without survival"
        if subtyping.adjusted_p is not None:
            how = (
                f"was chosen by log-rank p, which was corrected by repeating the choice on "
                f"{chosen.permutations:,} shuffles of survival; all other survival statistics are "
                "optimistic"
            )
        yield f"The kernel width (σ = {subtyping.search.sigma:g}) {how}."
    if subtyping.is_prognostic:
        yield (
            "Each run ordered its groups by risk, and each patient's group came from the runs that "
            "held them out. The log-rank p was raised, if need be, to that of repeating a "
            f"cross-validated gene selection on {chosen.permutations:,} shuffles of survival."
        )
    yield (
        f"From {min(subtyping.ks)} to {max(subtyping.ks)} groups were tried, and tested against "
        f"{SIMULATIONS} simulations of a single Gaussian cloud."
    )
    yield from _judging(subtyping)
    doubtful = subtyping.verdict in ("continuum", "technical")
    yield headline(subtyping) if doubtful else recommendation(evidence)
    if subtyping.level != evidence.recommended_k:
        yield f"The analyst chose {subtyping.level} groups in place of {evidence.recommended_k}."
    if subtyping.clustering and (own := elm_silhouettes(subtyping.clustering)):
        yield (
            f"The mean silhouette width was {evidence.silhouette[subtyping.level]:z.2f} over the "
            f"genes, and {own[subtyping.level]:.2f} in the space of the ELM features, which "
            "flatters it."
        )


def _judging(subtyping: Subtyping) -> Iterator[str]:
    if subtyping.trends:
        yield "Principal components that varied within all groups were first shrunk to the noise."
    if (comeback := subtyping.comeback) is None:
        return
    if subtyping.settings.discover.method == "ensemble":
        yield "Borders were settled by a Gaussian mixture with one shared covariance."
    yield (
        "Patients left out of a resampled run were assigned to its groups by linear discriminants; "
        f"{comeback.overall:.0%} returned to their own ({comeback.each.min():.0%} for the weakest "
        "group). Groups were joined into a tree by average linkage of their centres."
    )


def _survival(prognosis: Prognosis) -> Iterator[str]:
    if prognosis.survival is None or (model := prognosis.regression) is None:
        return
    yield (
        f"Outcome ({prognosis.survival.endpoint}) was estimated by the Kaplan-Meier method and "
        "compared by log-rank tests, with Holm's adjustment between pairs. Hazard ratios are from "
        "Cox models (Cox 1972) with Efron's method for ties, and proportional hazards were tested "
        "as by Grambsch and Therneau 1994."
    )
    if prognosis.singled_out is not None:
        yield "One subtype, chosen by the analyst, was compared with all others pooled."
    if model.covariates:
        factors = [
            f"{each.name} (against {each.reference})" if each.reference else each.name
            for each in model.covariates
        ]
        yield (
            f"The multivariable model held subtype, {listing(factors, 40)}, in the "
            f"{count(model.patients, 'patient')} with complete data; subtype's contribution was "
            "judged by a likelihood-ratio test and Harrell's C-index."
        )


def _biology(biology: Biology) -> Iterator[str]:
    yield (
        "Each subtype was compared with the rest by moderated t-tests (Smyth 2004), with false "
        "discovery rates within each subtype (Benjamini and Hochberg 1995)."
    )
    if sets := biology.enrichment:
        yield (
            f"Of {count(len(sets.names) + sets.untested, 'gene set')} in {sets.collection}"
            f"{COLLECTIONS.get(biology.settings.gene_sets, '')}, the {len(sets.names):,} with at "
            f"least {FEWEST_GENES} and at most half of the measured genes were tested by their "
            f"mean t, taking the larger p of two: against {biology.settings.set_shuffles:,} "
            "permutations of the patients, and against random genes. Enrichment scores and leading "
            "edges are those of GSEA (Subramanian et al. 2005)."
        )
    for score in biology.scores:
        name = score.association.variable.name
        yield f"The score {name} is the mean log expression of {listing(score.genes, 50)}."
    if any(score.against_rest for score in biology.scores):
        yield (
            "Each subtype's scores were compared with the rest by one-tailed Student's t-tests, "
            "in both directions and without adjustment."
        )
    if biology.clinical or biology.scores:
        yield (
            "Numbers were compared by Kruskal-Wallis tests, and categories by chi-square tests or, "
            "in two-by-two and sparse tables, Fisher's test."
        )
    if biology.known:
        yield (
            f"Agreement with {biology.known.variable.name} was measured by hypergeometric tests "
            "and the adjusted Rand index."
        )
