"""Format 1 to format 2. This changes the parsed JSON in place, and knows no class.

A record that several others refer to is one dictionary here, so each step first checks whether it
has been taken already. Fields that format 2 added with a default are left to it.

Format 1 referred to a subtype by its name, so the names at the time of saving become the keys.
"""

from subtypist.storage.codecs import Json, Store

RELEASE = "0.1.0"
# Format 1 held these as sentences. The words are that release's, and so never change.
RULES = {"gap statistic": "gap statistic", "silhouette": "silhouette", "leaves a gap": "dips"}
PROBES, WEAK_MATCH = " are probes, not genes.", "The fresh clustering found nothing much like"


def migrate_model(model: Json, store: Store) -> None:
    if "yardsticks" in model:
        model["cross_validation"] = model.pop("yardsticks")
        model["subtypes"] = _keyed(model["subtypes"])
        provenance = model["provenance"]
        model["provenance"] = provenance | {"finding": _quoted(provenance["finding"], "note")}


def migrate_study(study: Json, store: Store) -> None:
    runs = study["runs"]
    for given in (study["input"], *study["validation_inputs"], *(run["input"] for run in runs)):
        if given["cohort"]:
            _cohort(given["cohort"])
    for number, run in enumerate(runs, start=1):
        run["key"] = f"run{number}"
        run["analysis"] = _analysis(run["analysis"], store)
    study["runs_made"] = len(runs)
    analyses = [run["analysis"] for run in runs]
    names = [name for each in analyses for name in each["subtyping"]["subtypes"]["names"]]
    # Spelled alike everywhere, so that results whose choices were the study's are still current.
    for page, part in (("survival", "prognosis"), ("biology", "biology")):
        study[page] = _spelled_as(names, study[page])
        for result in filter(None, (each[part] for each in analyses)):
            result["settings"] = _spelled_as(names, result["settings"])


def _quoted(text: str, severity: str = "caution") -> Json:
    return {"kind": "saved text", "severity": severity, "values": {"text": text}}


def _keyed(subtypes: Json) -> Json:
    return subtypes | {"keys": subtypes["names"]}


def _spelled_as(names: list[str], choices: Json) -> Json:
    """A name could be chosen in any letter case, whereas a key is exact."""
    spellings = {name.casefold(): name for name in names}
    spelled = dict(choices)
    for setting in choices.keys() & {"reference", "against_rest", "subtype_shown"}:
        if choices[setting] not in names:
            spelled[setting] = spellings.get(choices[setting].casefold(), choices[setting])
    return spelled


def _cohort(cohort: Json) -> None:
    if "layers" in cohort:
        return
    moved = ("features", "genes", "values", "declared_scale", "rma")
    cohort["layers"] = [{"kind": "expression", **{name: cohort.pop(name) for name in moved}}]
    cohort["notices"] = [_read_notice(text) for text in cohort.pop("warnings")]
    for survival in filter(None, (cohort["survival"], *cohort["endpoints"])):
        if "time" in survival:
            survival["months"] = survival.pop("time")


def _read_notice(text: str) -> Json:
    if PROBES not in text:
        return _quoted(text)
    file = text.partition(PROBES)[0].removeprefix("The IDs in ")
    return {"kind": "probe ids", "severity": "caution", "values": {"file": file}}


def _analysis(old: Json, store: Store) -> Json:
    subtyping = _subtyping(old["subtyping"], store)
    if old["model"]:
        migrate_model(old["model"], store)
    if old["comparison"]:
        _cohort(old["comparison"]["cohort"])
    return old | {
        "subtyping": subtyping,
        "software": [{"version": RELEASE}],
        "validations": [_validation(each, store) for each in old["validations"]],
        "prognosis": old["prognosis"] and _prognosis(old["prognosis"], subtyping["subtypes"]),
        "biology": old["biology"] and _biology(old["biology"]),
    }


def _subtyping(old: Json, store: Store) -> Json:
    subtyping = old["discovery"] | {name: old[name] for name in old.keys() - {"discovery"}}
    _prepared(subtyping["prepared"])
    evidence = subtyping["evidence"]
    if evidence and (reason := evidence.pop("reason", None)):
        evidence["rule"] = next(rule for words, rule in RULES.items() if words in reason)
    subtyping["subtypes"] = _keyed(old["subtypes"])
    subtyping["finding"] = _verdict(subtyping, store)
    return subtyping


def _prepared(prepared: Json) -> None:
    if "offsets" in prepared:
        _cohort(prepared["cohort"])
        prepared["levelling"] = {"offsets": prepared.pop("offsets")}
        steps = prepared["steps"]
        prepared["steps"] = [step | {"detail": _quoted(step["detail"], "note")} for step in steps]


def _verdict(subtyping: Json, store: Store) -> Json:
    """By the rule of that release, so that a study goes on saying what it said."""
    k, evidence = len(subtyping["subtypes"]["keys"]), subtyping["evidence"]
    confidence = store.read_array(subtyping["confidence"])
    stable = float((confidence >= 0.8).mean())
    if evidence is None:
        column = subtyping["settings"]["discover"]["labels"]
        values = {"k": k, "patients": len(confidence), "column": column}
        return {"kind": "given", "severity": "note", "values": values}
    if (p := evidence["structure_p"]) >= 0.05:
        return {"kind": "continuum", "severity": "alarm", "values": {"k": k, "p": p}}
    if stable < 0.5:
        return {"kind": "unstable", "severity": "caution", "values": {"k": k, "stable": stable}}
    apart = all(float(pair["dip_p"]) < 0.05 for pair in subtyping["pairs"])
    kind = "distinct" if apart else "overlapping"
    return {"kind": kind, "severity": "note", "values": {"k": k, "stable": stable}}


def _validation(old: Json, store: Store) -> Json:
    _cohort(old["cohort"])
    if classification := old["classification"]:
        _cohort(classification["calls"]["cohort"])
        migrate_model(classification["calls"]["model"], store)
    # Weak matches are now worded when shown, under the subtypes' names of the day.
    notices = [_quoted(text) for text in old["notes"] if not text.startswith(WEAK_MATCH)]
    if old["refusal"]:
        notices.append(_quoted(old["refusal"], "alarm"))
    return {name: old[name] for name in ("cohort", "classification", "replication")} | {
        "notices": notices
    }


def _prognosis(old: Json, subtypes: Json) -> Json:
    prognosis = dict(old)
    prognosis["notices"] = [_quoted(text) for text in prognosis.pop("skipped")]
    if old["regression"]:
        one, keys = old["singled_out"], subtypes["keys"]
        regression = prognosis["regression"] = dict(old["regression"])
        *covariates, subtype = regression.pop("factors")
        regression["subtype"] = _factor(subtype, keys if one is None else [keys[one], " rest"])
        regression["covariates"] = [_factor(each, each["levels"]) for each in covariates]
        regression["degrees_of_freedom"] = regression.pop("terms")
    return prognosis


def _factor(old: Json, levels: list[str]) -> Json:
    def named(term: Json) -> Json:
        return term | {"level": None if term["level"] is None else levels[term["level"]]}

    def effect(old: Json) -> Json:
        return old and old | {"terms": [named(term) for term in old["terms"]]}

    return {
        "name": old["name"],
        "reference": levels[old["reference"]] if levels else None,
        "missing": old["missing"],
        "alone": effect(old["alone"]),
        "adjusted": effect(old["adjusted"]),
    }


def _biology(old: Json) -> Json:
    biology = dict(old)
    biology["notices"] = [_quoted(text) for text in biology.pop("skipped")]
    if old["refusal"]:
        values = {"reason": old["refusal"]}
        biology["refusal"] = {"kind": "refused", "severity": "caution", "values": values}
    else:
        biology["refusal"] = None
    return biology
