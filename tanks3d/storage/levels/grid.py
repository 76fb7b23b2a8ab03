"""Grids of symbols: the classic `. # @ ~ % -` text, and any other with a legend."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import Final, NamedTuple

from tanks3d.errors import UserError, excerpt
from tanks3d.rules.level import MAX_SIDE, SYMBOLS, TERRAIN_NAMES, Level
from tanks3d.storage.levels.checks import check_size
from tanks3d.storage.levels.legend import Legend
from tanks3d.storage.source import Source
from tanks3d.text import tr

CLASSIC_LEGEND: Final = {symbol: symbol for symbol in SYMBOLS}
TILES_IN_CLASSIC_FIELD: Final = 13
SYMBOL_BY_NAME: Final = dict(zip(TERRAIN_NAMES, SYMBOLS, strict=True)) | {"forest": "%"}
_MOST_LINES: Final = MAX_SIDE + 64
_MOST_TITLE_LINES: Final = 5
_MOST_SYMBOLS: Final = 16
_SEPARATORS_TO_SPACES: Final = str.maketrans(',;"', "   ")
_SEPARATED: Final = re.compile(r'[^\s,;"]+')


class LegendNeeded(UserError):
    def __init__(self, place: str, symbols: Sequence[str], sample: Sequence[Sequence[str]]) -> None:
        example = ",".join(f"{symbol}=..." for symbol in symbols)
        super().__init__(
            tr(
                "{place}: its symbols mean different things in different games; name them with "
                "--legend {example} using {terrain_names}",
                place=place,
                example=example,
                terrain_names=", ".join(TERRAIN_NAMES),
            )
        )
        self.place, self.symbols, self.sample = place, symbols, sample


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


def parse_legend(text: str, scale: str | None = None) -> Legend:
    """`0=empty,1=brick` as a table."""
    legend: dict[str, str] = {}
    for entry in filter(str.strip, text.split(",")):
        symbol, _, name = (part.strip() for part in entry.rpartition("="))
        meaning = SYMBOL_BY_NAME.get(name.lower())
        if not symbol or not meaning:
            names = ", ".join(TERRAIN_NAMES)
            raise UserError(
                tr(
                    "--legend: {entry} should be SYMBOL=NAME, from {names}",
                    entry=excerpt(entry),
                    names=names,
                )
            )
        if legend.setdefault(symbol, meaning) != meaning:
            raise UserError(tr("--legend: {symbol} is given two meanings", symbol=excerpt(symbol)))
    return Legend(legend, scale)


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


def read(source: Source, legend: Legend) -> Level:
    meanings = {**CLASSIC_LEGEND, **legend.meanings}
    lines = filled_lines(source)
    for _ in range(_MOST_TITLE_LINES):
        if len(lines) > 1 and _is_title(lines[0], lines[1:], meanings):
            del lines[0]
    try:
        rows = read_rows(source, lines, meanings)
    except UserError:
        if not legend.meanings:
            _ask_for_legend(source, lines)
        raise
    classic = len(rows) == len(rows[0]) == TILES_IN_CLASSIC_FIELD
    if legend.scale == "tiles" or (classic and not legend.scale):
        rows = tiles_to_cells(rows)
    check_size(source, len(rows[0]), len(rows))
    return Level.usual(source.path.stem, rows)


def _is_title(line: Line, rest: list[Line], meanings: Mapping[str, str]) -> bool:
    """A title is made of other characters than the grid. A row with a slip in it is not one."""
    grid_rows = rest[-3:] if len(rest) <= _MOST_TITLE_LINES else rest[_MOST_TITLE_LINES:]
    alphabet = set("".join([*meanings, *(row.text for row in grid_rows)]).lower())
    symbols = [symbol.lower() for symbol in line.symbols()]
    foreign = sum(not set(symbol) <= alphabet for symbol in symbols)
    if len(symbols) == len(rest[-1].symbols()):
        lettered = len({symbol for symbol in symbols if symbol.isalpha()} - alphabet) > 3
        return lettered or (foreign * 2 > len(symbols) and len(set(symbols)) > 2)
    words = re.findall(r"[^\W\d_]{3,}", line.text[:200].lower())
    return foreign * 2 > len(symbols) or any(len(set(word) - alphabet) > 1 for word in words)


def read_rows(source: Source, lines: Sequence[Line], meanings: Mapping[str, str]) -> list[str]:
    """A rectangle of symbols, translated. Letter case counts only where the legend uses both."""
    either_case = {key.swapcase(): meaning for key, meaning in meanings.items()} | {**meanings}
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
                meanings=" ".join(meanings),
            )
            raise source.error(
                cause, line.number, line.column_of(symbols.index(error.args[0]))
            ) from error
    widths = [len(row) for row in rows]
    usual = Counter(widths).most_common(1)[0][0]
    for line, width in zip(lines, widths, strict=True):
        if width != usual:
            cause = tr(
                "this row has {width} cells where the others have {usual}", width=width, usual=usual
            )
            raise source.error(cause, line.number, line.column_of(min(width - 1, usual)))
    return rows


def _ask_for_legend(source: Source, lines: Sequence[Line]) -> None:
    """Raise if this is a tidy grid in other symbols, rather than a classic one with a slip."""
    grid = [line.symbols() for line in lines]
    counts = Counter(chain.from_iterable(grid))
    foreign = sum(count for symbol, count in counts.items() if symbol not in CLASSIC_LEGEND)
    tidy = len(grid) > 3 and len({len(row) for row in grid}) == 1 and len(grid[0]) <= MAX_SIDE
    few = len(counts) <= _MOST_SYMBOLS and max(map(len, counts)) <= 4
    if tidy and few and foreign * 20 > counts.total():
        place = f"{source.path}:{lines[0].number}:{lines[0].column_of(0)}"
        raise LegendNeeded(place, sorted(counts), [row[:64] for row in grid[:64]])


def tiles_to_cells(rows: Sequence[str]) -> list[str]:
    return ["".join(2 * symbol for symbol in row) for row in rows for _ in range(2)]
