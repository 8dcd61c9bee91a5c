"""The way in: the command line, the Textual app, line mode and the terminal guard."""
