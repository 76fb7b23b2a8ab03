"""Playing over a network. Start at `protocol.py`, and then `host.py` and `guest.py`.

Only the wires, with `endpoints`, `quic_link` and `discovery`, touch a real network. They are
imported late.
"""
