"""What tokens cost."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pydantic_ai.usage import RequestUsage

Price = tuple[float, float]
"""Dollars for a million tokens, in and out."""
_PRICED_AS = {"xai": "x-ai", "openai-chat": "openai", "openai-responses": "openai"}


def cost(model: str, usage: "RequestUsage", price: Price | None) -> float | None:
    """At the user's price, or as the provider billed it, or by the table that comes with pydantic-ai."""
    from genai_prices import calc_price

    if price:
        return (usage.input_tokens * price[0] + usage.output_tokens * price[1]) / 1e6
    if usage.cost is not None:
        return float(usage.cost)
    provider, _, name = model.partition(":")
    try:
        return float(calc_price(usage, name, provider_id=_PRICED_AS.get(provider, provider)).total_price)
    except (LookupError, ValueError):
        return None


def cost_of_tokens(model: str, price: Price | None, *, sent: int, written: int, cached: int = 0) -> float | None:
    """Of one request, where `cached` are among the tokens that are sent."""
    from pydantic_ai.usage import RequestUsage

    return cost(model, RequestUsage(input_tokens=sent, cache_read_tokens=cached, output_tokens=written), price)


def cost_of_reply(
    model: str, price: Price | None, *, sent: int, written: int, cached: int = 0, stored: int = 0
) -> float | None:
    """As `cost`, for a reply that another program has counted. It needs no extra."""
    from genai_prices import Usage, calc_price

    if price:
        return (sent * price[0] + written * price[1]) / 1e6
    provider, _, name = model.partition(":")
    usage = Usage(input_tokens=sent, output_tokens=written, cache_read_tokens=cached, cache_write_tokens=stored)
    try:
        return float(calc_price(usage, name, provider_id=provider).total_price)
    except (LookupError, ValueError):
        return None
