"""The plans that the app makes, for `auto` and for a forecast."""
