# PyInstaller runs this file, and gives it the names in capitals, Analysis and workpath.
import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules

from tools.standalone import contents, labels
from tools.standalone.contents import ROOT, TITLE, VERSION
from tools.standalone.notices import notices

found = Analysis(
    ["start.py"],
    pathex=[ROOT],
    binaries=contents.libraries(),
    datas=contents.data(),
    hiddenimports=collect_submodules("zeroconf"),  # its compiled modules hide their imports
    excludes=contents.UNUSED_MODULES,
    module_collection_mode={"zeroconf": "py"},  # the LGPL asks that it can be replaced
)
files = [*filter(contents.is_used, found.binaries + found.datas)]
notice = Path(workpath, "THIRD-PARTY-NOTICES.txt")
notice.write_text(notices(source for _, source, _ in files + found.pure), "utf-8")
code = PYZ(found.pure)


def program(name, **options):
    return EXE(code, found.scripts, name=name, exclude_binaries=True, **options)


if sys.platform == "darwin":
    files.append((notice.name, str(notice), "DATA"))
    BUNDLE(
        COLLECT(program("tanks3d", console=False), files, name=TITLE),
        name=contents.FOLDER,
        icon=labels.ICON,
        bundle_identifier="game.tanks3d",
        version=VERSION,
        info_plist=labels.PLIST,
    )
elif sys.platform == "win32":
    from tools.standalone.fast_gpu import ask_for_the_fast_gpu

    # A program there either always opens a console or can never print, so there is one of each.
    marks = {"icon": labels.ICON, "version": labels.windows_version()}
    COLLECT(program(TITLE, console=False, **marks), program("tanks3d", **marks), files, name=TITLE)
    for path in Path(DISTPATH, TITLE).glob("*.exe"):
        ask_for_the_fast_gpu(path)
    shutil.copy(notice, Path(DISTPATH, TITLE))
else:
    COLLECT(program("tanks3d"), files, name=TITLE)
    shutil.copy(notice, Path(DISTPATH, TITLE))
    shutil.copy(labels.ICON, Path(DISTPATH, TITLE, "tanks3d.png"))
