"""Fusion's rules, a file to a chapter. The numbers (F1, F2 and so on) are those of docs/fusion.md."""
