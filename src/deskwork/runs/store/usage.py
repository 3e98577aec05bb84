"""Add up the built-in agent's model calls, or what another agent has reported."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar, get_args

from deskwork.runs.store.records import Usage
from deskwork.tools.transcript import Call, Role, Spent

N = TypeVar("N", int, float)


def usage_fields(calls: Sequence[Call], reported: Spent) -> dict[str, Any]:
    """An Attempt's tokens and cost. What an outside agent has not reported stays unknown."""
    if not calls:
        return {"tokens": reported.tokens, "cached_tokens": reported.cached_tokens, "cost_usd": reported.cost_usd}
    roles = {role: _usage(own) for role in get_args(Role) if (own := [call for call in calls if call.role == role])}
    whole = _usage(calls)
    return {"roles": roles, "model_calls": whole.calls} | whole.model_dump(
        include={"tokens", "cached_tokens", "cost_usd", "wait_seconds"}
    )


def _usage(calls: Sequence[Call]) -> Usage:
    replies = [call for call in calls if call.replied]
    charged = [call for call in calls if call.replied or call.estimated]
    return Usage(
        model=calls[0].model,
        calls=len(replies),
        seconds=round(sum(call.seconds for call in calls), 3),
        wait_seconds=round(sum(call.wait_seconds for call in calls), 3),
        tokens=_total(call.tokens for call in charged),
        cached_tokens=_total(call.cache_read_tokens for call in charged),
        cost_usd=_total(call.cost_usd for call in charged),
    )


def _total(values: Iterable[N | None]) -> N | None:
    listed = list(values)
    known = [value for value in listed if value is not None]
    return round(sum(known), 9) if known and len(known) == len(listed) else None
