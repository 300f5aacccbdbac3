"""One reader for each format that keeps its text as text, and what those readers share."""
