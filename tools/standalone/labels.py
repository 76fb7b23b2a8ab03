"""How each system's file manager learns the game's name, version and icon."""

from typing import Any, Final

from tools.standalone.contents import ROOT, TITLE, VERSION

ICON: Final = str(ROOT / "textures/program.png")
"""PyInstaller turns it into the system's format."""
PLIST: Final = {
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.arcade-games",
    "LSMinimumSystemVersion": "14.0",  # that of numpy's wheel
    "NSBonjourServices": ["_tanks3d._udp"],
    "NSLocalNetworkUsageDescription": "To play with others on your network.",
}


def windows_version() -> Any:
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")), 0)
    texts = dict.fromkeys(("FileDescription", "ProductName"), TITLE)
    texts |= dict.fromkeys(("FileVersion", "ProductVersion"), VERSION)
    table = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in texts.items()])
    english_in_unicode = info.VarFileInfo([info.VarStruct("Translation", [0x409, 0x4B0])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english_in_unicode]
    )
