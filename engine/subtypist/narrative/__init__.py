"""Results and notices as sentences, the same in the window, the command line and the report."""
