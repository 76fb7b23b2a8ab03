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
    """Babel's own reader misses some calls that are inside others."""
    calls = (node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if (name := getattr(call.func, "id", "")) in keywords:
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
    """A sentence that has changed is translated afresh."""
    path = LOCALES / f"{language}.po"
    catalogue = read_po(io.BytesIO(path.read_bytes())) if path.exists() else Catalog(language)
    catalogue.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
    return catalogue


def _forms(text: Any) -> list[str]:
    return list(text) if isinstance(text, list | tuple) else [text or ""]


def fault(message: Message) -> str:
    if message.fuzzy or not all(_forms(message.string)):
        return "missing"
    blanks = {frozenset(_BLANK.findall(form)) for form in _forms(message.string)}
    return "blanks differ" * (blanks != {frozenset(_BLANK.findall(_forms(message.id)[-1]))})


def faults(catalogue: Catalog) -> list[str]:
    return [f"{fault(each)}: {each.id}" for each in catalogue if each.id and fault(each)]


def compiled(catalogue: Catalog) -> bytes:
    write_mo(stream := io.BytesIO(), catalogue, use_fuzzy=False)
    return stream.getvalue()


def main() -> None:
    wanted, complete = template(), True
    for language in TRANSLATED:
        catalogue = updated(language, wanted)
        with (LOCALES / f"{language}.po").open("wb") as stream:
            write_po(stream, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
        (LOCALES / f"{language}.mo").write_bytes(compiled(catalogue))
        for line in faults(catalogue):
            complete = False
            print(f"{language}.po: {line}")
    sys.exit(not complete)


if __name__ == "__main__":
    main()
