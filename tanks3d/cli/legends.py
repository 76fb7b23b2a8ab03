"""The legend that `--legend`, `--scale` and `--lines` give, or that `--legend guess` asks for."""

import os
import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Final

from tanks3d.cli.streams import warn
from tanks3d.levels.collection import packs
from tanks3d.levels.others.grids.grid import Grid
from tanks3d.levels.others.grids.legend import Legend, in_order, parse_legend, write_meanings
from tanks3d.levels.others.grids.request import LegendNeeded
from tanks3d.text import tr

_GUESS: Final = "guess"
_SAFE_IN_A_SHELL: Final = re.compile(r"[\w.-][\w.,:=#@+-]*", re.ASCII)


def legend_of(options: Namespace, path: str | None) -> Legend:
    """The legend for the levels at that path. Entries beside `guess` overrule the guess."""
    entries = options.legend.split(",")
    written = [entry for entry in entries if entry.strip().lower() != _GUESS]
    given = parse_legend(",".join(written), options.scale, options.lines or "rows")
    wants_a_guess = len(written) < len(entries)
    if not wants_a_guess or not path or not os.path.exists(path):
        return given
    grids = _grids_to_guess(Path(path))
    if not grids:
        return given

    # These bring in numpy, which most commands do not need.
    from tanks3d.levels.collection.neighbours import texts_around
    from tanks3d.levels.others.proposing.proposal import propose

    proposal = propose(grids, texts_around(Path(path)), given.meanings, given.scale, options.lines)
    warn(tr("the guess is {options}", options=_as_options(proposal.legend)))
    if proposal.unsure:
        symbols = " ".join(in_order(proposal.unsure))
        warn(tr("look at these symbols, whose meanings are unsure: {symbols}", symbols=symbols))
    if proposal.scale_is_unsure:
        warn(tr("the scale is unsure; lanes should be as wide as a tank"))
    return proposal.legend


def _grids_to_guess(path: Path) -> Sequence[Grid]:
    """The grids that the window would ask about."""
    try:
        request = packs.read_pack(path).request
    except LegendNeeded as refusal:
        request = refusal
    return request.grids if request else ()


def _as_options(legend: Legend) -> str:
    """The options that give the same legend without a guess."""
    meanings = write_meanings(legend.meanings)
    if not _SAFE_IN_A_SHELL.fullmatch(meanings):
        meanings = f'"{meanings}"'
    words = ["--legend", meanings]
    scales = {legend.scale} if legend.scale else set(legend.proposed_scales.values())
    if len(scales) == 1:
        words += ["--scale", *scales]
    if legend.lines != "rows":
        words += ["--lines", legend.lines]
    return " ".join(words)
