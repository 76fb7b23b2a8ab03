"""Playing over a network. Start at `protocol.py`, and then `host.py` and `guest.py`.

Only `transport`, `quic_link` and `discovery` touch a real network, and they are imported late.
"""
