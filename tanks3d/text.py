"""Everything that a player reads goes through here, as a whole sentence with named blanks."""

from gettext import NullTranslations

_catalogue = NullTranslations()


def use_translations(catalogue: NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def tr(sentence: str, /, **blanks: object) -> str:
    """Translates a sentence and fills its blanks: `tr("Stage {number}", number=3)`.

    What fills a blank is never read as a template, so it may be anybody's text.
    """
    if not sentence:  # to gettext, the empty text means the catalogue's header
        return ""
    text = _catalogue.gettext(sentence)
    return text.format_map(blanks) if blanks else text


def trn(one: str, many: str, count: int, /, **blanks: object) -> str:
    """Translates a sentence in the plural form that suits `count`, and fills `{count}` with it."""
    return _catalogue.ngettext(one, many, count).format(count=grouped(count), **blanks)


def trc(context: str, words: str, /) -> str:
    """Translates words that have several meanings, in the one that `context` names."""
    return _catalogue.pgettext(context, words)


def phrase(sentence: str) -> str:
    """Marks text in a table for translators. Pass it to `tr` when it is shown."""
    return sentence


def grouped(number: int) -> str:
    """A large number, as the language writes it."""
    return f"{number:,}".replace(",", trc("between thousands", ","))
