"""The files that learning systems import: one module for each."""
