"""The published networks, which we train ourselves. The default path imports none of this package."""
