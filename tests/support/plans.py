"""Translate vendors' actions with no box."""

from deskwork.box.guest import DEFAULT_SCREEN
from deskwork.tools.scale import Scale
from deskwork.tools.vendors import tools
from deskwork.tools.vendors.plan import Plan

POINTER = (50, 60)


def planned(action=None, *, code=None, screen=DEFAULT_SCREEN, width=None):
    plan = Plan(Scale.of_picture(screen, width), POINTER)
    if code is None:
        tools._add_actions(action, plan)
    else:
        tools._add_code(code, plan)
    return plan


def told(plan):
    """Each part's tool and values, and then what the agent is told."""
    return "; ".join([*(" ".join(map(str, [part.tool, *part.arguments.values()])) for part in plan.parts), *plan.said])
