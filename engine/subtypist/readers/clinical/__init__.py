"""Clinical files, and how their rows belong to the samples."""
