"""Handles an unexpected error: saves the game or the level, and writes a crash report."""

import platform
import secrets
import traceback
from collections.abc import Callable
from datetime import datetime
from importlib.metadata import version

from mmv_arcade.engine.recording import recovered
from mmv_arcade.formats.atomic import atomic_write
from mmv_arcade.formats.paths import home
from mmv_arcade.profile import save_slots
from mmv_arcade.runtime.draft import Draft
from mmv_arcade.saves.recordings import Save, pack_save


def rescue(error: Exception, game: Callable[[], Save | None], draft: Callable[[], Draft | None]) -> str:
    """Save and report, and return a message for the player. It draws nothing, as drawing may have failed."""
    stamp = f"{datetime.now():%Y-%m-%d %H.%M.%S}"
    unique = f"{stamp}-{secrets.token_hex(2)}".replace(" ", "-")  # the clock can go back
    messages = [f"Makers Valley met an unexpected error ({type(error).__name__}) and had to close."]
    messages += rescue_draft(draft)
    heading = f"mmv-arcade {version('mmv-arcade')}, Python {platform.python_version()}, {platform.platform()}"
    report = f"{heading}\n\n{''.join(traceback.format_exception(error))}"
    try:
        if found := game():
            label = f"Rescued {stamp}"
            data = pack_save(found._replace(session=recovered(found.session)), label)
            atomic_write(saved := save_slots.saves_folder() / f"rescued-{unique}{save_slots.SAVE}", data)
            save_slots.mark_newest(saved)
            messages.append(f'Your game is saved as "{label}"; choose Continue to go on with it.')
    except Exception as second:  # the report must be written whatever else is broken
        messages.append("The game could not be saved, but its last autosave is untouched.")
        report += f"\nThen, in saving the game:\n{''.join(traceback.format_exception(second))}"
    path = home() / "reports" / f"{unique}.txt"
    try:
        atomic_write(path, report.encode(errors="backslashreplace"))
        messages.append(f"A report is in {path}")
    except OSError as write_error:
        messages.append(f"The report could not be written ({write_error.strerror}), so here it is:\n{report}")
    return "\n".join(messages)


def rescue_draft(current_draft: Callable[[], Draft | None]) -> list[str]:
    """Save an unsaved draft as a copy, since the player has not chosen to overwrite the level."""
    if not (draft := current_draft()) or not draft.unsaved:
        return []
    try:
        return [f"The level that you were editing is kept as {draft.save_a_copy('level', 'rescued')}"]
    except OSError as error:
        return [
            f"The level that you were editing could not be kept ({error.strerror}), so here it is:",
            draft.text,
        ]
