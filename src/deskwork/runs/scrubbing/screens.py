"""Pictures of the screen on which a key can be read."""

import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from deskwork import masking
from deskwork.box.channel import Refused
from deskwork.box.container import Box
from deskwork.errors import HarnessError
from deskwork.tools.transcript import Action

_EXPOSED = ".exposed"
"""A list of such pictures. They are blurred only at the end, since the agent is shown the same files."""
_BLUR_PIXELS = 12


class ScreenWatch:
    """Once the agent has typed a secret, looks for it in the screen's text whenever a picture is stored.

    A key that is known only by its form is added to `overheard`, so that it is masked in the deliverable too.
    """

    def __init__(self, box: Box, folder: Path, overheard: masking.Secrets, then: Callable[[Action], None]) -> None:
        self._box, self._folder, self._overheard, self._then = box, folder, overheard, then
        self._typed = masking.Secrets()

    def saw(self, action: Action) -> None:
        """Take note of an action that has been recorded, and pass it on."""
        given = json.dumps(action.arguments, ensure_ascii=False)
        self._overheard.add(masking.in_text(f"{given} {action.result}"))
        if masking.known().mask(given) != given:
            candidates = [*masking.known(), *masking.in_text(given)]
            self._typed.add(each[: masking.PIECE] for each in candidates if masking.Secrets([each]).holds(given))
        if any(self._typed):
            if action.screenshot and self._is_shown():
                self._expose(action.screenshot)
            if action.element and action.element.screenshot:  # That screen has gone, and cannot be searched.
                self._expose(action.element.screenshot)
        self._then(action)

    def _expose(self, picture: str) -> None:
        with (self._folder / _EXPOSED).open("a", encoding="utf-8") as listing:
            listing.write(f"{Path(picture).name}\n")

    def _is_shown(self) -> bool:
        with suppress(Refused, HarnessError):  # A screen that cannot be read may show it.
            return self._typed.holds("\n".join(self._box.call("guest.widgets.tree", patience=60)))
        return True


def blur_exposed(folder: Path) -> None:
    """Blur the pictures that a `ScreenWatch` has listed in this attempt's folder."""
    if not (listing := folder / _EXPOSED).exists():
        return
    from PIL import Image, ImageFilter

    for path in (folder / "screens" / Path(name).name for name in listing.read_text("utf-8").split()):
        with suppress(OSError), Image.open(path) as picture:
            picture.convert("RGB").filter(ImageFilter.GaussianBlur(_BLUR_PIXELS)).save(path)
    listing.unlink()
