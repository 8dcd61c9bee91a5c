"""Maps from other programs, and from plain text (M10)."""
