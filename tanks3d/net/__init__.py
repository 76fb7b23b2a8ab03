"""Playing over a network. Only `transport` and `discovery` touch one, and are imported late."""
