"""Noticing what looks like one more stage, but was not taken as one.

Passing over it in silence would lose it, and give the stages after it other numbers.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from typing import Final

from tanks3d.levels.others.finding import likeness
from tanks3d.levels.others.finding.cutting import SEPARATORS
from tanks3d.levels.others.finding.faults import Fault
from tanks3d.levels.others.finding.finds import Find
from tanks3d.levels.others.finding.measures import NEARLY_ALL, is_most
from tanks3d.levels.others.finding.strips import Strip
from tanks3d.text import tr

_WITHOUT_SEPARATORS: Final = str.maketrans("", "", SEPARATORS + "'")


def stages_passed_over(stages: Sequence[Find], finds: Sequence[Find], code: str) -> list[Find]:
    """A spoilt find for each. `finds` are all the grids in order, including the `stages`."""
    sound = [stage for stage in stages if not stage.fault]
    if not sound:
        return []
    model = sound[0]
    stage_spans = {stage.span for stage in stages}
    others = [find for find in finds if find.span not in stage_spans]
    suspects = chain(_other_grids(others, model), _uneven_runs(finds, model))
    return [find for find in suspects if not likeness.is_named_otherwise(code, find.span[0])]


def _other_grids(others: Sequence[Find], model: Find) -> Iterator[Find]:
    ground = _commonest(model.rows)
    for find in others:
        if find.is_too_varied:
            if find.size == model.size:
                yield find
        elif not likeness.is_plain(find.rows) and _commonest(find.rows) == ground:
            width, height = find.size
            cause = tr(
                "this grid of {width}x{height} is small beside the others, so it was taken for a "
                "table; if it is a stage, give it a file of its own",
                width=width,
                height=height,
            )
            yield find._replace(fault=Fault(find.strips[0].start, cause))


def _uneven_runs(finds: Sequence[Find], model: Find) -> Iterator[Find]:
    """Runs of strips that no grid has taken, and that have the model's symbols and size."""
    model_rows = [_ink(strip) for strip in model.strips]
    model_ink = "".join(model_rows)
    if not model_ink:
        return
    without_its_symbols = str.maketrans("", "", "".join(set(model_ink)))
    ground = _commonest(model_rows)
    row_length = len(model_ink) / len(model_rows)
    spans = [find.span for find in finds]
    starts = [start for start, _ in spans]

    def is_like_a_row(strip: Strip) -> bool:
        latest = bisect(starts, strip.start) - 1
        is_taken = latest >= 0 and strip.start <= spans[latest][1]
        if is_taken:
            return False
        ink = _ink(strip)
        familiar = len(ink) - len(ink.translate(without_its_symbols))
        return is_most(len(ink), row_length) and familiar >= NEARLY_ALL * len(ink)

    for are_like_rows, group in groupby(model.view.strips, is_like_a_row):
        if not are_like_rows:
            continue
        strips = list(group)
        rows = [_ink(strip) for strip in strips]
        ink = "".join(rows)
        if is_most(len(ink), len(model_ink)) and len(set(ink)) > 1 and _commonest(rows) == ground:
            cause = tr("this looks like one more stage, but its rows do not make a grid")
            yield Find(model.view, strips, rows, Fault(strips[0].start, cause))


def _ink(strip: Strip) -> str:
    return strip.text.translate(_WITHOUT_SEPARATORS)


def _commonest(rows: likeness.Rows) -> str:
    return Counter(chain.from_iterable(rows)).most_common(1)[0][0]
