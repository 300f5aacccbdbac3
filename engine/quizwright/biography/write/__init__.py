"""Turns an infobox into checked sentences."""
