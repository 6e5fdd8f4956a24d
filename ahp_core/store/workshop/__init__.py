"""Workshops. Each kind of key has a module, which holds all that the key allows.

`facilitator` takes the decision's edit key, `participant` the join key with a phone's own key, and `public`
the projector's key or a read-only link. `codes` turns a typed code into the join key.
"""
