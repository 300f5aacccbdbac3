"""A document's own questions, and their keys."""
