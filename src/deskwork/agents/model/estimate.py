"""What a run of the built-in agent may cost, worked out before it starts."""

from collections.abc import Sequence

from deskwork.agents.model.context import MOST_PICTURES, PICTURE_TOKENS
from deskwork.agents.model.settings import CONTEXT_TOKENS, ModelOptions
from deskwork.llm.names import model_name
from deskwork.llm.prices import cost_of_tokens

OPENING_TOKENS = 4000
"""The instructions, the tools and the task."""
TREE_TOKENS = 1500
REPLY_TOKENS = 300
SHARE_OF_STEPS = 0.25


def estimate(agent: str, options: ModelOptions, step_limits: Sequence[int]) -> str | None:
    """A sentence for the user, or None if a price is unknown or nothing is charged. There is a limit for each attempt.

    The low figure has the provider's cache and the cheaper model, and the high one neither.
    """
    models = [model_name(agent), *filter(None, [options.step_model])]
    totals = [
        [_total(model, options, [round(limit * share) for limit in step_limits], cached) for model in models]
        for share, cached in ((SHARE_OF_STEPS, True), (1, False))
    ]
    lows, highs = ([each for each in row if each is not None] for row in totals)
    if len(highs) < len(models) or not max(highs):
        return None
    attempts = f"{len(step_limits)} attempt{'s' * (len(step_limits) != 1)}"
    advice = "" if options.max_cost_usd else " --max-cost limits each attempt."
    return (
        f"estimated cost of {attempts} with {' and '.join(models)}: {_dollars(min(lows))} if each takes a quarter of "
        f"its steps, and {_dollars(max(highs))} if each takes all and nothing is cached.{advice}"
    )


def _total(model: str, options: ModelOptions, steps: Sequence[int], cached: bool) -> float | None:
    cycle = _cycle(model, options, cached)
    if None in cycle:
        return None
    costs, total = [each or 0 for each in cycle], 0.0
    for count in steps:
        whole, rest = divmod(count + 1, len(costs))  # The last request finishes.
        attempt = whole * sum(costs) + sum(costs[:rest])
        total += min(attempt, options.max_cost_usd or attempt)
    return total


def _cycle(model: str, options: ModelOptions, cached: bool) -> list[float | None]:
    """The cost of each request, from a conversation's start until it has to start again."""
    growth = (
        REPLY_TOKENS + TREE_TOKENS * (options.observe != "screenshot") + PICTURE_TOKENS * (options.observe != "tree")
    )
    first = OPENING_TOKENS + growth
    sizes = range(first, max(options.context_tokens or CONTEXT_TOKENS, first) + 1, growth)
    price = (options.prices or {}).get(model)
    return [
        cost_of_tokens(
            model, price, sent=size, written=REPLY_TOKENS, cached=(size - growth) * (cached and size > first)
        )
        for size in sizes[: 1000 if options.observe == "tree" else MOST_PICTURES]
    ]


def _dollars(amount: float) -> str:
    return "under $0.01" if amount < 0.01 else f"about ${amount:,.{2 if amount < 10 else 0}f}"
