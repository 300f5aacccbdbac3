"""Measures the tasks on public data sets."""
