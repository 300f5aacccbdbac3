"""Model files, device choice and the two back ends."""
