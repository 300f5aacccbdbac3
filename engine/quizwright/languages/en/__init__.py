"""Tools for English text that the three tasks share."""
