"""The system's clipboard."""

from tanks3d.errors import UserError
from tanks3d.text import tr


def copy(text: str) -> None:
    import pyperclip  # here, to keep it out of the time that the game takes to start

    try:
        pyperclip.copy(text)
    except pyperclip.PyperclipException as error:
        cause = tr("The clipboard cannot be written. On Linux, install xclip or wl-clipboard.")
        raise UserError(cause) from error


def paste() -> str:
    import pyperclip

    try:
        return str(pyperclip.paste())
    except (pyperclip.PyperclipException, UnicodeError) as error:
        cause = tr("The clipboard cannot be read. On Linux, install xclip or wl-clipboard.")
        raise UserError(cause) from error
