"""The words that people use for the program's own, in English, Danish and Norwegian."""
