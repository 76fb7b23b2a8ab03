"""What the player says of somebody else's file: what its symbols mean, and how large they are."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

SCALES: Final = {"tiles": 4, "cells": 2, "pieces": 1}
"""The side of one symbol, in pieces."""


@dataclass(frozen=True)
class Legend:
    meanings: Mapping[str, str] = field(default_factory=dict)
    scale: str | None = None


NO_LEGEND: Final = Legend()
