"""GURPS's commands, wording and views."""
