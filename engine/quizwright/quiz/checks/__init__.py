"""Verifies drafts and options in the same way, whoever wrote them."""
