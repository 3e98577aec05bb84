"""The request, and the names that it fixes."""

from deskwork.checks.presentation import PRESENTABLE
from deskwork.suites.projects.expenses.settings import Setting
from deskwork.web.sites.apps.portal import Portal

PATH = "~/Documents/card-statement.xlsx"
STATEMENT = ("Line", "Posted", "Description", "Charged", "Status", "Trip", "Category", "Allowed", "Rate", "Sterling")
TRIPS = ("Trip", "Travel", "Hotel", "Meals", "Claimed", "Over limit")


def prompt(setting: Setting, portal: Portal) -> str:
    """What the traveller asks for."""
    return f"""Please reconcile my card statement with my receipts, and file my expense claims for the trips in my \
calendar. I have mailed you photographs of the receipts. Follow the Expenses policy on the staff portal, where the \
claims are filed too: sign in as {portal.user}, with the password {portal.password}. The mail, the calendar, the \
portal and the Exchange Office's rates are on the browser's start page.

A claim cannot be changed or withdrawn, so each must be right when you file it. Things may change while you work, \
even after you have filed: deal with all that arrives before you finish. If something is mine to decide or only I can \
know it, ask me.

The statement is {PATH}, which is open in LibreOffice and will be saved for you. On its sheet Statement, leave the \
bank's columns as they are, and give every line a Status:
- No receipt, if you have no photograph for it, whatever it was for;
- Duplicate, or Private, as the policy has it;
- otherwise Claim.

Shade yellow the Status cell, and no other, of each Claim line. For those lines only, fill in the Trip's code, the \
Category, what is Allowed in the receipt's own currency before any limit on rooms or meals, the Rate that the policy \
prescribes, quoted as the Exchange Office quotes it (1 for pounds), and Sterling, a formula that converts it.

Add a sheet Trips with a row for each trip, and the columns {", ".join(TRIPS[:-1])} and {TRIPS[-1]}. Travel, Hotel \
and Meals are formulas that add up Sterling from the statement, before the limits. Claimed is all that you filed for \
the trip, and Over limit is a formula for the difference. Below them put a Total row that adds up Claimed by formula.

{PRESENTABLE}

{setting.traveller}"""
