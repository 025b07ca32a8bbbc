"""Format 2, field by field. The names here are those in files, whatever the classes are called."""
