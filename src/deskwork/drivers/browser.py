"""Research and forms through the browser's tools. A rehearsal refuses an address that no page has linked to."""

from collections.abc import Mapping, Sequence

from deskwork.drivers.elements import Element, find
from deskwork.tasks.operator import Operator
from deskwork.web.sites.apps.app import PAGE_SIZE, Application
from deskwork.web.sites.apps.calendar import Appointment, Calendar
from deskwork.web.sites.apps.mail import Mail
from deskwork.web.sites.apps.portal import Portal, Procedure
from deskwork.web.sites.apps.shop import Product, Shop

Values = Mapping[str, str | bool | Sequence[str]]
"""By label: text or an option, True to tick a box, or a list of paths to attach."""
_CONTROLS = ("textbox", "searchbox", "combobox", "checkbox", "date", "time", "button")


class Browser:
    def __init__(self, do: Operator) -> None:
        self.do = do

    def scan(self, url: str, items: int = 1) -> None:
        """Open a page of links, and read it. A list of so many `items` is read to its last page. Two steps a page."""
        for page in range(1, max(1, -(-items // PAGE_SIZE)) + 1):
            self.do("navigate", url=url if page == 1 else f"{url}{'&' if '?' in url else '?'}page={page}")
            self.do.look("read_page")

    def search(self, app: Application, words: str, items: int = 1) -> None:
        """Read what an application's search finds."""
        self.scan(app.url("/search", q=words), items)

    def read(self, url: str, *facts: str) -> None:
        """Open a page, and assert that it shows each of these. Two steps, and one for each further fact."""
        self.do("navigate", url=url)
        self.do.sees(*facts or [""])

    def follow(self, link: str) -> None:
        """Click a link of the page. Two steps."""
        self.do("page_click", id=self._find(self.do.look("read_page", f'link "{link}'), link, ("link",)).id)

    def download(self, url: str) -> None:
        """Save a file to ~/Downloads, under its own name."""
        self.do("download", url=url)

    def submit(self, button: str, values: Values, then: str) -> None:
        """Fill in the page's form, press its button, and assert that `then` is shown. Three steps, and one a field."""
        tree = self.do.look("read_page")
        for label, value in values.items():
            field = self._find(tree, label, _CONTROLS)
            if isinstance(value, bool):
                self.do("page_click", id=field.id)
            elif not isinstance(value, str):
                self.do("upload", id=field.id, path=list(value))
            elif field.role == "combobox":
                self.do("select", id=field.id, option=value)
            else:
                self.do("fill", id=field.id, text=value)
        self.do("page_click", id=self._find(tree, button, ("button",)).id)
        self.do.sees(then)

    def send(self, mail: Mail, to: str, subject: str, body: str, *, cc: str = "", attach: Sequence[str] = ()) -> None:
        """Send a message, with the files at these paths."""
        self.do("navigate", url=mail.url("/write"))
        values: Values = {"To": to, "Cc": cc, "Subject": subject, "Message": body, "Attachments": list(attach)}
        self.submit("Send", {label: value for label, value in values.items() if value}, "has been sent")

    def sign_in(self, portal: Portal) -> None:
        """Sign in, which leaves the browser on the portal's home page."""
        self.do("navigate", url=portal.url())
        self.submit("Sign in", {"User name": portal.user, "Password": portal.password}, "Sections")

    def file(self, portal: Portal, procedure: Procedure, values: Values) -> None:
        """Submit one of the portal's forms."""
        self.do("navigate", url=portal.form_address(procedure))
        self.submit("Submit", values, "Submitted, with the reference")

    def put_in_basket(self, shop: Shop, product: Product, quantity: int, *, again: bool = False) -> None:
        """Set a product's quantity. `again` says that the basket already holds some."""
        self.do("navigate", url=shop.address(product))
        self.submit("Update basket" if again else "Add to basket", {"Quantity": str(quantity)}, "Basket")

    def check_out(self, shop: Shop, values: Values) -> None:
        """Order what is in the basket."""
        self.do("navigate", url=shop.url("/basket"))
        self.submit("Place order", values, "has been placed")

    def schedule(self, calendar: Calendar, appointment: Appointment, *, new: bool = True) -> None:
        """Add an appointment, or change the one with its key."""
        self.do("navigate", url=calendar.url("/new") if new else calendar.address(appointment.key))
        self.submit("Save", {label: value for label, value in appointment.values.items() if value}, "has been saved")

    def _find(self, tree: str, name: str, roles: Sequence[str]) -> Element:
        return Element("", "") if "read_page" in self.do.blind else find(tree, name, roles)
