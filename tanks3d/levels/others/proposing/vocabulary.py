"""What the words in a name such as `TILE_IRON_LEFT` or `brick wall` say that a symbol is."""

import re
from typing import Final

from tanks3d.levels.others.grids.legend import WALLS, Meaning
from tanks3d.levels.others.pieces import BOTTOM, LEFT, RIGHT, TOP, WHOLE
from tanks3d.levels.others.proposing.scores import in_any_part

# English, Spanish and Portuguese words are matched whole, Russian ones by their start, and
# Chinese ones anywhere.
_WORDS: Final = {
    "steel": r"steel\w*|iron\w*|metal\w*|stones?|concrete|beton|cement|armou?red|unbreakable"
    r"|indestructible|acero|a[cç]o|ferro|hierro|(?:бетон|стал|метал|желез)\w*|铁|钢|鋼|鐵|石|水泥",
    "brick": r"brick\w*|destructible|breakable|ladrillos?|tijolos?|кирпич\w*|цегл\w*|砖|磚|土",
    "water": r"water\w*|river\w*|lake|sea|aqua|[aá]gua|вод[аы]|рек\w*|水|河|海",
    "trees": r"trees?|forest|grass|bush\w*|jungle|woods?|lea(?:f|ves)|foliage|shrub|garden|green"
    r"|bosque|[aá]rbol\w*|arbusto|(?:лес|трав|куст|дерев)\w*|草|树|樹|林",
    "ice": r"ice|snow|hielo|gelo|л[её]д|снег|冰|雪",
    "base": r"base|eagle|home|flag|castle|hq|headquarters?|phoenix|[aá]gui[la]+"
    r"|(?:баз|ор[её]л|штаб)\w*|家|基地|鹰|鷹",
    "enemy": r"enem\w+|npc|foes?|враг\w*|敌|敵",
    "player1": r"players?|hero|игрок\w*|玩家",
    "border": r"border|boundary|границ\w*|边界",
    "empty": r"empty|space|none|nothing|blank|void|floor|ground|road|air|vac[ií]o|vazio|пуст\w*|空",
    "wall": r"walls?|pared\w*|стен\w*|墙|牆",
}
_PATTERNS: Final = {
    name: re.compile(rf"(?:{words})(?:wall|block|tile)?\Z") for name, words in _WORDS.items()
}
_SIDES: Final = {
    TOP: re.compile(r"top|up|upper|верх\w*|上|顶"),
    BOTTOM: re.compile(r"bottom|bot|down|lower|ни[зж]\w*|下|底"),
    LEFT: re.compile(r"left|лев\w*|左"),
    RIGHT: re.compile(r"right|прав\w*|右"),
}
_WORD: Final = re.compile(
    r"水泥|基地|玩家|边界|[\u4e00-\u9fff]|[A-Z]+(?![a-z])|[A-ZА-Я]?[^\W\d_A-ZА-Я\u4e00-\u9fff]+|\d"
)
"""One word of `camelCase`, `SNAKE_CASE` or a sentence, a digit, or a Chinese word."""
_NOT_A_KIND: Final = {
    *("width", "height", "size", "count", "num", "number", "max", "min", "speed", "time", "timer"),
    *("hp", "health", "lives", "life", "score", "x", "y", "pos", "index", "layer", "frame"),
    *("frames", "offset", "depth", "damage", "bonus", "sound", "color", "colour", "level", "key"),
}
"""A name with one of these words is a measure of the thing, and not the thing."""
_WHOLE_WORDS: Final = {"full", "whole", "all"}
_FIRST_WORDS: Final = 24


def meanings_of_name(name: str) -> list[Meaning]:
    """What the name could mean: several meanings, if it is vague, or none."""
    words = [word.lower() for word in _WORD.findall(name)[:_FIRST_WORDS]]
    kinds = [kind for word in words for kind in _PATTERNS if _PATTERNS[kind].match(word)]
    parts = _parts_in(words)
    # A wall is whatever it is made of, wherever that word stands: `BaseWallSteel`.
    materials = [kind for kind in kinds if kind != "wall"]
    if "wall" in kinds and materials[:1] in (["base"], ["empty"]):
        materials = materials[1:]
    if not materials:
        if "wall" in kinds or (parts != WHOLE and "half" in words):
            return [Meaning(wall, parts) for wall in WALLS]
        return []
    kind = materials[0]
    if kind == "brick" and "steel" in materials[:2]:
        kind = "steel"
    if kind == "player1" and "2" in words:
        kind = "player2"
    if kind not in WALLS or parts != WHOLE or _WHOLE_WORDS.intersection(words):
        return [Meaning(kind, parts if kind in WALLS else WHOLE)]
    return in_any_part(kind)


def is_a_measure(name: str) -> bool:
    return not _NOT_A_KIND.isdisjoint(word.lower() for word in _WORD.findall(name))


def _parts_in(words: list[str]) -> int:
    """`bottom` is half a tile, and `bottom left` a quarter."""
    parts = WHOLE
    for half, pattern in _SIDES.items():
        if any(map(pattern.fullmatch, words)):
            parts &= half
    return parts or WHOLE
