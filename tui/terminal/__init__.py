"""The full-screen program on the local terminal."""
