"""Finds molecular subtypes of cancer in gene-expression data. Start at `subtypist.pipeline`."""

__version__ = "0.1.1"
