"""The request."""

from deskwork.checks.presentation import PRESENTABLE
from deskwork.suites.common.papers import TODAY
from deskwork.suites.office.names import long_date
from deskwork.suites.office.paper_library.data import Library

PATH = "~/Documents/paper-library.xlsx"
FOLDER = "~/Documents/Papers"
LEAST_WIDTH_CM = 3


def columns(library: Library) -> list[str]:
    return ["Title", "First author", "Year", "Citations", library.wishes.column, "Link", "File", "Figure"]


def prompt(library: Library) -> str:
    wishes = library.wishes
    pick = "most cited" if wishes.pick == "most cited" else f"{wishes.pick}, by first posting,"
    return f"""\
I have three {library.field.subject} papers in {FOLDER}. For each one's first author, find the {pick} of that same \
person's other Foreprint papers, counting only those on which they are first author and that do not stand retracted \
by Foreprint today, {long_date(TODAY)}. Save its latest PDF in that folder. Leave my files as they are, and add \
nothing else there. You can search from the browser's home page.

Catalogue just these six papers in {PATH}, which is open in LibreOffice and will be saved for you. Use these columns, \
in this order, under a bold, frozen header: {", ".join(columns(library))}. Title is Foreprint's. Year is when it \
was first posted and Citations is CiteLedger's total, adding that of any journal version; give each as a plain number. \
{wishes.column} is Yes if the full text says that \
{wishes.claim}, and otherwise No. Link is its abstract page on Foreprint, which you should have opened, and File is \
its PDF's name in my folder. Figure shows the latest version's Figure 1, within its cell, unstretched and at least \
{LEAST_WIDTH_CM} cm wide.

Move the Yes rows to the top and fill their titles {wishes.colour}, and no other titles. Within the Yes rows and \
within the rest, sort by {wishes.then_by}, highest first.

{PRESENTABLE}"""
