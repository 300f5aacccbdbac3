"""Tools for text in the current language. Those that know only English are in `en`."""
