"""Fusion's commands, wording and views."""
