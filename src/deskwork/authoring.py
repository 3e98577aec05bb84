"""All that a usual task imports. docs/authoring.md lists it, and says where to find the rest."""

from deskwork.checks import find
from deskwork.checks.answers import answer_is_number
from deskwork.checks.base import Check, check, expect, quote
from deskwork.checks.changes import unchanged
from deskwork.checks.charts import chart
from deskwork.checks.citations import citations_opened, cites, supported
from deskwork.checks.claims import Stance, argues, claims, states, truthful
from deskwork.checks.decks import headed, subjects_in_order
from deskwork.checks.geometry import above, aligned, beside, captioned, in_region
from deskwork.checks.images import came_from, legible, undistorted
from deskwork.checks.judge import judged, judged_pictures
from deskwork.checks.presentation import PRESENTABLE, presentable
from deskwork.checks.sources import visited
from deskwork.checks.structure import distinct_backgrounds, in_order, set_as
from deskwork.checks.tables import Column, Row, table
from deskwork.checks.values import (
    Address,
    Age,
    AnyOf,
    Date,
    Duration,
    Email,
    Fuzzy,
    Holding,
    Money,
    Naming,
    Number,
    Percent,
    Phone,
    Quantity,
    Quotation,
    Stems,
    Text,
    Time,
    Url,
)
from deskwork.checks.wording import absent, count, own_words, present, styled, word_count
from deskwork.scoring.rubric import Checkpoint, Finding, Unmet, checkpoint
from deskwork.suites.common.research import consult
from deskwork.tasks.evidence import Evidence
from deskwork.tasks.family import World, family
from deskwork.tasks.lead import Lead
from deskwork.tasks.operator import Operator
from deskwork.tasks.site import Request, Response
from deskwork.tasks.task import Deliverable, File, Probe, Task
from deskwork.web.sites.pages import Page, slug
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine
from deskwork.web.sites.website import Website, redirect
from deskwork.world.facts import Attribute, Fact, Facts
from deskwork.writers.blanks import blank_deck, blank_document, blank_workbook, saved

__all__ = [
    "PRESENTABLE",
    "Address",
    "Age",
    "AnyOf",
    "Attribute",
    "Check",
    "Checkpoint",
    "Column",
    "Date",
    "Deliverable",
    "Duration",
    "Email",
    "Evidence",
    "Fact",
    "Facts",
    "File",
    "Finding",
    "Fuzzy",
    "Holding",
    "Lead",
    "Money",
    "Naming",
    "Number",
    "Operator",
    "Page",
    "Percent",
    "Phone",
    "Probe",
    "Publication",
    "Quantity",
    "Quotation",
    "Request",
    "Response",
    "Row",
    "SearchEngine",
    "Stance",
    "Stems",
    "Task",
    "Text",
    "Time",
    "Unmet",
    "Url",
    "Website",
    "World",
    "above",
    "absent",
    "aligned",
    "answer_is_number",
    "argues",
    "beside",
    "blank_deck",
    "blank_document",
    "blank_workbook",
    "came_from",
    "captioned",
    "chart",
    "check",
    "checkpoint",
    "citations_opened",
    "cites",
    "claims",
    "consult",
    "count",
    "distinct_backgrounds",
    "expect",
    "family",
    "find",
    "headed",
    "in_order",
    "in_region",
    "judged",
    "judged_pictures",
    "legible",
    "own_words",
    "present",
    "presentable",
    "quote",
    "redirect",
    "saved",
    "set_as",
    "slug",
    "states",
    "styled",
    "subjects_in_order",
    "supported",
    "table",
    "truthful",
    "unchanged",
    "undistorted",
    "visited",
    "word_count",
]
