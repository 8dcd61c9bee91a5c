"""A typed line into an action or a request, with completion and help."""
