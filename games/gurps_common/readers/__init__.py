"""Readers for GURPS characters kept elsewhere. Each makes a `ForeignSheet`, which a game turns into its own sheet."""
