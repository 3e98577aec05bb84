"""An attempt's tools as an MCP server on standard input and output."""

import asyncio
import base64
import io
import json
import sys
from contextlib import suppress
from pathlib import Path

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from deskwork.client import AttemptOver, Desk, Result
from deskwork.tools.faults import writable
from deskwork.version import __version__


class _Messages(io.TextIOWrapper):
    """JSON can carry half an emoji, but the MCP library would turn the whole message down."""

    def readline(self, size: int = -1, /) -> str:  # type: ignore[override]
        line = super().readline(size)
        if "\\ud" in line.lower():
            with suppress(ValueError, RecursionError):
                return writable(json.dumps(json.loads(line), ensure_ascii=False))
        return line


async def serve(desk: Desk) -> None:
    tools = [
        types.Tool(name=each["name"], description=each["description"], input_schema=each["schema"])
        for each in (*desk.tools(), *desk.report_tools())
    ]

    async def list_tools(context: object, parameters: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=tools)

    async def call_tool(context: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        try:
            result = await asyncio.to_thread(desk.act, call.name, **call.arguments or {})
        except AttemptOver as over:
            result = Result(str(over), ok=False)
        return types.CallToolResult(content=_content(result), is_error=not result.ok)

    server = Server("deskwork", version=__version__, on_list_tools=list_tools, on_call_tool=call_tool)
    messages = anyio.wrap_file(_Messages(sys.stdin.buffer, encoding="utf-8", errors="replace"))
    async with stdio_server(messages) as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _content(result: Result) -> list[types.ContentBlock]:
    """A refusal has no picture: a client would pass it on in an error result, which Anthropic does not take."""
    if not (result.image and result.ok):
        return [types.TextContent(text=result.text or "(no output)")]
    picture = types.ImageContent(data=base64.b64encode(Path(result.image).read_bytes()).decode(), mime_type="image/png")
    return [types.TextContent(text=result.text), picture] if result.text else [picture]
