"""What the built-in agent keeps between attempts. It is made from the prompt and the agent's own work, and nothing
here can reach a rubric or a verdict. docs/skills.md describes the format: a change needs a new version."""

import json
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from deskwork.errors import BadInput
from deskwork.scoring.record import Record
from deskwork.tasks.task import Route

FORMAT = 1
ALIKE = 60
"""How alike two prompts must be, from 0 to 100, for the approach to one to be shown with the other."""


class Element(Record):
    role: str
    name: str
    nth: int = 1
    """Which one, of those with this role and name."""


class Move(Record):
    """One action, with what was seen before and after it."""

    tool: str
    arguments: dict[str, Any]
    element: Element | None = None
    """In place of the argument `id`, since ids do not last from one attempt to the next."""
    tree: Route | None = None
    before: str = ""
    """A digest of that route's tree."""
    result: str
    """A digest too, so that no answer is kept."""


class Skill(Record):
    format: int
    prompt: str
    approach: str
    steps: tuple[tuple[Move, ...], ...] = ()
    """Only ever replayed for this very prompt."""


class Skills:
    """A folder of them, one for each prompt. Outside agents may keep anything else beside it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / "deskwork-model"

    def all(self) -> list[Skill]:
        """Raises BadInput if one cannot be read."""
        return [_read(path) for path in sorted(self._folder.glob("[!.]*.json"))]

    def find(self, prompt: str) -> Skill | None:
        """The skill for this prompt; or else the approach, without the steps, for the one that is most like it."""
        from rapidfuzz import fuzz

        skills = self.all()
        if same := next((skill for skill in skills if skill.prompt == prompt), None):
            return same
        nearest = max(skills, key=lambda skill: fuzz.token_sort_ratio(skill.prompt, prompt), default=None)
        if nearest and fuzz.token_sort_ratio(nearest.prompt, prompt) >= ALIKE:
            return nearest.model_copy(update={"steps": ()})
        return None

    def path(self, prompt: str) -> Path:
        """Where the skill for this prompt is kept."""
        return self._folder / f"{digest(prompt)}.json"

    def keep(self, skill: Skill) -> None:
        """Written whole or not at all."""
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self.path(skill.prompt)
        partial = path.with_name(f".{path.name}.{os.getpid()}")
        partial.write_text(skill.model_dump_json(indent=1), "utf-8")
        partial.replace(path)


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def _read(path: Path) -> Skill:
    try:
        content = json.loads(path.read_bytes())
        with suppress(LookupError, TypeError):  # Validation names the damage.
            if (found := content["format"]) > FORMAT:
                raise BadInput(f"the skill {path} has format {found}, and this deskwork reads up to {FORMAT}: upgrade")
        return Skill.model_validate(content)
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))} {first['msg']}"
    except (OSError, ValueError) as error:
        cause = str(error)
    raise BadInput(f"the skill {path} cannot be read, so mend or delete it: {cause}")
