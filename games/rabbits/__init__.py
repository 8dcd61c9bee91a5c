"""GURPS for rabbits: its rules, sheets, commands, narration and stock."""
