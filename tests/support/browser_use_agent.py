"""browser-use, with a scripted stand-in for its model. It runs in browser-use's own environment.

Usage: browser_use_agent.py CDP_URL. Like a model, the script finds the elements' numbers in the page that it is sent.
"""

import asyncio
import os
import re
import sys

from browser_use import Agent, Browser
from browser_use.llm.views import ChatInvokeCompletion

REQUEST = re.compile(
    r"class for (?P<name>.+?) with the form at (?P<url>\S+) .*address is (?P<email>\S+) and the phone number is "
    r"(?P<phone>\S+)\. The course is (?P<course>.+?), the level is (?P<level>\w+).*for (?P<places>\d+) places"
)


def booking(wanted):
    """Yields each action, and is sent the page as the model would see it."""

    def index(pattern):
        return int(re.search(rf"\[(\d+)\]<{pattern}", page)[1])

    page = yield {"navigate": {"url": wanted["url"]}}
    for field in ("name", "email", "phone", "places"):
        page = yield {"input": {"index": index(rf"input[^>]*name={field}\b"), "text": wanted[field]}}
    page = yield {"select_dropdown": {"index": index("select"), "text": wanted["course"]}}
    page = yield {"click": {"index": index(rf"input[^>]*value={wanted['level']}")}}
    page = yield {"click": {"index": index("button")}}
    yield {"done": {"text": re.search(r"code is\s+(\w+)", page)[1], "success": True}}


class ScriptedModel:
    model = name = model_name = provider = "scripted"
    _verified_api_keys = True

    def __init__(self, script):
        self.script, self.begun = script, False

    async def ainvoke(self, messages, output_format=None, **_):
        action = self.script.send("\n".join(each.text for each in messages[1:]) if self.begun else None)
        self.begun = True
        reply = {"evaluation_previous_goal": "", "memory": "", "next_goal": "", "action": [action]}
        return ChatInvokeCompletion(completion=output_format.model_validate(reply), usage=None)


async def main():
    prompt = os.environ["DESKWORK_PROMPT"]
    model = ScriptedModel(booking(REQUEST.search(prompt)))
    agent = Agent(prompt, llm=model, browser=Browser(cdp_url=sys.argv[1]), directly_open_url=False, use_judge=False)
    history = await agent.run(max_steps=12)
    print(history.final_result())


asyncio.run(main())
