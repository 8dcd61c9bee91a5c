"""Pages for preparing: the roster, encounters and imports."""
