"""A legend as the evidence suggests it. It is only ever shown to the player, to confirm or mend."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Final

from tanks3d.levels.others.cartridge import BLOCKS
from tanks3d.levels.others.grids import scale
from tanks3d.levels.others.grids.drawing import Drawing
from tanks3d.levels.others.grids.grid import NOTHING, Grid
from tanks3d.levels.others.grids.legend import BLANK, CLASSIC, LINES, Legend, Meaning, parse_meaning
from tanks3d.levels.others.grids.order import likely_lines

_WORDS: Final = {
    "empty": "empty|space|none|nothing|blank|void|floor|ground|road|空|пуст",
    "steel": "steel|iron|metal|stone|concrete|solid|armor|铁|钢|бетон|стал|метал",
    "water": "water|river|lake|sea\\b|水(?!泥)|河|海|вод",
    "trees": "tree|forest|grass|bush|jungle|wood|leaf|草|树|林|лес|трав|куст",
    "ice": "(?<![a-z])ice|snow|冰|雪|л[её]д",
    "base": "base|eagle|home|flag|castle|家|基地|鹰|баз|ор[её]л",
    "player2": "player.?2|玩家2",
    "player1": "player|玩家|игрок",
    "enemy": "enem|spawn|敌|враг",
    "brick": "brick|wall|砖|墙|кирпич",
}
_HALVES: Final = {"top|上|顶": 3, "bottom|下|底": 12, "left|左": 5, "right|右": 10}
_INITIALS: Final = {
    "brick": "bw", "steel": "smi", "water": "wr", "trees": "tgfj", "ice": "ic",
}  # fmt: skip
_BY_FREQUENCY: Final = ("brick", "steel", "trees", "water", "ice")
_BY_NUMBER: Final = ("brick", "steel", "water", "trees", "ice")
_GROUNDS: Final = (BLANK, ".", "-1", "0")
_UP_TO_NEXT_ENTRY: Final = r"(?:[^\W\d]|\d(?! ?[-:：=])| (?! |\S{1,9} ?[-:：=])){1,60}"
_MOST_LOOKED_AT: Final = 200_000
Guess = tuple[str, Meaning]


def propose(grids: Sequence[Grid]) -> Legend:
    sample = grids[: max(_MOST_LOOKED_AT // max(g.size[0] * g.size[1] for g in grids), 1)]
    legend = Legend(_meanings(grids, sample), likely_scale_will_do=True)
    votes = Counter(
        found[0] if (found := likely_lines(Drawing(grid, legend).shapes)) else LINES[0]
        for grid in sample
    )
    return replace(legend, lines=votes.most_common(1)[0][0])


def _meanings(grids: Sequence[Grid], sample: Sequence[Grid]) -> dict[str, Meaning]:
    """Stronger evidence comes first. A symbol with none is left out."""
    counts: Counter[str] = Counter()
    for grid in grids:
        counts.update({s: count for s, count in grid.counts.items() if s not in grid.known})
    layered = counts.pop(NOTHING, 0) > 0
    found: dict[str, Meaning] = {}

    def take(guesses: Iterator[Guess]) -> None:
        for symbol, meaning in guesses:
            if symbol in counts:
                found.setdefault(symbol, meaning)

    take(_border(sample))
    take(_from_words(counts, list(dict.fromkeys(grid.clues for grid in sample))[:4]))
    inside = Counter({s: n for s, n in counts.items() if found.get(s) != Meaning("border")})
    if inside and not layered and Meaning("empty") not in found.values():
        usual = (s for s in _GROUNDS if s not in found and inside[s] > inside.total() / 4)
        found.setdefault(next(usual, inside.most_common(1)[0][0]), Meaning("empty"))
    take(_from_formats(found, counts))
    take(_from_places(sample, found, counts))
    take(_rare_letters(grids, found, counts))
    take(_the_rest(grids, found, counts))
    return found


def _rows(grid: Grid, found: dict[str, Meaning]) -> list[list[str]]:
    seen = grid.flattened(code for code, symbol in enumerate(grid.symbols) if symbol == NOTHING)
    rows = Drawing(grid, Legend(found)).framed(seen)
    return [[grid.symbols[ord(code)] for code in row] for row in rows]


def _border(grids: Sequence[Grid]) -> Iterator[Guess]:
    for grid in grids[:1]:
        rows = _rows(grid, {})
        ring = {*rows[0], *rows[-1], *(row[0] for row in rows), *(row[-1] for row in rows)}
        symbol = rows[0][0]
        if len(ring) == 1 and symbol != grid.counts.most_common(1)[0][0]:
            inner = _rows(grid, {symbol: Meaning("border")})
            if len(inner) == len(inner[0]) or not any(symbol in row for row in inner):
                yield symbol, Meaning("border")
            else:
                yield symbol, Meaning("steel")


def _named(words: str) -> Meaning | None:
    """By the first word that means something, but a wall is whatever it is made of."""
    hits = [(f.start(), n) for n, p in _WORDS.items() if (f := re.search(p, words, re.IGNORECASE))]
    names = [name for _, name in sorted(hits, key=lambda hit: hit[0])]
    name = "steel" if names[:1] == ["brick"] and "steel" in names else next(iter(names), None)
    if name in ("brick", "steel"):
        sides = [mask for side, mask in _HALVES.items() if re.search(side, words, re.IGNORECASE)]
        return Meaning(name, sides[0] & sides[-1] or 15) if sides else Meaning(name)
    return Meaning(name) if name else None


def _from_words(counts: Counter[str], clues: Sequence[str]) -> Iterator[Guess]:
    """A symbol that is a word, a comment such as `1 - brick`, or a constant such as `BRICK = 1`."""
    text = "\n".join(clues)
    for symbol, _ in counts.most_common(64):
        written = rf"['\"]?{re.escape(' ' if symbol == BLANK else symbol)}['\"]?"
        after = rf"(?<![\w.-]){written} ?(?:=>?|[-:：–]) ?({_UP_TO_NEXT_ENTRY})"
        before = rf"\b([^\W\d]\w{{2,40}}) {{0,20}}[=:] ?{written}(?![\w.])"
        said = (found[1] for pattern in (after, before) for found in re.finditer(pattern, text))
        words = (symbol, *(w for w in said if not re.search("(?i)num|count|pos|max|size", w)))
        if meaning := next(filter(None, map(_named, words)), None):
            yield symbol, meaning


def _from_formats(found: dict[str, Meaning], counts: Counter[str]) -> Iterator[Guess]:
    """Our own symbols, the cartridge's digits, and a letter with a mask."""
    if Meaning("empty") in (found.get("D"), found.get("d"), found.get("13")):
        for number, block in enumerate(BLOCKS[:13]):
            name = CLASSIC[block.strip(".")[0]].name
            meaning = parse_meaning(f"{name}:{block}") or Meaning(name)
            yield from ((form.format(number), meaning) for form in ("{}", "{:X}", "{:x}"))
    for symbol in counts if counts.keys() & {"Bf", "BF", "bf"} else ():
        if masked := re.fullmatch(r"(?i)([bst])([1-9a-f])", symbol):
            yield symbol, Meaning("brick" if masked[1] in "bB" else "steel", int(masked[2], 16))
    if "#" in counts:
        yield from CLASSIC.items()


def _from_places(
    grids: Sequence[Grid], found: dict[str, Meaning], counts: Counter[str]
) -> Iterator[Guess]:
    """What is rare and at the foot is the base or a player, and at the top an enemy."""
    votes: Counter[Guess] = Counter()
    for grid in grids:
        rows = _rows(grid, found)
        tile = max(min(len(rows), len(rows[0])) // 13, 1)
        votes.update(_marks(rows, tile, grid.counts))
        votes.update(_wall_of_base(rows, found))
    for (symbol, meaning), count in votes.most_common():
        holders = sum(symbol in grid.counts for grid in grids)
        if 2 * count >= holders or (meaning.name == "brick" and count > 2):
            yield symbol, meaning


def _marks(rows: list[list[str]], tile: int, counts: Counter[str]) -> Iterator[Guess]:
    spots: dict[str, list[tuple[int, int]]] = {}
    for y, row in enumerate(rows):
        for x, symbol in enumerate(row):
            if counts[symbol] <= 4 * tile * tile:
                spots.setdefault(symbol, []).append((x, y))
    for symbol, where in spots.items():
        off_centre = [x + 0.5 - len(rows[0]) / 2 for x, _ in where]
        at_foot = all(y >= len(rows) - tile - 1 for _, y in where)
        if all(y < tile for _, y in where) and len(where) <= 3 * tile * tile:
            yield symbol, Meaning("enemy")
        elif at_foot and all(abs(x) <= tile / 2 for x in off_centre):
            lowest = any(rows[y + 1][x] in spots for x, y in where if y + 1 < len(rows))
            yield symbol, Meaning("brick", 12) if lowest and tile == 1 else Meaning("base")
        elif at_foot and all(1.5 * tile <= abs(x) <= 5 * tile for x in off_centre):
            if len(where) <= 2 * tile * tile:
                yield symbol, Meaning("player1" if off_centre[0] < 0 else "player2")
        elif at_foot and len(where) == 1 and tile == 1 and abs(off_centre[0]) == 1:
            inner = 10 if off_centre[0] < 0 else 5
            yield symbol, Meaning("brick", inner if where[0][1] == len(rows) - 1 else inner & 12)


def _wall_of_base(rows: list[list[str]], found: dict[str, Meaning]) -> Iterator[Guess]:
    ground = {symbol for symbol, meaning in found.items() if meaning.name == "empty"} | {NOTHING}
    shapes = ["".join(scale.OPEN if s in ground else scale.SOLID for s in row) for row in rows]
    if pocket := scale.walled_pocket(shapes):
        left, top, side = pocket
        wall = {rows[top][left - 1], rows[top][left + side], rows[top - 1][left]}
        if len(wall) == 1:
            yield wall.pop(), Meaning("brick")
        elif side == 1:
            halves = {(0, -1): 10, (0, 1): 5, (-1, 0): 12, (-1, -1): 8, (-1, 1): 4}
            yield from (
                (rows[top + y][left + x], Meaning("brick", m)) for (y, x), m in halves.items()
            )


def _rare_letters(
    grids: Sequence[Grid], found: dict[str, Meaning], counts: Counter[str]
) -> Iterator[Guess]:
    for letters, name, most in (("p", "player1", 2), ("ebh", "base", 1), ("exs", "enemy", 4)):
        for symbol in (s for letter in letters for s in (letter, letter.upper()) if s in counts):
            holders = sum(symbol in grid.counts for grid in grids)
            if counts[symbol] <= most * holders and Meaning(name) not in found.values():
                yield symbol, Meaning(name)


def _the_rest(
    grids: Sequence[Grid], found: dict[str, Meaning], counts: Counter[str]
) -> Iterator[Guess]:
    """Each terrain that is still to be had: by its initial, or else in the usual order."""

    def open_symbols() -> list[str]:
        return [s for s, count in counts.most_common() if s not in found and count > 2]

    def is_free(name: str) -> bool:
        return Meaning(name) not in found.values()

    for name, initials in _INITIALS.items():
        lettered = (s for letter in initials for s in open_symbols() if s.lower() == letter)
        if is_free(name) and (symbol := next(lettered, None)):
            yield symbol, Meaning(name)
    if is_free("brick") and open_symbols():
        yield open_symbols()[0], Meaning("brick")
    rest = open_symbols()
    if len(grids) >= 10:  # as in the original, most stages have steel, and few have ice
        rest.sort(key=lambda symbol: -sum(symbol in grid.counts for grid in grids))
    elif found.get("1") == Meaning("brick") and not counts.keys() & {"10", "11", "12"}:
        numbered = enumerate(_BY_NUMBER, 1)
        yield from ((str(n), Meaning(name)) for n, name in numbered if is_free(name))
        rest = open_symbols()
    yield from zip(rest, map(Meaning, filter(is_free, _BY_FREQUENCY)), strict=False)
