"""Magic in words: previews, rows, the log and the story. It is loaded when a spell is first used."""
