"""Document and query in, sentences with their evidence out."""
