"""Entering text with nothing but a pad, and with accents."""

import unicodedata
from collections import deque

import pytest

from tanks3d.languages import LANGUAGES
from tanks3d.ui.platform import clipboard
from tanks3d.ui.platform.input_method import InputMethod
from tanks3d.ui.toolkit.pinyin import characters_spelled
from tests.support import skip_unless

WAYS = ("up", "down", "left", "right")


class PadTypist:
    """Opens a prompt with a pad, goes to each key by the shortest way, and counts the presses."""

    def __init__(self, user, pad, text="", **options):
        from tanks3d.ui.dialogs.text_prompt import TextPrompt

        self.user = user
        self.pad = pad
        self.accepted = []
        self.presses = 0
        pad.tap("ls")  # any button, so that the pad is what is in use
        user.wait(1)
        self.prompt = TextPrompt(user.app, "Name", text, self.accepted.append, **options)
        user.app.push(self.prompt)

    def tap(self, *buttons):
        for button in buttons:
            self.pad.tap(button)
            self.user.wait(1)
            self.presses += 1

    def press(self, *labels):
        for label in labels:
            self.tap(*self._way_to(label), "a")

    def _way_to(self, label):
        keypad = self.prompt.keypad
        start = keypad.cursor.place
        ways = {start: []}
        to_try = deque([start])
        while to_try:
            keypad.cursor.place = place = to_try.popleft()
            if keypad.selected.label == label:
                keypad.cursor.place = start
                return ways[place]
            for way in WAYS:
                keypad.cursor.place = place
                keypad.cursor.on_action(way)
                if keypad.cursor.place not in ways:
                    ways[keypad.cursor.place] = [*ways[place], way]
                    to_try.append(keypad.cursor.place)
        raise AssertionError(f"no key says {label}")


def speak(user, language):
    from tanks3d.ui.toolkit.fonts import can_write

    skip_unless(can_write(LANGUAGES[language]), "needs a font for it")
    user.app.change_settings(language=language)


def test_max_takes_eleven_presses_and_the_screen_says_how(user, plug):
    typist = PadTypist(user, plug(), "Old name")
    assert {"Choose", "Erase", "Space", "Capitals", "Start"} <= set(user.texts())
    typist.press(*"Max")
    typist.tap("start")
    assert typist.accepted == ["Max"]
    assert typist.presses == 11


def test_russian_comes_first_in_russian_and_latin_and_accents_are_a_key_away(user, plug):
    speak(user, "ru")
    typist = PadTypist(user, plug())
    typist.press(*"Ёж", "Пробел", "abc", "Заглавные", "Z", "o", "àéü", "ë", "7", "7", "Стереть")
    assert not user.app.overlay.canvas.cut_short
    typist.press("ОК")
    assert typist.accepted == ["Ёж Zoë7"]


def test_chinese_is_spelled_in_pinyin_and_picked_from_the_top_row(user, plug):
    speak(user, "zh")
    typist = PadTypist(user, plug())
    typist.press(*"tan", "→", "坦", *"ke", "→", "克", *"xiav")  # no syllable goes on with that v
    typist.tap("b", "x")
    typist.press("o", "k")
    typist.tap("start")
    assert typist.accepted == ["坦克昔o"]


def test_pinyin_reaches_every_common_character_under_its_own_syllable():
    reached = "".join(characters_spelled(letter) for letter in "abcdefghijklmnopqrstuvwxyz")
    assert len(set(reached)) == len(reached) == 3755
    for spelling, character in {"wang": "王", "lv": "绿", "lve": "略", "zuo": "座"}.items():
        assert character in characters_spelled(spelling)
    assert "王" not in characters_spelled("wei")


def test_the_shortcuts_edit_and_holding_erase_does_not_close_the_prompt(user, plug):
    typist = PadTypist(user, plug(), "ab", is_name=False)
    typist.tap("lb", "x", "y", "a", "a", "rb", "b")
    assert typist.prompt.field.text == "a Aa"
    typist.pad.set("b", True)
    user.wait(20, fps=10)
    typist.pad.set("b", False)
    assert (user.on, typist.prompt.field.text) == ("TextPrompt", "")
    typist.tap("b")
    assert (user.on, typist.accepted) == ("TitleScreen", [])


def open_prompt(user, **options):
    from tanks3d.ui.dialogs.text_prompt import TextPrompt

    accepted = []
    user.app.push(TextPrompt(user.app, "Name", "", accepted.append, **options))
    user.wait(1)
    return accepted


def test_a_pad_picked_up_later_shows_the_keyboard_before_it_types(user, plug):
    pad = plug()
    open_prompt(user)
    assert "Capitals" not in user.texts()
    pad.tap("a")
    assert "Capitals" in user.texts()
    assert user.screen.field.text == ""


@pytest.mark.parametrize(("is_name", "form"), [(True, "NFC"), (False, "NFD")])
def test_accents_typed_apart_join_their_letters_in_a_name_but_not_in_a_path(user, is_name, form):
    accepted = open_prompt(user, is_name=is_name)
    user.type(unicodedata.normalize("NFD", "José"))
    assert "José" in user.texts()
    user.tap("enter")
    assert accepted == [unicodedata.normalize(form, "José")]


def test_where_no_input_method_can_work_the_field_says_so_and_offers_pasting(user, monkeypatch):
    monkeypatch.setattr(clipboard, "paste", lambda: "坦克")
    user.app.devices.input_method = InputMethod(is_out_of_reach=True)
    accepted = open_prompt(user)
    assert "An input method cannot be used here" in " ".join(user.texts())
    assert "Paste" in user.texts()
    user.point(*user.app.overlay.canvas.hotspots[-1].box.middle)
    user.tap("mouse1", "enter")
    assert accepted == ["坦克"]


def test_the_input_method_is_on_only_while_a_text_field_has_the_focus(user):
    input_method = user.app.devices.input_method
    assert input_method.spot is None
    open_prompt(user)
    user.wait(1)
    first_x, _ = input_method.spot
    user.type("abc")
    user.wait(1)
    assert input_method.spot[0] > first_x
    user.tap("escape")
    assert input_method.spot is None


def test_a_rare_character_that_comes_in_two_halves_is_one_letter(user):
    accepted = open_prompt(user)
    for half in ("\ud842", "\udfb7", "田"):
        user.app.devices._on_keystroke(half)
    user.tap("enter")
    assert accepted == ["𠮷田"]
