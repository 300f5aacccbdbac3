"""Teaches the checker to tell a right key from one that only has the words of the text."""
