"""Tools that know only English."""
