"""Readers for characters kept elsewhere: GCS sheets and stat blocks."""
