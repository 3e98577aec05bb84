"""The providers' own computer tools. pydantic-ai declares them and carries their results. Calls are read as sent."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from deskwork.llm.models import open_model

if TYPE_CHECKING:
    from pydantic_ai.messages import ToolCallPart, ToolReturnPart
    from pydantic_ai.native_tools import AbstractNativeTool
    from pydantic_ai.tools import ToolDefinition

NAME = "computer"


def has_computer_tool(spec: str) -> bool:
    """Whether the provider offers one for this model, as far as pydantic-ai knows."""
    model = open_model(spec, tools=True)
    from pydantic_ai.native_tools import ComputerTool

    return ComputerTool in model.profile.get("supported_native_tools", ())


def declaration(size: tuple[int, int]) -> tuple["ToolDefinition", "AbstractNativeTool"]:
    """The provider's tool for pictures of this size, and the tool that pydantic-ai sends it in place of."""
    from pydantic_ai.computer_use import COMPUTER_KIND
    from pydantic_ai.native_tools import ComputerTool
    from pydantic_ai.tools import ToolDefinition

    return ToolDefinition(name=NAME, tool_kind=COMPUTER_KIND), ComputerTool(display_size=size)


def action(call: "ToolCallPart") -> Any:
    """What the model asked of the provider's tool, as the tool `computer` takes it. None for any other call."""
    match call.provider_details:
        case {"computer_block": {"name": "computer", "input": fields}}:
            return fields
        case {"computer_block": {"name": name, "input": fields}}:
            return {"name": name, "input": fields}
        case {"computer_call": item}:
            return item.get("actions") or item.get("action") or []
        case {"gemini_call": function_call}:
            return function_call
    return None


def needs_confirmation(call: "ToolCallPart") -> bool:
    """Whether the provider's safety checks want a person to approve the action."""
    details = call.provider_details or {}
    return "confirmation" in details or bool(details.get("computer_call", {}).get("pending_safety_checks"))


def is_unfinished(call: "ToolCallPart") -> bool:
    return bool((call.provider_details or {}).get("computer_call", {}).get("status", "completed") != "completed")


def result(call: "ToolCallPart", content: Sequence[Any], ok: bool) -> "ToolReturnPart":
    """`content` is texts and pictures. The screen after the action comes last."""
    from pydantic_ai.computer_use import ComputerResult, ComputerReturnPart

    error = "\n\n".join(each for each in content if isinstance(each, str))
    outcome = ComputerResult(performed=1) if ok else ComputerResult(performed=0, error=error)
    return ComputerReturnPart(call.tool_name, list(content), call.tool_call_id, metadata=outcome)
