"""The request."""

from deskwork.checks.presentation import PRESENTABLE
from deskwork.suites.common.papers import TODAY
from deskwork.suites.office.names import long_date
from deskwork.suites.office.paper_digest.data import Digest

PATH = "~/Documents/paper-digest.docx"
MOST_PAGES = 3


def prompt(digest: Digest) -> str:
    wishes = digest.wishes
    counting = "not counting self-citations" if wishes.independent else "self-citations included"
    by_date = "" if wishes.order == "most cited first" else " by first posting"
    return f"""\
{wishes.occasion} Please pick five papers that Foreprint files under {digest.field.subject}, first posted on or after \
{long_date(digest.since)}, with at least {digest.least} citations on CiteLedger, adding those of any journal version, \
{counting}. Open each preprint's CiteLedger record. None may stand retracted by Foreprint today, \
{long_date(TODAY)}. You can search from the browser's home page.

Write them up in {PATH}, which is open in LibreOffice and will be saved for you. Use at most three pages, and name no \
other papers. Begin with a large centred title, “{digest.title}”. Put the papers {wishes.order}{by_date}, each with \
its Foreprint title as a Heading {wishes.level}. Under the heading give all its authors, its date of first posting, \
its citation count as defined above (just that one figure), and a link to its abstract page on Foreprint, which you \
should have opened. After those details comes the abstract of its latest version, word for word and \
{wishes.abstracts}.

For the first paper only, follow the abstract with the latest version's Figure 1, centred and not stretched, and say \
who paid for the study, naming no other body.

{PRESENTABLE}"""
