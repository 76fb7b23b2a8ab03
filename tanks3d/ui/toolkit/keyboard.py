"""The letters of the on-screen keyboard, and what pressing them does to a text field."""

from functools import partial
from typing import Final, NamedTuple

from tanks3d.text import tr
from tanks3d.ui.toolkit.fonts import can_write
from tanks3d.ui.toolkit.keypad import Key
from tanks3d.ui.toolkit.pinyin import characters_spelled
from tanks3d.ui.toolkit.text_field import TextField

_COLUMNS: Final = 11
_LETTER_SIZE: Final = 26
"""Large, so that accents can be told apart in a small window."""
_TOP_ROW: Final = "1234567890_"
_OFFERS_SHOWN: Final = _COLUMNS - 1
"""The Chinese characters in the top row. Its last key brings the next ones."""


class Alphabet(NamedTuple):
    name: str
    """Written on the key that leads to it."""
    letters: str
    """Three rows of them."""


_LATIN: Final = Alphabet("abc", "abcdefghijklmnopqrstuvwxyz-'.,:/~")
_ACCENTS: Final = Alphabet("àéü", "àáâãäåæçčèéêëìíîïłñòóôõöøšßùúûüýž")
_CYRILLIC: Final = Alphabet("абв", "абвгдеёжзийклмнопрстуфхцчшщъыьэюя")
_PINYIN: Final = Alphabet("拼音", _LATIN.letters)
_ALPHABET_OF_LANGUAGE: Final = {"ru": _CYRILLIC, "zh": _PINYIN}
"""For the languages that are not written in Latin letters."""


class Keyboard:
    """The keys that type into a field.

    In Chinese, the letters spell a syllable, and the top row offers its characters.
    """

    def __init__(self, field: TextField, language: str, for_name: bool) -> None:
        """A name starts with a capital, in the language's alphabet. Other text starts in Latin."""
        self._field = field
        self._alphabets = [_LATIN, _ACCENTS]
        own = _ALPHABET_OF_LANGUAGE.get(language)
        if own and can_write(own.name):
            self._alphabets.insert(0, own)
        self._alphabet = self._alphabets[0] if for_name else _LATIN
        self._for_name = for_name
        self._case_is_switched = False
        self.spelling = ""
        """The pinyin so far of the next Chinese character."""
        self._first_offer = 0

    def rows(self) -> list[list[Key]]:
        """The top row, and the rows of letters."""
        keys = []
        for letter in self._alphabet.letters:
            if self._types_capital and letter != "ß":  # its capital would be two letters
                letter = letter.upper()
            keys.append(Key(letter, partial(self._type, letter), _LETTER_SIZE))
        letter_rows = [keys[start : start + _COLUMNS] for start in range(0, len(keys), _COLUMNS)]
        return [self._top_row(), *letter_rows]

    def function_keys(self) -> list[Key]:
        return [
            Key(tr("Capitals"), self.switch_case),
            Key(self._next_alphabet.name, self._change_alphabet),
            Key(tr("Space"), self.space),
            Key(tr("Erase"), self.erase),
        ]

    def switch_case(self) -> None:
        """Change between capitals and small letters, for the next letter."""
        self._case_is_switched = not self._case_is_switched

    def space(self) -> None:
        """Type a space or, as in any input method, take the first character on offer."""
        if self.spelling:
            self._take(self._offers()[0])
        else:
            self._field.insert(" ")

    def erase(self) -> None:
        if self.spelling:
            self._spell(self.spelling[:-1])
        else:
            self._field.erase_before_caret()

    def settle(self) -> None:
        """Type an unfinished spelling as the Latin letters that it is."""
        if self.spelling:
            self._take(self.spelling)

    @property
    def _types_capital(self) -> bool:
        starts_name = self._for_name and self._field.is_at_start and self._alphabet is not _PINYIN
        return starts_name != self._case_is_switched

    @property
    def _next_alphabet(self) -> Alphabet:
        index = self._alphabets.index(self._alphabet)
        return self._alphabets[(index + 1) % len(self._alphabets)]

    def _change_alphabet(self) -> None:
        self.settle()
        self._alphabet = self._next_alphabet

    def _top_row(self) -> list[Key]:
        if not self.spelling:
            return [Key(symbol, partial(self._type, symbol), _LETTER_SIZE) for symbol in _TOP_ROW]
        keys = [
            Key(character, partial(self._take, character), _LETTER_SIZE)
            for character in self._offers()
        ]
        while len(keys) < _OFFERS_SHOWN:
            keys.append(Key("", lambda: None))
        return [*keys, Key("→", self._show_more_offers)]

    def _type(self, letter: str) -> None:
        self._case_is_switched = False
        if self._alphabet is _PINYIN and letter.islower():
            if characters_spelled(self.spelling + letter):
                self._spell(self.spelling + letter)
        else:
            self.settle()
            self._field.insert(letter)

    def _spell(self, spelling: str) -> None:
        self.spelling = spelling
        self._first_offer = 0

    def _offers(self) -> str:
        return characters_spelled(self.spelling)[self._first_offer :][:_OFFERS_SHOWN]

    def _show_more_offers(self) -> None:
        self._first_offer += _OFFERS_SHOWN
        if not self._offers():
            self._first_offer = 0

    def _take(self, text: str) -> None:
        self._field.insert(text)
        self._spell("")
