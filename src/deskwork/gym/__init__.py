"""A Gymnasium environment over the same tools as every agent's. It needs the extra `gym`.

Importing this package registers it as `deskwork/Desk-v0`. An episode is an attempt, recorded and graded as any other.
"""

from deskwork import extras

extras.require("gym", "deskwork.gym", ImportError)

import gymnasium  # noqa: E402

from deskwork.gym.env import DeskEnv  # noqa: E402

__all__ = ["DeskEnv"]

# A real desktop has a clock, and draws at its own pace.
gymnasium.register("deskwork/Desk-v0", entry_point=f"{__name__}:DeskEnv", nondeterministic=True)
