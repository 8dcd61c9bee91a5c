"""One running campaign: commands, questions, undo, wording and views."""
