"""The rows of our own files, whose symbols are fixed and whose every line counts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final, NamedTuple

from tanks3d.errors import excerpt
from tanks3d.rules.level import MAX_SIDE
from tanks3d.storage.source import Source
from tanks3d.text import tr

_MOST_LINES: Final = MAX_SIDE + 64
_SEPARATORS_TO_SPACES: Final = str.maketrans(',;"', "   ")
_SEPARATED: Final = re.compile(r'[^\s,;"]+')


class Line(NamedTuple):
    number: int
    text: str

    def symbols(self) -> Sequence[str]:
        """Its characters, or its words where it has spaces or commas between them."""
        words = self.text.translate(_SEPARATORS_TO_SPACES).split(maxsplit=MAX_SIDE + 1)
        return words[0][: MAX_SIDE + 1] if len(words) == 1 else words

    def column_of(self, index: int) -> int:
        words = list(islice(_SEPARATED.finditer(self.text), index + 2))
        return 1 + (words[0].start() + index if len(words) == 1 else words[index].start())


def filled_lines(source: Source) -> list[Line]:
    lines = list(islice(_each_filled_line(source), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise source.error(tr("too many lines; a field has at most {most} rows", most=MAX_SIDE))
    if not lines:
        raise source.error(tr("the file is empty"))
    return lines


def _each_filled_line(source: Source) -> Iterator[Line]:
    for number, text in enumerate(source.text().splitlines(), 1):
        if text and _SEPARATED.search(text):
            yield Line(number, text)


def read_rows(source: Source, lines: Sequence[Line], known: str) -> list[str]:
    """A rectangle of the `known` symbols, in either letter case."""
    either_case = {key.swapcase(): key for key in known} | {key: key for key in known}
    rows = []
    for line in lines:
        symbols = line.symbols()
        if len(symbols) > MAX_SIDE:
            cause = tr("a row has at most {most} cells", most=MAX_SIDE)
            raise source.error(cause, line.number, line.column_of(MAX_SIDE))
        try:
            rows.append("".join(map(either_case.__getitem__, symbols)))
        except KeyError as error:
            cause = tr(
                "unknown symbol {symbol}; expected one of {meanings}",
                symbol=excerpt(error.args[0]),
                meanings=" ".join(known),
            )
            raise source.error(
                cause, line.number, line.column_of(symbols.index(error.args[0]))
            ) from error
    widths = [len(row) for row in rows]
    usual = Counter(widths).most_common(1)[0][0]
    for line, width in zip(lines, widths, strict=True):
        if width != usual:
            raise source.error(
                uneven(width, usual), line.number, line.column_of(min(width - 1, usual))
            )
    return rows


def uneven(width: int, usual: int) -> str:
    return tr("this row has {width} cells where the others have {usual}", width=width, usual=usual)


def tiles_to_cells(rows: Sequence[str]) -> list[str]:
    return ["".join(2 * symbol for symbol in row) for row in rows for _ in range(2)]
