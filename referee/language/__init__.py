"""The pieces of the command language: words, names, times and dice."""
