"""What a cohort's notices say."""

from subtypist.narrative.wording import sentence


def told(cohort):
    """Each notice's values by its kind. A notice that its template does not fit raises."""
    for notice in cohort.notices:
        sentence(notice)
    return {notice.kind: notice.values for notice in cohort.notices}
