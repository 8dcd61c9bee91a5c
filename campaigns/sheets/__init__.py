"""Characters and encounters as people write them: the schema, and reading its values."""
