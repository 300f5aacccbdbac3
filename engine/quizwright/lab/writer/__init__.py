"""Trains the adapter with which our language model writes questions."""
