"""Evidence from the names that comments, constants and code give to the symbols."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Final, NamedTuple

from tanks3d.levels.others.grids.legend import BLANK, GROUND, Meaning
from tanks3d.levels.others.proposing.scores import Evidence, for_each
from tanks3d.levels.others.proposing.vocabulary import is_a_measure, meanings_of_name

Table = Mapping[str, Mapping[Meaning, float]]
"""The score of each meaning, for each symbol."""

_FOR_BEING_NAMED: Final = 9
_FOR_ITS_PLACE_IN_AN_ENUM: Final = 5
"""Less, since files need not number things as the program does."""
_FOR_A_REPEAT_THAT_IS_MEANT: Final = 6
"""This makes up for the search's doubt that two symbols have one meaning."""
_LONGEST_PAUSE: Final = 700
"""Characters between two statements of one passage."""
_MOST_SYMBOLS: Final = 64

_FORMS: Final = (
    # BRICK = 1    "brick": 1    #define BRICK 1    BRICK(1)
    r"""(?<![\w.]) (?P<name>[^\W\d]\w{1,40}+) ["']? (?: (?::\ ?\w++)? \ *+ (?:=>?|:=?|\() \ *+ )
        SYMBOL (?=\ *+ (?:[,;)}\#/]|--|$))""",
    r"""\#define \s++ (?P<name>\w++) \s++ SYMBOL""",
    # 1 - brick    "#": Brick    {"B", Brick}    | 1 | brick |    1 砖
    r"""(?<![\w.\[-]) SYMBOL
        (?: [`*\]]*+ \ *+ (?:=>|->|[-=:：–—|]|(?<=["']),) \ *+ | \ ?(?=[一-鿿]) )
        (?P<name> (?: (?![,;，；/|]|\ {3}|\s\S{1,4}\ ?[-=:：]) [^\n] ){1,60} )""",
    # // 0 empty, 1 brick, 2 steel
    r"""(?<![^\s,(]) SYMBOL \ (?:is\ |for\ |means\ )? (?P<name>[^\W\d]++ (?:\ [^\W\d]{2,}+)?)""",
    # case 1: return new Brick()    if (tile == '#') add(new Brick())
    r"""(?: \bcase\ ++ | ===?\ *+ | [eE]quals\( ) SYMBOL
        (?P<code> (?s: (?!\bcase\b|==|\belse\b|\belif\b|\bbreak\b|\bdefault\b) . ){1,200} )""",
)
_NAME_IN_CODE: Final = re.compile(r"[\w.:/]+")
"""With what qualifies it, as in `Tiles::Brick::Top` or `images/water.png`."""
_ENUM: Final = re.compile(r"\benum\b[^{};]{0,80}\{([^{};]{1,2000})")
_COMMENT: Final = re.compile(r"//[^\n]*|/\*.*?\*/")
_ENUM_ENTRY: Final = re.compile(r"\s*(?P<name>\w+)\s*(?:=\s*(?P<value>-?\d{1,9})\s*)?")


class _Statement(NamedTuple):
    """One place where a text names a symbol."""

    offset: int
    symbol: str
    meanings: Sequence[Meaning]
    score: float


_Passage = dict[str, _Statement]
"""Statements that stand together, by symbol. One passage is one legend, right or wrong."""


def evidence_of_names(
    clues: Iterable[str], texts: Iterable[str], table: Table, ground: str
) -> Iterator[Evidence]:
    """What the most believable passages say. `table` has all the other evidence.

    `clues` are from the grids' own files, and `texts` from those around them. A program numbers
    many things, so a passage is believed only as far as the stages bear it out.
    """
    for symbol in table:
        if len(symbol) > 1:
            yield from for_each(symbol, meanings_of_name(symbol), _FOR_BEING_NAMED)

    patterns = _patterns_for([ground, *table][:_MOST_SYMBOLS])
    passages = [passage for clue in clues for passage in _passages_in(clue, patterns)]
    for text in texts:
        passages += filter(_names_several_things, _passages_in(text, patterns))
    passages = [_with_walls_told_apart(each) for each in passages if _is_legend(each, ground)]

    believed: _Passage = {}
    for passage in sorted(passages, key=lambda passage: -_worth(passage, table)):
        shared = passage.keys() & believed.keys()
        agrees = all(set(passage[each].meanings) & set(believed[each].meanings) for each in shared)
        if agrees and _worth(passage, table) > 0:
            believed = passage | believed
    uses = Counter(statement.meanings[0] for statement in believed.values())
    for symbol, statement in believed.items():
        yield from for_each(symbol, statement.meanings, statement.score)
        if uses[statement.meanings[0]] > 1:
            yield from for_each(symbol, statement.meanings, _FOR_A_REPEAT_THAT_IS_MEANT)


def _patterns_for(symbols: Sequence[str]) -> list[re.Pattern[str]]:
    """The `_FORMS`, each with any of the symbols, quoted or not, in place of `SYMBOL`."""
    written = [" " if symbol == BLANK else symbol for symbol in symbols if symbol]
    any_symbol = "|".join(map(re.escape, sorted(written, key=len, reverse=True))) or "(?!)"
    quoted = rf"""(?P<quote>["'`]?) (?P<symbol>{any_symbol}) (?P=quote) (?![\w.])"""
    flags = re.VERBOSE | re.MULTILINE
    return [re.compile(form.replace("SYMBOL", quoted), flags) for form in _FORMS]


def _passages_in(text: str, patterns: Sequence[re.Pattern[str]]) -> Iterator[_Passage]:
    for pattern in patterns:
        yield from _grouped(_statements_in(text, pattern))
    for enum in _ENUM.finditer(text):
        yield {statement.symbol: statement for statement in _statements_in_enum(enum[1])}


def _statements_in(text: str, pattern: re.Pattern[str]) -> Iterator[_Statement]:
    for found in pattern.finditer(text):
        if found["symbol"] == " " and not found["quote"]:
            continue
        meanings = _meanings_in(found)
        if meanings:
            symbol = BLANK if found["symbol"] == " " else found["symbol"]
            yield _Statement(found.start(), symbol, meanings, _FOR_BEING_NAMED)


def _meanings_in(statement: re.Match[str]) -> list[Meaning]:
    """What its name means or, in a stretch of code, the first name that means anything."""
    groups = statement.groupdict()
    names = _NAME_IN_CODE.findall(groups["code"]) if "code" in groups else [groups["name"]]
    kinds = [name for name in names if not (name.isidentifier() and is_a_measure(name))]
    named = [meanings for meanings in map(meanings_of_name, kinds) if meanings]
    # Programs call any wall a brick, as in `addBrick(STEEL)`.
    if [meanings[0].name for meanings in named[:2]] == ["brick", "steel"]:
        return named[1]
    return named[0] if named else []


def _statements_in_enum(entries: str) -> Iterator[_Statement]:
    """The entries of an enum count up from 0, or from the last one that has a number."""
    number = 0
    for text in _COMMENT.sub("", entries).split(","):
        entry = _ENUM_ENTRY.fullmatch(text)
        if not entry:
            return
        if entry["value"]:
            number = int(entry["value"])
        meanings = meanings_of_name(entry["name"])
        if meanings:
            yield _Statement(0, str(number), meanings, _FOR_ITS_PLACE_IN_AN_ENUM)
        number += 1


def _grouped(statements: Iterable[_Statement]) -> Iterator[_Passage]:
    """A passage ends at a long pause, or where a symbol is named again."""
    passage: _Passage = {}
    latest = 0
    for statement in statements:
        if statement.offset - latest > _LONGEST_PAUSE or statement.symbol in passage:
            yield passage
            passage = {}
        passage[statement.symbol] = statement
        latest = statement.offset
    yield passage


def _names_several_things(passage: _Passage) -> bool:
    return len({statement.meanings[0] for statement in passage.values()}) > 1


def _is_legend(passage: _Passage, ground: str) -> bool:
    """Whether it names some terrain, and does not call the ground a wall."""
    if not any(statement.meanings[0].is_terrain for statement in passage.values()):
        return False
    # Some games call their ground grass.
    return ground not in passage or passage[ground].meanings[0] in (GROUND, Meaning("trees"))


def _with_walls_told_apart(passage: _Passage) -> _Passage:
    """A plain `WALL` is steel beside a `BRICK`, and brick beside a `STEEL`."""
    names = {symbol: {each.name for each in passage[symbol].meanings} for symbol in passage}
    taken = {name for options in names.values() if len(options) == 1 for name in options}
    told_apart = {}
    for symbol, statement in passage.items():
        free = [meaning for meaning in statement.meanings if meaning.name not in taken]
        told_apart[symbol] = statement._replace(meanings=free or statement.meanings)
    return told_apart


def _worth(passage: _Passage, table: Table) -> float:
    """What believing it gains, less what it costs to overrule the other evidence."""
    worth = 0.0
    for symbol, statement in passage.items():
        scores = table.get(symbol)
        if scores:
            best = max(scores.values())
            as_named = max(
                scores.get(meaning, best - statement.score) for meaning in statement.meanings
            )
            worth += max(statement.score - (best - as_named), -statement.score)
    return worth
