"""Stat blocks, read in four stages, which `blocks` runs in turn.

1. Pasted text is made plain: `text` and `tables`.
2. It is cut into blocks, and each is named: `splitting` and `names`.
3. A block's lines are joined, and sorted into figures and passages: `wrapping` and `sections`.
4. Those are read: `figures`, `skills`, `armor`, and `attacks` with `weapon_text`, `handling` and `parries`.

Whatever a stage does not turn into a figure it adds to the sheet's `unread`, so that every word is accounted for.

`labels`, `lists` and `attack_starts` recognize the shapes of text that several stages look for. A "mask" is a text of
the same length with everything in brackets hidden.
"""
