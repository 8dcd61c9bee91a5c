"""What the two GURPS games share.

`success`, `chances`, `contests`, `skills` and `damage` are pure rules. `checks` and `wording` build on the referee,
and no game's rules import them.
"""
