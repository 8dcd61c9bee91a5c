"""Events into words: the log's arithmetic and the story."""
