"""A saved campaign on disk: the save, its history, the journal and the lock."""
