"""A project that uses each of the kit's applications once."""

from datetime import datetime
from functools import partial
from types import SimpleNamespace

from deskwork.authoring import Deliverable, Task, blank_workbook, checkpoint, family, find, present, saved
from deskwork.projects import (
    Answer,
    Appointment,
    Article,
    Attachment,
    Browser,
    Calc,
    Calendar,
    Contact,
    Event,
    Field,
    Library,
    Mail,
    Message,
    Offer,
    Portal,
    Procedure,
    Product,
    Project,
    Shop,
    StartPage,
    User,
    attachment,
    doubling,
    within,
)
from deskwork.web.sites.blocks import Heading, Prose

PATH = "~/Documents/sums.xlsx"
NINE = datetime(2031, 3, 3, 9)
TALK = Appointment("new 1", "Talk <b>", NINE, NINE.replace(hour=14, minute=30), "Hall", "Bring chalk")
PIERS = Contact("Piers Rookwell", "piers@office.example")


def apps():
    notes = Attachment("notes é.txt", lambda: b"noted")
    first = Message("first", PIERS, "Hello", NINE, "See https://news.example/.", attachments=[notes])
    late = Message("late", PIERS, "A second thought", NINE.replace(hour=10), "Make it <three>.", arrives="change")
    revised = {"change": lambda: [Prose("The rate is 9%.")]}
    rates = Article(
        "rates", "Rates", "Money", "", lambda: [Heading("Now"), Prose("The rate is 4%.")], revisions=revised
    )
    fields = [
        Field("Amount", "money"),
        Field("Day", "date"),
        Field("Kind", "choice", options=["Rail", "Food & drink"]),
        Field("Checked", "checkbox"),
        Field("Receipt", "file"),
    ]
    claim = Procedure("Claim", fields, withdrawable=True)
    pens = Product("P1", "Pens", "Desk", Offer(250, 5), lambda: [Prose("Blue")], changes={"change": Offer(300, 3)})
    owner = Contact("Odile", "odile@office.example")
    return SimpleNamespace(
        mail=Mail(host="mail.example", name="Mail", salt=1, owner=owner, messages=[first, late]),
        news=Library(host="news.example", name="News", salt=1, theme="magazine", articles=[rates], cookie_banner=True),
        portal=Portal(
            host="staff.example", name="Staff", salt=1, user="odile", password="teasel-7", procedures=[claim]
        ),
        shop=Shop(host="shop.example", name="Shop", salt=1, products=[pens], checkout=[Field("Code")], delivery=100),
        calendar=Calendar(host="diary.example", name="Diary", salt=1, places=["Hall", "Yard"]),
    )


def events(web):
    return [Event("change", web.mail.has_opened("first"), "Things change")]


@family("every/app", sizes={"nothing": doubling(1)})
def every_app(world):
    web = apps()
    start = StartPage(bookmarks=list(vars(web).values()))

    def sent(evidence):
        return attachment(evidence, web.mail.sent(evidence.log)[0].attachments[0])

    user = User("Odile", [Answer("the code", "It is K7.", topic="code")])
    return Task(
        prompt="Use everything.",
        rubric=[checkpoint("Sent", within("the attachment", sent, [present(find.text("Total"))]))],
        solution=partial(solve, web),
        deliverable=Deliverable(PATH, blank_workbook),
        search_url=start.search_url,
        project=Project(apps=start.apps, events=events(web), user=user, files=files),
    )


def files():
    import openpyxl

    book = openpyxl.Workbook()
    book.active["A1"] = "Total"
    return {PATH: saved(book)}


def solve(web, do):
    browser, calc, (first, late) = Browser(do), Calc(do, PATH), web.mail.messages
    browser.scan("https://start.example/")
    browser.scan(web.news.url())
    browser.search(web.news, "rate")
    browser.read(web.news.address(web.news.articles[0]), "4%")
    browser.scan(web.mail.url())
    browser.read(web.mail.address(first))
    calc.sees('notification "New mail from Piers Rookwell: A second thought"')
    calc.look()
    browser.download(web.mail.attachment_address(first, "notes é.txt"))
    browser.follow("Inbox")
    browser.read(web.mail.address(late), "<three>")
    browser.read(web.news.address(web.news.articles[0]), "9%")
    browser.sign_in(web.portal)
    claim = {"Amount": "£1,204.5", "Day": "2031-03-03", "Kind": "Food & drink", "Checked": True}
    browser.file(web.portal, web.portal.procedures[0], claim | {"Receipt": ["~/Downloads/notes é.txt"]})
    do.ask("What code do I give?", "K7")
    browser.scan(web.shop.url())
    browser.scan(web.shop.category_address("Desk"))
    browser.put_in_basket(web.shop, web.shop.products[0], 3)
    browser.check_out(web.shop, {"Code": "K7"})
    browser.scan(web.calendar.url())
    browser.schedule(web.calendar, TALK)
    calc.show()
    calc.enter("A1", [["Total"]])
    calc.save()
    browser.send(web.mail, PIERS.name, "Sums", "Two\nlines", attach=[PATH])
