"""Runs the checker, a DeBERTa-v3 model, on the graphs and processors of the decoder."""
