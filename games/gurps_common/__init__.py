"""What the two GURPS games share.

`success`, `chances`, `contests`, `skills` and `damage` are pure rules. The other modules hold commands and wording,
which build on the referee, and no game's rules import them.
"""
