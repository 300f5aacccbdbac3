"""Finds the key terms of a document, and gives each a checked definition."""
