"""Fits the judge of drafts and options to model-labelled examples."""
