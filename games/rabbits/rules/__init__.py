"""The rabbits' GURPS, a file to a chapter. The numbers (G1, T15 and so on) are those of docs/gurps.md."""
