"""Who is in the study: what each sample is, whose it is, and whether the filter lets it in."""
