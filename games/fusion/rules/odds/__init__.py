"""Exact chances, from the same functions that judge a roll in play."""
