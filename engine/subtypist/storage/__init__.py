"""Saved studies, models and settings: their schemas, their migrations, and safe writing."""
