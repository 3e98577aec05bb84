"""What a user's own task file imports. docs/architecture.md says which other names are public."""

from deskwork.checks.base import check, expect
from deskwork.checks.claims import Stance, argues, states, truthful
from deskwork.scoring.rubric import Checkpoint, Finding, checkpoint
from deskwork.suites.common.research import consult
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.family import World, family
from deskwork.tasks.lead import Lead
from deskwork.tasks.operator import Operator
from deskwork.tasks.site import Request, Response
from deskwork.tasks.task import Deliverable, File, Probe, Task
from deskwork.web.sites.website import Website, redirect
from deskwork.world.facts import Attribute, Fact, Facts
from deskwork.writers.blanks import blank_deck, blank_document, blank_workbook, saved

__all__ = [
    "Attribute",
    "Checkpoint",
    "Deliverable",
    "Evidence",
    "Fact",
    "Facts",
    "File",
    "Finding",
    "Lead",
    "Operator",
    "Probe",
    "Request",
    "Response",
    "Stance",
    "Task",
    "Website",
    "World",
    "argues",
    "blank_deck",
    "blank_document",
    "blank_workbook",
    "check",
    "checkpoint",
    "consult",
    "expect",
    "family",
    "redirect",
    "saved",
    "states",
    "truthful",
]
