"""The translations of what the table hears: a `.po` file for each language, and the `.mo` file made from it."""
