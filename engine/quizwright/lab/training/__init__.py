"""Rebuilds the trained weights that ship in assets."""
