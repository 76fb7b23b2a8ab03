"""Finding the stages in a text. Every view of it offers grids, and the one that explains most wins.

The steps, each with its module: the text gives `strips`; `cutting` makes rows of them; rows of one
width make `blocks`; `trimming` and `likeness` leave those that are maps; and `faults` and
`leftovers` name what is spoilt.
"""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Final, NamedTuple

from tanks3d.levels.others.finding import likeness, strips
from tanks3d.levels.others.finding.blocks import View
from tanks3d.levels.others.finding.cutting import apart, as_drawn, could_have_hole, with_holes
from tanks3d.levels.others.finding.finds import Find, even_grids, trimmed_grids
from tanks3d.levels.others.finding.leftovers import stages_passed_over
from tanks3d.levels.others.finding.measures import LOOK_AROUND
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.levels.others.grids.grid import is_classic

_MOST_STRIPS: Final = 150_000
_LEAST_SHARE_OF_TEXT: Final = 1 / 3
"""Small grids are stages only if they fill this much of the text, apart from its title."""
_TITLE_LENGTH: Final = 50


class TooManyStrips(Exception):
    pass


class _Kind(NamedTuple):
    """One kind of strip, and the ways in which such strips are cut."""

    strips: Iterable[Strip]
    cuts: Sequence[Callable[[str], Sequence[str]]]
    in_code: bool = False
    is_last_resort: bool = False


class _Rank(NamedTuple):
    """Of two grids that overlap, the one with the lower rank wins. The first field counts most."""

    is_last_resort: bool
    is_unmarked: bool
    """False for a grid of a stage's size that brackets or quotes mark out."""
    minus_lines: int
    kind: int
    is_spoilt: bool


def find_grids(text: str) -> list[Find]:
    """The stages, sound or spoilt, in the order of the text. Its lines end in `\\n`."""
    code = strips.without_comments(text)
    ranked = sorted(_ranked_finds(text, code), key=lambda pair: pair[0])
    best_first = [find for _, find in ranked]
    finds = _without_overlaps(find for find in best_first if not find.is_too_varied)
    stages = _stages_among(finds, code, text)

    # A grid with too many symbols takes no other's place. It only explains a refusal.
    too_varied = [find for find in best_first if find.is_too_varied]
    finds = _without_overlaps([*finds, *too_varied])
    if not stages:
        return [find for find in finds if find.is_too_varied]
    stages += stages_passed_over(stages, finds, code)
    return sorted(stages, key=lambda find: find.span)


def _ranked_finds(text: str, code: str) -> Iterator[tuple[_Rank, Find]]:
    widths = strips.fold_widths(code)
    kinds = (
        _Kind(strips.listed(code, widths), (apart, with_holes), in_code=True),
        _Kind(strips.quoted(code, widths), (apart, with_holes, as_drawn), in_code=True),
        _Kind(strips.bare(text, widths), (apart, with_holes, as_drawn)),
        _Kind(strips.whole_text(text, widths), (apart,), is_last_resort=True),
    )
    for number, kind in enumerate(kinds):
        for find in _finds_of(kind, code if kind.in_code else text):
            rank = _Rank(
                is_last_resort=kind.is_last_resort,
                is_unmarked=not kind.in_code or find.is_small,
                minus_lines=-text.count("\n", *find.span),
                kind=number,
                is_spoilt=find.fault is not None,
            )
            yield rank, find


def _finds_of(kind: _Kind, text: str) -> list[Find]:
    found = list(islice(kind.strips, _MOST_STRIPS + 1))
    if len(found) > _MOST_STRIPS:
        raise TooManyStrips
    finds: list[Find] = []
    for cut in kind.cuts:
        if cut is with_holes and not any(could_have_hole(strip.text) for strip in found):
            continue
        view = View(text, found, kind.in_code, cut)
        finds += even_grids(view)
        if cut is as_drawn:
            finds += list(trimmed_grids(view, finds))
    return finds


def _without_overlaps(best_first: Iterable[Find]) -> list[Find]:
    """Each find that overlaps no better one, in the order of the text."""
    taken: list[Find] = []
    for find in best_first:
        start, end = find.span
        index = bisect(taken, find.span, key=lambda other: other.span)
        neighbours = taken[max(index - 1, 0) : index + 1]
        if all(other.span[1] <= start or end <= other.span[0] for other in neighbours):
            taken.insert(index, find)
    return taken


def _stages_among(finds: Sequence[Find], code: str, text: str) -> list[Find]:
    """A small or featureless grid is a table or a banner, unless there is little else."""
    finds = [
        find
        for find in finds
        if is_classic(*find.size) or not likeness.is_named_otherwise(code, find.span[0])
    ]
    varied = [find for find in finds if not likeness.is_plain(find.rows)]
    stage_sizes = {find.size for find in varied if not find.is_small}
    stages = [find for find in finds if find.size in stage_sizes or is_classic(*find.size)]
    if stages:
        return stages

    if len(finds) == 1 and not varied:
        start, end = finds[0].span
        is_alone = start < LOOK_AROUND and not text[end:].strip()
        return list(finds) if is_alone else []
    spans = {(strip.start, strip.end) for find in varied for strip in find.strips}
    filled = sum(end - start for start, end in spans)
    fills_the_text = filled >= _LEAST_SHARE_OF_TEXT * (len(text.strip()) - _TITLE_LENGTH)
    return varied if fills_the_text else []
