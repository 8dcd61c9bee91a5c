"""A line on its way in: how it is read just now, and what it would do."""
