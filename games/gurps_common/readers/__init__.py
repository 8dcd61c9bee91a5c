"""Readers for GURPS characters kept elsewhere. Each makes a `Record`, which a game turns into its own sheet."""
