"""Finds people and their fields in files and in pasted text."""
