"""The left side of the window: the documents, or a person's fields."""
