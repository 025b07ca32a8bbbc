"""NanoString nCounter: RCC files, nSolver's exports, and their normalisation."""
