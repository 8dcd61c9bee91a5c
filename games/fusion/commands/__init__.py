"""Fusion's commands, and the actions that they parse to."""
