"""Int8 graphs of a model's matrix work, and what runs them. The writer and the checker are both made of these."""
