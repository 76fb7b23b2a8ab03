"""Reading the rows of a map in our own files, where the symbols are fixed and every line counts."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Final, NamedTuple

from tanks3d.errors import excerpt
from tanks3d.rules.level import MAX_SIDE, MOST_LATER_MAPS
from tanks3d.storage.source import Source
from tanks3d.text import tr

_MOST_LINES_BESIDES_ROWS: Final = 64
_MOST_LINES: Final = MAX_SIDE * (1 + MOST_LATER_MAPS) + _MOST_LINES_BESIDES_ROWS
_SEPARATORS_TO_SPACES: Final = str.maketrans(',;"', "   ")
_WORD: Final = re.compile(r'[^\s,;"]+')


class Line(NamedTuple):
    number: int
    text: str

    def symbols(self) -> Sequence[str]:
        """Its characters, or its words where it has spaces or commas between them.

        A line that is too long gives just enough of them to show that.
        """
        too_many = MAX_SIDE + 1
        words = self.text.translate(_SEPARATORS_TO_SPACES).split(maxsplit=too_many)
        if len(words) == 1:
            return words[0][:too_many]
        return words

    def column_of(self, index: int) -> int:
        """The column, from 1, in which one of its `symbols` stands."""
        # Two words at least, to tell whether the symbols are words or characters.
        words = list(islice(_WORD.finditer(self.text), max(index + 1, 2)))
        if len(words) == 1:
            return words[0].start() + index + 1
        return words[index].start() + 1


def filled_lines(source: Source) -> list[Line]:
    """The lines that hold more than spaces and separators."""
    lines = list(islice(_each_filled_line(source), _MOST_LINES + 1))
    if len(lines) > _MOST_LINES:
        raise source.error(tr("too many lines; a field has at most {most} rows", most=MAX_SIDE))
    if not lines:
        raise source.error(tr("the file is empty"))
    return lines


def _each_filled_line(source: Source) -> Iterator[Line]:
    for number, text in enumerate(source.text().splitlines(), 1):
        if text and _WORD.search(text):
            yield Line(number, text)


def read_rows(source: Source, lines: Sequence[Line], known: str) -> list[str]:
    """A rectangle of the `known` symbols, which the file may have in either letter case."""
    as_known = {symbol.swapcase(): symbol for symbol in known}
    as_known.update({symbol: symbol for symbol in known})
    rows = []
    for line in lines:
        symbols = line.symbols()
        if len(symbols) > MAX_SIDE:
            cause = tr("a row has at most {most} cells", most=MAX_SIDE)
            raise source.error(cause, line.number, line.column_of(MAX_SIDE))
        try:
            rows.append("".join(map(as_known.__getitem__, symbols)))
        except KeyError as error:
            unknown = error.args[0]
            cause = tr(
                "unknown symbol {symbol}; expected one of {meanings}",
                symbol=excerpt(unknown),
                meanings=" ".join(known),
            )
            column = line.column_of(symbols.index(unknown))
            raise source.error(cause, line.number, column) from error

    usual_width = Counter(map(len, rows)).most_common(1)[0][0]
    for line, row in zip(lines, rows, strict=True):
        if len(row) != usual_width:
            # A short row is named by its last symbol, and a long one by the first that is extra.
            column = line.column_of(min(len(row) - 1, usual_width))
            raise source.error(uneven(len(row), usual_width), line.number, column)
    return rows


def uneven(width: int, usual: int) -> str:
    """Why a row of the wrong length is refused."""
    return tr("this row has {width} cells where the others have {usual}", width=width, usual=usual)


def tiles_to_cells(rows: Sequence[str]) -> list[str]:
    """The rows with each symbol doubled, across and down."""
    cells = []
    for row in rows:
        doubled = "".join(2 * symbol for symbol in row)
        cells += [doubled, doubled]
    return cells
