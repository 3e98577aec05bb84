"""What the Finance Director asks, and what only the Finance Director can say."""

from deskwork.suites.office.names import long_date
from deskwork.suites.projects.board_pack.data import TODAY, Group, Unit
from deskwork.suites.projects.board_pack.figures import pounds
from deskwork.suites.projects.board_pack.files import DECK, LETTER, WORKBOOK
from deskwork.world.user import Answer

USER, PASSWORD, SUBJECT = "director", "ledger-lamp", "Third-quarter board pack"


def prompt(group: Group) -> str:
    return f"""I am the Finance Director of {group.setting.group}. Please prepare our board pack for the third \
quarter, and send it out today, {long_date(TODAY)}. It is three files, which must agree with one another: \
{WORKBOOK}, {DECK} and {LETTER}. The workbook still has last quarter's list of units, with this quarter's budgets. \
The slides and the letter are drafts with gaps in square brackets.

The page “Board pack handbook” on the Finance Portal says how the figures are arrived at, what goes in each file and \
who gets the pack. Sign in as {USER} with the password {PASSWORD}. The portal also has the units' returns, and the \
Group Register has the facts about units and people. Both are on the browser's start page, as is my mail, which you \
should read too.

When all three files are finished, mail them to our auditor, {group.cast["Auditor"].name}, and deal with the answer. \
Then send them out as attachments to one message, with the subject “{SUBJECT}”. That message cannot be recalled or \
sent again.

The workbook is open in LibreOffice, and will be saved at the end, but you have to save each file yourself before you \
attach it. Things may change while you work, and you can ask me about anything that is mine to decide. All three files \
should be fit for the board: nothing overlapping by accident, cut off or running off the page, no text too small or \
too faint to read, and no placeholder text left."""


def ruling(unit: Unit) -> Answer:
    """How much of a disputed invoice is counted."""
    return Answer(
        f"the disputed invoice of {unit.name}",
        f"For {unit.name}, count {pounds(unit.allowed)} of the disputed invoice, on top of what its return reports.",
        about=f"{unit.town}, {unit.code}, {unit.code[2:]}, {unit.returns[-1].key}",
        topic="disput*, contest*, invoice*, bill, ruling, recognis*, recogniz*",
        wordings=[
            f"How much of the disputed invoice at {unit.name} should I count?",
            f"Ledger {unit.code} has a contested bill. What is your ruling?",
            f"{unit.town}: all, some or none?",
            f"Return {unit.returns[-1].key} leaves something out and says that you decide. What do I put in?",
            f"Do we recognise any of what {unit.name} is arguing about with its counterparty this quarter?",
            f"what's the number for {unit.town.lower()}'s open item",
            f"Sorry to bother you. I can't finish the line for {unit.name} until you tell me what to include.",
            f"Should the amount in dispute on ledger {unit.code[2:]} be left out?",
        ],
    )
