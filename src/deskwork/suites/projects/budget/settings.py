"""The three organisations, each with a year and rules of its own."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

from deskwork.suites.office.names import listed
from deskwork.suites.projects.budget.model import CONTRACTS, INCOME, LEDGERS, STAFF, Rule

_TAXED = Rule(
    "={Uplifted}*(1+SalesTax/100)",
    ("SalesTax",),
    lambda uplifted, tax: uplifted * (1 + tax / 100),
    "Uplifted with SalesTax per cent added",
)
_DOUBTED = Rule(
    "={Uplifted}*(1-Shortfall/100)",
    ("Shortfall",),
    lambda uplifted, lost: uplifted * (1 - lost / 100),
    "Uplifted with Shortfall per cent taken off",
)
MEANINGS = {
    "OnCost": ("Employer's charges on pay, per cent", range(11, 24)),
    "Threshold": ("Pay that is free of charges, in pounds", range(8000, 12000, 250)),
    "PayCap": ("Pay beyond which no charges are due, in pounds", range(30000, 42000, 500)),
    "Allowance": ("Training allowance for each post, in pounds", range(300, 900, 25)),
    "SalesTax": ("Tax on contracts that we cannot reclaim, per cent", range(5, 20)),
    "Shortfall": ("Income that is never collected, per cent", range(2, 9)),
    "OverheadRate": ("Central overhead on staff costs, per cent", range(6, 16)),
}
"""Of each defined name, with the values that it may have."""


@dataclass(frozen=True)
class Setting:
    organisation: str
    first_month: int
    teams: tuple[str, ...]
    trades: tuple[str, ...]
    bands: tuple[str, ...]
    """The scopes of a notice's figures. Each follows "employers"."""
    last_day: int
    """A rise counts for the month in which it starts only if it starts by this day."""
    month_rule: str
    deputies: tuple[str, ...]
    """The ledgers that a deputy may change."""
    deputy_rule: str
    staff: Rule

    @property
    def rules(self) -> Mapping[str, Rule]:
        return {STAFF: self.staff, CONTRACTS: _TAXED, INCOME: _DOUBTED}

    def month(self, index: int, day: int = 1) -> date:
        """A day in the budget year's first month (0), or in a later or earlier one."""
        years, month = divmod(self.first_month - 1 + index, 12)
        return date(2031 + years, month + 1, day)

    def year(self, offset: int = 0) -> str:
        """The name of the budget year, or of one beside it."""
        return f"{2031 + offset}" + f"/{32 + offset}" * (self.first_month > 1)


SETTINGS_BY_INSTANCE = (
    Setting(
        "Harrowmere Museums",
        4,
        listed(
            "Collections, Learning, Conservation, Exhibitions, Archives, Retail, Events, Estates, Security, "
            "Marketing, Fundraising, Outreach, Digital, Gardens, Research, Touring"
        ),
        listed(
            "curators, conservators, archivists, attendants, technicians, educators, registrars, designers, "
            "gardeners, librarians, photographers, guides, wardens, cashiers, porters, clerks"
        ),
        ("in the coastal zone", "in the upland zone", "in the city zone"),
        1,
        "A rise that starts on the first of a month counts for that month. If it starts on any later day, it counts "
        "only from the month after.",
        (),
        "Deputies often write too, but have no say over the budget.",
        Rule(
            "={Uplifted}+MAX(0,{Uplifted}-Threshold)*OnCost/100",
            ("OnCost", "Threshold"),
            lambda pay, rate, free: pay + max(0, pay - free) * rate / 100,
            "Uplifted plus OnCost per cent of whatever part of it lies above Threshold",
        ),
    ),
    Setting(
        "Teaselby College",
        8,
        listed(
            "Engineering, Languages, Catering, Sciences, Library, Admissions, Sport, Music, Business, Computing, "
            "Horticulture, Nursing, Drama, Welfare, Careers, Examinations"
        ),
        listed(
            "lecturers, tutors, assessors, demonstrators, technicians, counsellors, librarians, coaches, "
            "invigilators, caretakers, cooks, advisers, mentors, instructors, stewards, clerks"
        ),
        ("with chartered status", "with associate status", "with affiliate status"),
        31,
        "The month in which a rise starts counts in full, on whatever day it starts.",
        LEDGERS,
        "The deputy of that team has the same say as its head.",
        Rule(
            "={Uplifted}+MIN({Uplifted},PayCap)*OnCost/100",
            ("OnCost", "PayCap"),
            lambda pay, rate, cap: pay + min(pay, cap) * rate / 100,
            "Uplifted plus OnCost per cent of Uplifted or of PayCap, whichever is less",
        ),
    ),
    Setting(
        "Osierwick Harbour Trust",
        1,
        listed(
            "Pilotage, Moorings, Ferries, Dredging, Lights, Cargo, Marina, Workshops, Safety, Survey, Property, "
            "Towage, Signals, Fisheries, Slipways, Environment"
        ),
        listed(
            "pilots, deckhands, coxswains, riggers, fitters, surveyors, divers, dispatchers, lockkeepers, "
            "stevedores, electricians, shipwrights, pursers, welders, lookouts, clerks"
        ),
        ("in the gold tier", "in the silver tier", "in the bronze tier"),
        15,
        "The month in which a rise starts counts in full if it starts on or before the 15th, and otherwise not at all.",
        (CONTRACTS, INCOME),
        "The deputy of that team may do so too for contracts and income, though never for staff.",
        Rule(
            "={Uplifted}*(1+OnCost/100)+Allowance",
            ("OnCost", "Allowance"),
            lambda pay, rate, flat: pay * (1 + rate / 100) + flat,
            "Uplifted with OnCost per cent added, plus the whole Allowance",
        ),
    ),
)
