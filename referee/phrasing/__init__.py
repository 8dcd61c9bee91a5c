"""The second reading: a line that the parser refuses, put as the plain commands that it could mean."""
