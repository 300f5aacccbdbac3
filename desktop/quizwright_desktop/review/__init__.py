"""Shows and edits the items of a result."""
