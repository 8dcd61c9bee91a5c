"""Measurements of the installed program on a real pty: `python -m benchmarks`."""
