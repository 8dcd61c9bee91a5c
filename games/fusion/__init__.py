"""Fusion: its rules, sheets, commands, narration and stock."""
