"""The value of `--seed`: a number, or one that is drawn so that no agent can know it."""

import secrets
from typing import NamedTuple

from deskwork.errors import BadInput
from deskwork.runs.store.folder import RunFolder


class Seed(NamedTuple):
    number: int
    drawn: bool = False


def settle(text: str, resumed: RunFolder | None) -> Seed:
    """A run that is resumed keeps the seed that was drawn for it."""
    if text.strip().lower() != "random":
        try:
            return Seed(int(text))
        except ValueError:
            raise BadInput(f"--seed takes a whole number or random, not {text!r}") from None
    if not (resumed and resumed.holds_run()):
        return Seed(secrets.randbits(64), drawn=True)
    stored = resumed.info()
    if not stored.random_seed:
        raise BadInput(f"cannot resume with other settings: seed was {stored.seed}, and is now random")
    return Seed(stored.seed, drawn=True)
