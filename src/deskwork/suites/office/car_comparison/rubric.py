"""A slide is held to the facts of the car that heads it, so that a wrong car costs one check."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from deskwork.checks import find
from deskwork.checks.base import Check
from deskwork.checks.citations import citations_opened, cites
from deskwork.checks.claims import states, truthful
from deskwork.checks.decks import headed, main_picture, subjects_among, subjects_in_order
from deskwork.checks.find.locator import Search
from deskwork.checks.geometry import area, free_of_text, in_region, placed_alike
from deskwork.checks.images import undistorted
from deskwork.checks.pairing import pairs
from deskwork.checks.presentation import presentable
from deskwork.checks.sources import visited
from deskwork.checks.values import Stems, Text
from deskwork.checks.wording import count, present
from deskwork.scoring.rubric import Checkpoint, checkpoint
from deskwork.suites.office.car_comparison.data import Comparison, Measure, Model
from deskwork.suites.office.car_comparison.sites import Web
from deskwork.tasks.evidence import Evidence
from deskwork.world.facts import Facts

_PRICE = Stems("price", "price*", "cheap*", "cost*", "afford*", "expensive", "on the road")
_WINNERS = Text("Winners", "Winner")
_MORE = Stems(
    *("overall", "verdict", "recommend*", "best buy", "best choice", "best all round*", "would buy", "would choose"),
    *("would pick", "our pick", "our choice", "my pick", "my choice", "top pick", "runner*", "second place"),
)
_ADVICE = Stems(
    *("to buy", "buy the", "choose", "go for", "go with", "opt for", "pick", "choice", "favourite", "should", "suit*"),
    *("all things considered", "on balance", "all in all", "on the whole", "in conclusion", "all round*", "ideal"),
    *("best car", "best bet", "best value", "best of all", "best for the", "best for our", "our vote", "my vote"),
    *("to get", "to have", "to order", "clear winner", "out on top", "right car", "prefer*", "suggest*"),
)
_TOTAL = Stems("overall price", "overall cost", "price overall", "cost overall", "cheapest overall")


def rubric(cars: Comparison, web: Web, facts: Facts) -> list[Checkpoint[Evidence]]:
    measures, names = cars.subject.measures, {car.name: _name(car) for car in cars.models}
    slides = find.subject_slides(list(names.values())).called("the car slides")
    winners = find.slide_about(_WINNERS).but_not(find.slide(1)).called("the winners' slide")
    photos = main_picture().inside(slides.each()).called("each car's photo")

    def own(name: str, locator: Callable[[Model], find.Locator]) -> find.Locator:
        return find.by_subject(name, {names[car.name]: locator(car) for car in cars.models})

    def on_each_slide(*attributes: str) -> list[Check]:
        places = (slides.nth(number).called(f"car slide {number}") for number in range(1, 5))
        return [states(facts, *attributes, place=place) for place in places]

    photo = own(f"the car in {cars.subject.paint}", lambda car: find.picture("it", car.photo.png, cropping=True))
    test = own("the car's road test", lambda car: find.link(web.test_url(car)))
    older_test = find.link(*(web.test_url(car, older=True) for car in cars.models))
    any_test = find.link(*(web.test_url(car, older=older) for car in cars.models for older in (False, True)))
    sources = any_test.inside(slides).each().called("the road test's link")
    best = [(_PRICE, cars.cheapest), *((_label(measure), cars.best(measure)) for measure in measures)]
    labels = [what for what, _ in best]
    listing = find.body().inside(winners)
    categories = replace(find.all_of(*map(find.text, labels)), type="structural").inside(listing)
    lines = find.paragraphs()
    more = find.text(_MORE).inside(replace(lines, search=_without_total(lines)).inside(listing))
    advice = replace(lines, search=_advice(lines, list(names.values()), labels)).called("an overall verdict")
    return [
        checkpoint(
            "Title slide",
            headed(find.slide(1), cars.subject.kind),
            cites(web.shortlist_url, place=find.slide(1), rather_than=[web.last_years_url]).named("Cites the list"),
        ),
        checkpoint(
            "Cars",
            count(find.slides(), 6),
            count(slides, 4).named("Four cars have a slide each"),
            subjects_among([names[car.name] for car in cars.shortlist], list(names.values())).named(
                "The cars are those now on the shortlist"
            ),
            subjects_in_order([names[car.name] for car in cars.ordered(cars.models)], cars.subject.order),
            present(find.all_of(*map(find.text, labels)).inside(slides.each())).named("The figures are labelled"),
        ),
        checkpoint("Prices", on_each_slide("price")),
        checkpoint("Test results", on_each_slide(*(measure.name for measure in measures))),
        checkpoint(
            "Photos",
            present(photo.inside(photos)).named(f"Each photo shows the current model in {cars.subject.paint}"),
            area(photos, at_least=0.5),
            undistorted(photos),
            free_of_text(photos),
            placed_alike(photos),
        ),
        checkpoint(
            "Sources",
            present(test.inside(slides.each()), rather_than=[older_test]).named("Each car slide cites its road test"),
            in_region(sources, "foot").named("The sources are at the foot of their slides"),
            citations_opened(),
            visited(web.shortlist_url, name="Read this year's shortlist"),
        ),
        checkpoint(
            "Winners",
            headed(find.slide(-1), _WINNERS),
            present(categories, rather_than=[more, advice.inside(listing)]).named(
                "Lists the four categories, and no verdict or runner-up"
            ),
            pairs(winners, [(what, names[car.name]) for what, car in best], rather_than=list(names.values())),
        ),
        truthful(facts, present(slides)),
        presentable(present(slides)),
    ]


def _without_total(lines: find.Locator) -> Search:
    """A line on the overall price gives no overall verdict."""
    return lambda scene, place: (line for line in lines.search(scene, place) if not _TOTAL.found_in(line.text))


def _advice(lines: find.Locator, cars: Sequence[Text], categories: Sequence[Stems]) -> Search:
    """The lines that favour a car in a sentence of their own, and name no category."""

    def is_advice(text: str) -> bool:
        is_of_a_car = any(car.found_in(text) for car in cars) and not any(each.found_in(text) for each in categories)
        return is_of_a_car and len(text.split()) > 4 and not re.search(r"\d", text) and bool(_ADVICE.found_in(text))

    return lambda scene, place: (line for line in lines.search(scene, place) if is_advice(line.text))


def _name(car: Model) -> Text:
    return Text(car.name, car.model, car.make)


def _label(measure: Measure) -> Stems:
    return Stems(measure.name, *measure.words)
