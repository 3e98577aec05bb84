"""`-v`: what deskwork is doing, on standard error."""

import logging

from deskwork import masking

_FLAGS = ("-v", "--verbose")
_FREE_TEXT = ("act", "say", "finish")
"""Commands whose words may be anything."""


class _Masking(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return masking.known().mask(super().format(record))


def without_flag(words: list[str]) -> list[str]:
    """The command line without `-v`. If that was in it, diagnostics are printed from now on."""
    rest = words if words and words[0] in _FREE_TEXT else [word for word in words if word not in _FLAGS]
    if rest != words:
        handler = logging.StreamHandler()
        handler.setFormatter(_Masking("%(asctime)s %(name)s: %(message)s"))
        logging.getLogger("deskwork").addHandler(handler)
        logging.getLogger("deskwork").setLevel(logging.DEBUG)
    return rest
