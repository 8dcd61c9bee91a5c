"""The rules of the fourth edition, by chapter. U1 to U27 are the headings of docs/gurps4.md."""
