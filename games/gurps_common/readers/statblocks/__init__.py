"""Stat blocks: the text is made plain, cut into blocks, sorted into sections, and then read."""
