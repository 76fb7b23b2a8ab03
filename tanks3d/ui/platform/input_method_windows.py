"""The input method on Windows, which gets the window's messages before Panda3D does."""

import ctypes
import sys
from collections.abc import Callable
from ctypes import wintypes
from typing import Final

from tanks3d.ui.platform.input_method import InputMethod, Spot

assert sys.platform == "win32"  # mypy then skips this file on other systems

# These are Windows' own names.
_WM_KEYDOWN: Final = 0x0100
_WM_CHAR: Final = 0x0102
_WM_IME_NOTIFY: Final = 0x0282
_WM_IME_CHAR: Final = 0x0286
_VK_PROCESSKEY: Final = 0xE5
_IACE_DEFAULT: Final = 0x10
_NI_COMPOSITIONSTR: Final = 0x15
_CPS_CANCEL: Final = 4
_CFS_POINT: Final = 2

_Number: Final = ctypes.c_ssize_t
"""As wide as a pointer, like handles and the parameters of a message."""
_MESSAGE: Final = (_Number, wintypes.UINT, _Number, _Number)
_Subclass: Final = ctypes.WINFUNCTYPE(_Number, *_MESSAGE, _Number, _Number)
_SUBCLASS_ID: Final = 1

_imm: Final = ctypes.WinDLL("imm32")
_controls: Final = ctypes.WinDLL("comctl32")
_user: Final = ctypes.WinDLL("user32")
_imm.ImmGetContext.restype = _Number
_controls.DefSubclassProc.argtypes = _MESSAGE
_controls.DefSubclassProc.restype = _Number
_user.DefWindowProcW.argtypes = _MESSAGE
_user.DefWindowProcW.restype = _Number


class _CompositionForm(ctypes.Structure):
    _fields_ = (("style", wintypes.DWORD), ("spot", wintypes.POINT), ("area", wintypes.RECT))


class WindowsInputMethod(InputMethod):
    """Windows itself draws the spelling and the choices, and sends the result as letters."""

    def __init__(self, window: int, keystroke: Callable[[int], object]) -> None:
        """`keystroke` puts a letter's code among Panda3D's events, in its place between keys."""
        super().__init__()
        self._window = _Number(window)
        self._keystroke = keystroke
        self._subclass = _Subclass(self._on_message)  # kept alive for as long as Windows calls it
        _controls.SetWindowSubclass(self._window, self._subclass, _Number(_SUBCLASS_ID), None)
        self._switch_off()

    def close(self) -> None:
        super().close()
        _controls.RemoveWindowSubclass(self._window, self._subclass, _Number(_SUBCLASS_ID))

    def _on_message(self, window: int, message: int, wparam: int, lparam: int, *_: int) -> int:
        # Panda3D would drop a letter while an input method is open. And if an input method's own
        # letters went round through its queue, those outside the code page would come back as "?".
        if message in (_WM_CHAR, _WM_IME_CHAR):
            self._keystroke(wparam)
            return 0
        # The input method has used this key: an Enter that picks a word must not close the field.
        is_used_key = message == _WM_KEYDOWN and wparam == _VK_PROCESSKEY
        # Panda3D fails an assertion on some notices if the window has no input method.
        if is_used_key or message == _WM_IME_NOTIFY:
            return int(_user.DefWindowProcW(window, message, wparam, lparam))
        return int(_controls.DefSubclassProc(window, message, wparam, lparam))

    def _switch_on(self) -> None:
        _imm.ImmAssociateContextEx(self._window, None, _IACE_DEFAULT)

    def _switch_off(self) -> None:
        context = _Number(_imm.ImmGetContext(self._window))
        if context:
            _imm.ImmNotifyIME(context, _NI_COMPOSITIONSTR, _CPS_CANCEL, 0)
            _imm.ImmReleaseContext(self._window, context)
        _imm.ImmAssociateContextEx(self._window, None, 0)

    def _move_to(self, spot: Spot) -> None:
        context = _Number(_imm.ImmGetContext(self._window))
        if context:
            form = _CompositionForm(_CFS_POINT, wintypes.POINT(*spot))
            _imm.ImmSetCompositionWindow(context, ctypes.byref(form))
            _imm.ImmReleaseContext(self._window, context)
