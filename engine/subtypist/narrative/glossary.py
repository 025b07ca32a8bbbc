"""What each table column means, in plain words."""

from subtypist.narrative import panel

COLUMN_HELP = {
    **panel.COLUMN_HELP,
    "confidence": "In discovery, the share of resampled runs that put the patient with this "
    "subtype. From a classifier, the chance that the call is right.",
    "family": "The level above the subtypes. Where they form no families, all are in F1.",
    "comes_back": "The share of the subtype's patients who return to it when a run has left them "
    "out. From 0.67 the subtype counts as reproducible.",
    "mostly_confused_with": "Where most of the others go.",
    "support": "The share of held-out patients who keep to their side of the split, on the side "
    "where fewer do.",
    "border": "At a gap, patients thin out between the two sides. A slice cuts a continuous trend. "
    "Otherwise there are too few patients to tell.",
    "come_back": "The share of all held-out patients who return to their group.",
    "weakest_comes_back": "That share for the group where it is lowest.",
    "biology": "Whether the study's subtypes are found in this cohort, with the same profiles.",
    "prognosis": "Whether their risks fall in the study's order, on the study's endpoint.",
    "likeness": "The correlation of the subtype's average profile in the two cohorts, on genes "
    "that did not assign the patients. From 0.6 the subtype counts as found.",
    "order_ratio": "The hazard ratio from the study's lowest-risk subtype to its highest, with the "
    "others spaced as in the study. Above 1 is the study's order.",
    "i_squared": "The share of the spread between cohorts that is more than chance.",
    "tau_squared": "The variance of the cohorts' true log hazard ratios.",
    "heterogeneity_p": "Below 0.05 where the cohorts disagree by more than chance.",
    "nearest": "The best-fitting subtype, even where the patient is unclassified.",
    "why_unclassified": "Why the classifier declined to make a call.",
    "k": "The number of groups.",
    "silhouette": "How much closer patients are to their own group than to the next one, from -1 "
    "to 1. Always measured on the genes, so that methods can be compared.",
    "elm_space_silhouette": "The silhouette among the ELM's own features, as the ELM-CC paper "
    "reports it. It flatters: with 3 nodes, pure noise scores about 0.25. Judge by the silhouette "
    "beside it.",
    "pac": "The share of patient pairs that are sometimes together and sometimes apart. Lower is "
    "better.",
    "cophenetic": "How well a tree sums up the consensus. Near 1 for clear-cut groups.",
    "delta_area": "The gain in area under the consensus CDF from one group fewer. It is above zero "
    "even for noise.",
    "gap": "How much tighter the groups are than in evenly spread data.",
    "run_agreement": "How alike two single runs are: 1 is identical, 0 is chance.",
    "sizes": "Patients in each group.",
    "dip_p": "Below 0.05 where patients thin out between the two groups. Otherwise they may be two "
    "ends of a gradient, or too small to tell.",
    "sigclust_p": "Below 0.05 where the two groups are further apart than two halves of one cloud. "
    "Descriptive: it reuses the data that made the groups.",
    "events": "Patients whose follow-up ended in death or relapse.",
    "median_months": "When half of the patients have had the event. Blank if that is not reached.",
    "survival_3_years": "The share free of the event at 3 years, with its 95% interval.",
    "survival_5_years": "The share free of the event at 5 years, with its 95% interval.",
    "hazard_ratio": "The rate of events against the reference group's, with its 95% interval. "
    "Above 1 is worse.",
    "p": "The chance of a difference this large if there were none.",
    "discovery_hazard_ratio": "The same ratio in the discovery cohort.",
    "same_direction": "Whether both cohorts put this subtype on the same side of the reference.",
    "unadjusted_p": "The log-rank p of this clustering alone. The smallest of many flatters.",
    "adjusted_p": "The chance that the best of all these comparisons would look this good if "
    "survival had nothing to do with any of them.",
    "stable_share": "The share of patients with a confidence of 0.8 or more.",
    "seconds": "The method's run time, for all numbers of groups together.",
    "share": "This subtype's share of the classified patients.",
    "discovery_share": "Its share of the cohort that the classifier was trained on.",
    "in_group_proportion": "The share of this subtype's patients whose most similar patient has "
    "the same call. Near 1 where the subtype really exists in this cohort.",
    "adjusted_rand": "Agreement of the calls with this column: 1 is identical, 0 is chance.",
    "same_name": "The share of nearest calls that equal this column's label.",
    "likeness_to_discovery": "The correlation of the fresh group's average profile with that of "
    "the discovery subtype that it is named after.",
    "caution": "Survival helped to choose these groups, so these numbers flatter them.",
    "comparison": "The level whose rate of events is compared, and the reference level.",
    "univariate_hr": "The hazard ratio from a model of this factor alone. Above 1 is worse.",
    "univariate_p": "The Wald p of this factor alone.",
    "multivariable_hr": "The hazard ratio between patients alike in all the other factors.",
    "multivariable_p": "The Wald p, allowing for all the other factors.",
    "missing": "Patients who have survival but lack this factor.",
    "proportional_hazards_p": "Below 0.05 where the hazard ratio changes during follow-up.",
    "c_index": "How often the model ranks two patients' outcomes rightly: 0.5 is chance. Measured "
    "on the patients that it was fitted to.",
    "likelihood_ratio_p": "Below 0.05 where subtype tells more than the covariates alone do.",
    "logrank_p": "The log-rank p of these two groups, before any adjustment.",
    "holm_p": "The log-rank p, adjusted by Holm's method for all the rows of this table.",
    "arms": "The treated arm, and the control arm that it is compared with.",
    "treated": "Patients in the treated arm who have the outcome and every covariate.",
    "controls": "Patients in the control arm who have the outcome and every covariate.",
    "treatment_hr": "The rate of events in the treated arm against the control arm's, allowing for "
    "the covariates. Below 1 favours the treated, who may also have been fitter.",
    "interaction_p": "Below 0.05 where the treatment's ratio differs between the subtypes. Judge "
    "by this, and not by each subtype's own p.",
    "odds_ratio": "The odds of a response against the control arm's, or the reference subtype's, "
    "allowing for the covariates. Above 1 is more responses.",
    "response_rate": "The share who responded, with its 95% interval.",
    "all_subtypes_p": "One test of whether any of the subtypes differ.",
    "mean_months": "The average time free of the event, counting only the months up to the limit.",
    "months_gained": "The mean less the reference subtype's, in months. Above 0 is better.",
    "cause": "The kind of event. A patient who has one kind can no longer have another.",
    "incidence_3_years": "The share who have had this kind of event by 3 years.",
    "incidence_5_years": "The share who have had this kind of event by 5 years.",
    "incidence_10_years": "The share who have had this kind of event by 10 years.",
    "gray_p": "Below 0.05 where this cause's cumulative incidence differs between the subtypes.",
    "log2_difference": "The subtype's mean less that of the rest. 1 is twice the expression, "
    "unless the data came as z-scores.",
    "t": "The difference in standard errors, by limma's moderated t.",
    "student_t": "The difference in standard errors, with one variance for both sides.",
    "lower_p": "The one-tailed p that the subtype scores lower than the rest. It holds only if you "
    "expected that subtype and direction beforehand.",
    "higher_p": "The one-tailed p that the subtype scores higher than the rest. It holds only if "
    "you expected that subtype and direction beforehand.",
    "fdr": "The false discovery rate: the share of chance findings among those this strong.",
    "genes": "How many of the set's genes the cohort measures.",
    "enrichment_score": "GSEA's score, from -1 to 1: how far the set gathers at one end of the "
    "ranked genes.",
    "z": "How far the set's mean t is above that of random genes, in standard errors. It orders "
    "the sets; judge them by the FDR.",
    "leading_edge": "The genes that make the enrichment score, the strongest first.",
    "test": "The test that fits this variable, on the patients who have a value.",
    "expected": "The patients that the two would share by chance.",
    "hypergeometric_p": "The chance of sharing at least this many patients.",
    "fisher_p": "Fisher's exact test, for sharing either more or fewer than by chance.",
}
