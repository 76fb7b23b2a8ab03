"""Bring the catalogues up to date, and list what they lack:  python -m tools.translate"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from typing import Any, Final

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from tanks3d.assets import SHIPPED
from tanks3d.languages import ENGLISH, LANGUAGES, LOCALES

TRANSLATED: Final = [language for language in LANGUAGES if language != ENGLISH]
_KEYWORDS: Final[Any] = {"tr": None, "trn": (1, 2), "trc": ((1, "c"), 2), "phrase": None}
_BLANK: Final = re.compile(r"\{[^}]*\}?|\}|%(?:\(\w+\))?[rs]")


def _calls(file: Any, keywords: Any, *_: Any, **__: Any) -> Iterator[Any]:
    """Finds the calls to translate, for Babel, whose own reader misses some inside others."""
    calls = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        name = getattr(call.func, "id", "")
        if name in keywords:
            texts = [each.value if isinstance(each, ast.Constant) else None for each in call.args]
            yield call.lineno, name, texts, []


def template() -> Catalog:
    """All that there is to translate."""
    catalogue = Catalog()
    for path in sorted(LOCALES.parent.rglob("*.py")):
        place = [(path.relative_to(LOCALES.parent).as_posix(), 0)]
        for _, text, _, context in extract(_calls, io.BytesIO(path.read_bytes()), _KEYWORDS):
            catalogue.add(text, locations=place, context=context)
    for path in sorted((SHIPPED / "levels").rglob("*.txt")):
        for name in re.findall(r"^name: (.*)", path.read_text("utf-8"), re.MULTILINE):
            catalogue.add(name, context="stage")
    return catalogue


def updated(language: str, wanted: Catalog) -> Catalog:
    """A language's catalogue with the wanted entries. One whose English has changed is empty."""
    path = LOCALES / f"{language}.po"
    catalogue = read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog(language)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def _forms(text: Any) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [text or ""]


def fault(message: Message) -> str:
    """What is wrong with a translation, or nothing."""
    translations = _forms(message.string)
    if message.fuzzy or not all(translations):
        return "missing"
    english = _forms(message.id)[-1]
    blanks = set(_BLANK.findall(english))
    if any(set(_BLANK.findall(text)) != blanks for text in translations):
        return "blanks differ"
    return ""


def faults(catalogue: Catalog) -> list[str]:
    return [f"{fault(each)}: {each.id}" for each in catalogue if each.id and fault(each)]


def compiled(catalogue: Catalog) -> bytes:
    stream = io.BytesIO()
    write_mo(stream, catalogue, use_fuzzy=False)
    return stream.getvalue()


def main() -> None:
    wanted = template()
    complete = True
    for language in TRANSLATED:
        catalogue = updated(language, wanted)
        with (LOCALES / f"{language}.po").open("wb") as stream:
            write_po(stream, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        (LOCALES / f"{language}.mo").write_bytes(compiled(catalogue))
        for line in faults(catalogue):
            complete = False
            print(f"{language}.po: {line}")
    if not complete:
        sys.exit(1)


if __name__ == "__main__":
    main()
