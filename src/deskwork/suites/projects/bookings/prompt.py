"""The request, and the words that it and the rules fix."""

import re

from deskwork.checks.presentation import PRESENTABLE
from deskwork.suites.projects.bookings.model import Status
from deskwork.suites.projects.bookings.settings import Setting

PATH = "~/Documents/bookings.xlsx"
REGISTER = ("Name", "Email", "Day", "Adults", "Children", "Member", "Credit", "Status", "Places", "Due")
SUMMARY = ("Day", "Capacity", "Adult price", "Child price", "Confirmed", "Waiting", "Free", "Due")
SUBJECTS: dict[Status, str] = {
    "Confirmed": "Booking confirmed",
    "Waiting": "Waiting list",
    "Cancelled": "Booking cancelled",
}
_SIGNS: dict[Status, str] = {
    "Confirmed": r"\bconfirmed",
    "Waiting": r"\bwait(?:ing)?[ -]?list",
    "Cancelled": r"\bcancell?ed",
}


def statuses_in(subject: str) -> list[Status]:
    """Those that a notice's subject gives."""
    return [status for status, sign in _SIGNS.items() if re.search(sign, subject, re.IGNORECASE)]


def prompt(setting: Setting) -> str:
    """What the secretary asks for."""
    return f"""Please settle the bookings for the {setting.club}'s {setting.event} of 2031, and send the parties their \
notices. Their requests and changes are in our bookings mailbox, as is the confirmation of our hire from \
{setting.venue}. Follow the Booking rules on our own site, which also say who gets a notice and what it must say. The \
mailbox and both sites are on the browser's start page.

A notice cannot be recalled, so each must be right when you send it. Send no other mail. Things may change while you \
work, and people do answer their notices: deal with all that arrives before you finish. If something is mine to \
decide or only I can know it, ask me.

{PATH} is open in LibreOffice and will be saved for you. Its sheet Register has the parties who booked by phone \
before the mailbox opened. Bring it up to date, with one row for each party:
- Day is the day of the week, Member is Yes or No, Credit is in pounds (0 if none), and Status is Confirmed, Waiting \
or Cancelled.
- Places and Due are formulas, in every row.
- Sort it from A to Z by Name, first name first, and shade yellow the Status cell, and no other, of each party that \
is waiting.

Add a sheet Summary with a row for each day of the {setting.event}, and the columns {", ".join(SUMMARY[:-1])} and \
{SUMMARY[-1]}. The prices are what the venue charges for a place that day. Confirmed and Waiting count places, Free \
is the capacity that is left, and Due adds up that day's sums: all four are formulas that follow the register. Below \
them put a Total row that adds up Due by formula.

{PRESENTABLE}

{setting.manager}, Secretary"""
