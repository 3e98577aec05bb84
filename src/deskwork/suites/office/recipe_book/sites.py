"""A recipe magazine, a test kitchen, and the maker of the pastes that the recipes use."""

from collections.abc import Iterator
from functools import partial

from deskwork.suites.common.food import recipe_link, recipe_page
from deskwork.suites.office.recipe_book.data import PREPARATION, STAINED, WISHES, Recipe, RecipeBook, Tip
from deskwork.tasks.lead import Lead
from deskwork.web.sites.blocks import (
    Block,
    Bullets,
    Card,
    Cards,
    Frame,
    Heading,
    Lazy,
    Link,
    Popup,
    Prose,
    Table,
)
from deskwork.web.sites.pages import Page, paginate, slug
from deskwork.web.sites.pdfs import NewPage, Pdf
from deskwork.web.sites.publication import Publication
from deskwork.web.sites.search import SearchEngine

_GUIDE, _NEWS = Link("Allergen guide", "/files/guide-9.pdf"), Link("News", "/news")
_CONFIRMED = "Confirmed: most tasters preferred the batch made this way."
_UPHELD = "With forty tasters in place of eight, the result was the same. The first verdict stands."
_OVERTURNED = "With forty tasters in place of eight, the plain batch won. This replaces the first verdict."


class Web:
    def __init__(self, d: RecipeBook) -> None:
        self._d = d
        self.magazine = Publication(
            host="ladle.example",
            name="Ladle",
            theme="magazine",
            write=lambda: _magazine(d),
            menu=[Link("Recipes", "/"), Link("Meal planner", "/planner")],
            tagline="Supper, sorted.",
            accent="#a8431c",
            dead_links=["/planner"],
        )
        self.kitchen = Publication(
            host="proofkitchen.example",
            name="Proof Kitchen",
            theme="notebook",
            write=lambda: _kitchen(d),
            menu=[Link("All trials", "/")],
            tagline="You send a tip. We cook it both ways.",
            accent="#245f73",
        )
        self.maker = Publication(
            host=f"{slug(d.brand)}.example",
            name=d.brand,
            theme="corporate",
            write=lambda: _maker(d),
            menu=[Link("Pastes", "/"), _NEWS, _GUIDE],
            accent="#7a2638",
            cookie_banner=True,
        )
        self.search = SearchEngine([self.magazine, self.kitchen, self.maker])
        self.guide_url = self.maker.url(_GUIDE.to)

    def recipe_url(self, recipe: Recipe) -> str:
        return self.magazine.url(recipe_link(recipe.title, recipe.cook).to)

    def tip_url(self, tip: Tip) -> str:
        return self.kitchen.url(_trial(tip).to)

    def trial_urls(self, tip: Tip) -> list[str]:
        """The first, and any second."""
        return [self.tip_url(tip), *([self.kitchen.url(_retest(tip).to)] if tip.retest else [])]

    def leads(self) -> list[Lead]:
        d, chosen, trials = self._d, self._d.eligible, f"Proof Kitchen {self._d.own.title}"
        stained = [d.lines(d.original)[STAINED]]
        return [
            Lead(self.recipe_url(d.own), stained, query=f"{d.own.title} {d.own.cook.name}"),
            *(Lead(self.tip_url(tip), [tip.advice, _CONFIRMED], query=trials) for tip in d.good_tips),
            *(Lead(self.trial_urls(x)[1], [_OVERTURNED], query=trials) for x in d.tips if x.verdict == "overturned"),
            Lead(self.magazine.url("/page/2"), query="Ladle all recipes", via=[self.magazine.url("/")]),
            *(
                Lead(
                    self.recipe_url(each),
                    [*d.lines(each), *each.steps],
                    query=f"Ladle {d.wishes.main} recipe",
                    pictures=[self.magazine.url(each.photo.path)],
                )
                for each in chosen
            ),
            Lead(self.guide_url, [_contains(d, each) for each in d.pastes], query=f"{d.brand} allergen guide"),
            Lead(self.maker.url(_story(d.unsafe[0]).to), [_blended(d)], query=f"{d.brand} {d.unsafe[0]}"),
        ]


def _magazine(d: RecipeBook) -> Iterator[Page]:
    every = [d.namesake, *d.recipes, d.original]
    cards = [Card(recipe_link(each.title, each.cook), f"Cooks in {each.cooking} min", each.photo) for each in every]
    popup = Popup("Hungry for more?", "Get a recipe from us every Friday.")
    yield from paginate(Page("/", "All recipes", "What our cooks are making.", [popup]), cards, 6, Cards)
    for each in every:
        facts = [
            ("Serves", str(each.serves)),
            ("Preparation", f"{PREPARATION} minutes"),
            ("Cooking", f"{each.cooking} minutes"),
        ]
        note = "It keeps for two days in the fridge."
        if each.resting:
            note = f"It must rest for {each.resting} minutes before serving, on top of the times above."
        after = Heading("Cook's note"), Prose(note)
        yield recipe_page(each.title, each.cook, each.photo, facts, d.lines(each), each.steps, *after)


def _trial(tip: Tip) -> Link:
    return Link(f"Trial {tip.number}: {tip.dish}", f"/trials/{tip.number}")


def _retest(tip: Tip) -> Link:
    return Link(f"Trial {tip.retest}: a larger panel", f"/trials/{tip.retest}")


def _kitchen(d: RecipeBook) -> Iterator[Page]:
    again = sorted((tip for tip in d.tips if tip.retest), key=lambda tip: -(tip.retest or 0))
    links = [*map(_retest, again), *map(_trial, d.tips)]
    yield from paginate(Page("/", "All trials", "Readers' tips, tested. The latest come first."), links, 5, Bullets)
    for tip in d.tips:
        link, verdict = _trial(tip), "Failed: our tasters liked it less." if tip.verdict == "failed" else _CONFIRMED
        blocks: list[Block] = [
            Prose(f"A reader swears by this for {tip.dish}: “{tip.advice}.” We made one batch with and one without."),
            Frame([Prose(verdict)], "The tasters' verdict", f"{link.to}/verdict"),
        ]
        yield Page(link.to, link.text, "A reader's tip, and how it fared.", blocks)
    for tip in again:
        link, first = _retest(tip), Link(f"trial {tip.number}", _trial(tip).to)
        outcome = Prose(_OVERTURNED if tip.verdict == "overturned" else _UPHELD)
        blocks = [Prose(f"We cooked {tip.dish} again, just as in ", first, "."), Lazy([outcome])]
        yield Page(link.to, link.text, "Another day in the kitchen.", blocks)


def allergens(d: RecipeBook, paste: str) -> list[str]:
    """Those that the guide gives for a paste. The first of the unsafe pastes has changed since."""
    others = [each.allergen for each in WISHES if each is not d.wishes]
    return sorted([others[d.pastes.index(paste)], *[d.wishes.allergen] * (paste == d.unsafe[1])])


def _contains(d: RecipeBook, paste: str) -> str:
    return f"Our {paste} contains {' and '.join(allergens(d, paste))}, and no other allergen."


def _story(paste: str) -> Link:
    return Link(f"What is new in our {paste}", f"/news/{slug(paste)}")


def _blended(d: RecipeBook) -> str:
    return f"From 11 January 2027, every jar of {d.unsafe[0]} on sale has a spoonful of our {d.unsafe[1]} blended in."


def _maker(d: RecipeBook) -> Iterator[Page]:
    about = Prose("See what is in them in our ", _GUIDE, ", and keep up with our ", _NEWS, ".")
    yield Page("/", "Our pastes", "Four jars.", [Table(["Paste", "Jar"], [(x, "190 g") for x in d.pastes]), about])
    (plain,) = (each for each in d.pastes if each not in (*d.unsafe, d.changing))
    later = f"From 7 June 2027, every jar of {d.changing} on sale will have a little of our {d.unsafe[1]} blended in."
    stories = [
        ("15 February 2027", _story(d.changing), later),
        ("1 February 2027", _story(plain), f"Our {plain} now has a paper seal and a little less salt."),
        ("18 January 2027", Link("Meet us at the spring fair", "/news/fair"), "Come and taste all four pastes."),
        ("14 December 2026", _story(d.unsafe[0]), f"{_blended(d)} We think that it tastes rounder."),
        ("9 November 2026", _story(d.unsafe[1]), f"Our {d.unsafe[1]} has a new label. The recipe is the same."),
    ]
    news = Page(_NEWS.to, _NEWS.text, f"The latest from {d.brand}.")
    yield from paginate(news, [story[:2] for story in stories], 3, partial(Table, ["Posted", "Story"]))
    for day, link, text in stories:
        yield Page(link.to, link.text, f"News from {d.brand}.", [Prose(f"Posted on {day}."), Prose(text)])
    listed = [Prose(_contains(d, each)) for each in d.pastes]
    blocks = [*listed[:2], NewPage(), *listed[2:]]
    yield Pdf(_GUIDE.to, _GUIDE.text, "Issue 9.", blocks, byline="Issue 9, October 2026", footer=d.brand)
