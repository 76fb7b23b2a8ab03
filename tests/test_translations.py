import json
import plistlib
import sys
from gettext import GNUTranslations
from io import BytesIO

import pytest
from babel.messages import Message

from tanks3d.languages import LOCALES, language_for, speak
from tanks3d.text import trn
from tests.support import tanks3d
from tools import translate


def test_every_sentence_is_translated_with_the_same_blanks_and_compiled():
    """If not, run:  python -m tools.translate"""
    wanted = translate.template()
    for language in translate.TRANSLATED:
        catalogue = translate.updated(language, wanted)
        assert translate.faults(catalogue) == []
        files = translate.compiled(catalogue), (LOCALES / f"{language}.mo").read_bytes()
        fresh, shipped = (GNUTranslations(BytesIO(data))._catalog | {"": ""} for data in files)
        assert fresh == shipped


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Stage {number}", "第 {number} 关", ""),
        ("Stage {number}", "", "missing"),
        ("Stage {number}", "第 {numero} 关", "blanks differ"),
        ("Stage {number}", "第 {number}} 关", "blanks differ"),
        ("unknown: %s", "未知", "blanks differ"),
        (("{count} hit", "{count} hits"), ("{count} a", "", "{count} c"), "missing"),
        (("{count} hit", "{count} hits"), ("{count} a", "b", "{count} c"), "blanks differ"),
    ],
)
def test_faults_are_found(english, translation, fault):
    assert translate.fault(Message(english, translation)) == fault


def test_russian_has_its_three_plurals_and_spaces_between_thousands():
    speak("ru")
    said = [trn("{count} point", "{count} points", count) for count in (21, 3, 1500)]
    assert said == ["21 очко", "3 очка", "1\xa0500 очков"]


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, "ru"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "ru_RU.UTF-8", "LANGUAGE": "de:zh_CN:en"}, "zh"),
    ],
)
def test_linux_names_its_language_in_the_environment(monkeypatch, variables, language):
    monkeypatch.setattr(sys, "platform", "linux")
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    assert language_for("auto") == language


def test_macos_lists_its_languages_in_the_preferences(monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setattr(sys, "platform", "darwin")
    assert language_for("auto") == "en"
    (folder := tmp_path / "Library/Preferences").mkdir(parents=True)
    listed = plistlib.dumps({"AppleLanguages": ["ja-JP", "zh-Hans-CN"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(listed)
    assert language_for("auto") == "zh"


def test_the_option_beats_the_setting_which_beats_the_system_and_json_stays_english(user_folders):
    assert "没有第 99 关" in tanks3d("show", "--stage", 99, LANGUAGE="zh").stderr
    user_folders.mkdir(exist_ok=True)
    (user_folders / "settings.toml").write_text('language = "ru"')
    assert "неизвестные аргументы" in tanks3d("show", "--what", LANGUAGE="zh").stderr
    assert "用法" in tanks3d("play", "--help", "--language=ZH").stdout
    assert json.loads(tanks3d("show", "--json").stdout)["name"] == "First Contact"
