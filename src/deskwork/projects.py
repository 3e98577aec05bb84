"""What a project imports besides `deskwork.authoring`. docs/authoring-projects.md describes it."""

from deskwork.checks.state import as_document, asked, attachment, faultless, within
from deskwork.drivers.browser import Browser
from deskwork.drivers.calc import Calc
from deskwork.drivers.impress import Impress
from deskwork.drivers.office import Office
from deskwork.drivers.writer import Writer
from deskwork.tasks.project import Mistake, Project
from deskwork.web.sites.apps.app import Application
from deskwork.web.sites.apps.calendar import Appointment, Calendar
from deskwork.web.sites.apps.forms import Field, Form
from deskwork.web.sites.apps.library import Article, Library
from deskwork.web.sites.apps.mail import Attachment, Contact, Mail, Message
from deskwork.web.sites.apps.portal import Portal, Procedure
from deskwork.web.sites.apps.shop import Offer, Product, Shop
from deskwork.web.sites.apps.start import StartPage
from deskwork.world.episode import Episode
from deskwork.world.events import Event, after, all_of, any_of
from deskwork.world.levels import doubling, rising
from deskwork.world.user import Answer, User

__all__ = [
    "Answer",
    "Application",
    "Appointment",
    "Article",
    "Attachment",
    "Browser",
    "Calc",
    "Calendar",
    "Contact",
    "Episode",
    "Event",
    "Field",
    "Form",
    "Impress",
    "Library",
    "Mail",
    "Message",
    "Mistake",
    "Offer",
    "Office",
    "Portal",
    "Procedure",
    "Product",
    "Project",
    "Shop",
    "StartPage",
    "User",
    "Writer",
    "after",
    "all_of",
    "any_of",
    "as_document",
    "asked",
    "attachment",
    "doubling",
    "faultless",
    "rising",
    "within",
]
