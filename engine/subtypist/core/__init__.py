"""What every stage shares: cohorts, subtypes, notices, progress and a little mathematics."""
