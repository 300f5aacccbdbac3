"""Document in, checked questions out."""
