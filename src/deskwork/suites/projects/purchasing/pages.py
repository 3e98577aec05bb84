"""What the pages say. Each is written when it is asked for, with chance that follows from its subject."""

from random import Random

from deskwork.suites.office.names import long_date
from deskwork.suites.projects.purchasing.catalogue import FORMERLY, SHOPS, STRICTER, Kind, Listing, Model
from deskwork.suites.projects.purchasing.data import Round
from deskwork.suites.projects.purchasing.settings import Setting
from deskwork.web.sites.apps import clutter
from deskwork.web.sites.blocks import Block, Heading, Prose, Table


def policy(buying: Round) -> list[Block]:
    """All the rules."""
    setting = buying.setting
    spares = (
        f"For each full {setting.spare_for} that a requisition asks for, we buy one more as a spare, with its own "
        f"{setting.accessory} if those are wanted."
        if setting.spare_for
        else "We buy no spares."
    )
    waits = (
        "One that costs more than is left waits, and we go on to the next."
        if setting.skips
        else "At the first that costs more than is left we stop: it waits, and so do all below it."
    )
    condition = "Refurbished goods are as good as new to us." if setting.takes_refurbished else "We buy only new goods."
    return [
        Heading("The specification"),
        Prose(
            "A model meets the specification of a requisition if it is of the kind asked for, meets our standard for "
            "that kind as it applies to the place where it will be used, is under no recall, and takes any "
            f"{setting.accessory}s that the requisition says it must. Price, stock and supplier play no part in that. "
            "A figure that is exactly at a limit meets it. Shops are apt to flatter, so figures and fittings are taken "
            "only from the maker's datasheet, as corrected by any bulletin. Recalls are published by the Product "
            "Safety Office, which may name a model or only a part inside it."
        ),
        Heading("What to buy"),
        Prose(
            "A requisition is met whole or not at all, with one product for its equipment and, if it asks for "
            f"{setting.accessory}s, one product for those, which may come from another shop. A {setting.accessory} "
            f"fits only the kind of equipment that it is sold for, whatever its type. {spares} Each product "
            f"must come from a supplier that is approved for that kind of equipment, be it only {setting.accessory}s, "
            f"and must be in stock in full. {condition} Packs are not split or shared between requisitions, so "
            "some may be left over. Of all the ways to meet a requisition we take the one that costs least in all, and "
            "in a tie the product whose code comes first. The shops' prices include tax and delivery."
        ),
        Heading("When money is short"),
        Prose(
            f"We go down the requisitions in this order: {setting.queue_rule}. Each is costed with the stock that "
            f"remains after those above it that are met. {waits} A sender may amend or withdraw a requisition by mail. "
            f"Unless Facilities say otherwise, orders are delivered to “{buying.usual_bay}”."
        ),
    ]


def suppliers(buying: Round) -> list[Block]:
    """Which shop is not approved for what."""
    blocks: list[Block] = [Prose("These three are approved for every kind of equipment, except as is said here.")]
    barring = (
        "Its approval for {}s was withdrawn after a late delivery.",
        "It did not bid for {}s, and may not supply them.",
        "We still hope to approve it for {}s, but have not.",
    )
    clearing = ("A ban on its {}s has been lifted.", "A complaint about its {}s came to nothing.")
    for shop in SHOPS:
        chance = Random(shop + buying.manager.name)
        told = (kind for kind in buying.kinds if kind.barred == shop or chance.random() < 0.4)
        said = sorted(chance.choice(barring if kind.barred == shop else clearing).format(kind.name) for kind in told)
        blocks += [Heading(shop), Prose(" ".join(said) or "There is nothing to note.")]
    return blocks


def places(buying: Round) -> list[Block]:
    """The class of each."""
    rows = [[each.name, buying.setting.classes[each.is_stricter]] for each in sorted(buying.places)]
    return [Table(["Place", "Class"], rows)]


def standard(setting: Setting, kind: Kind) -> list[Block]:
    """As it was before its amendment."""
    chance = Random(str(kind.limits))
    said = [f"The {_limit(setting, kind, at, FORMERLY * (at == kind.amended), chance)}." for at in range(3)]
    stricter = f"In {setting.classes[1]} places, however, the {_limit(setting, kind, kind.stricter, STRICTER, chance)}."
    return [_amid(chance, *chance.sample(said, 3)), _amid(chance, stricter)]


def amendment(setting: Setting, kind: Kind) -> list[Block]:
    """It tightens one limit, from a day among those of the requisitions."""
    chance, day = Random(str(kind.limits)), long_date(kind.amended_from)
    scopes = (
        f"This binds requisitions first sent on or after {day}.",
        f"Any first sent before {day} keep the old limit.",
    )
    return [_amid(chance, f"From now on the {_limit(setting, kind, kind.amended, 0, chance)}.", chance.choice(scopes))]


def datasheet(setting: Setting, kind: Kind, model: Model) -> list[Block]:
    """Its figures as they were printed, among others that do not count."""
    chance, said = Random(model.name), []
    for at, measure in enumerate(setting.measures):
        figure = _figure(setting, kind, at, model.printed[at])
        said.append(chance.choice(measure.says).format(measure.shown(figure, chance)))
        if chance.random() < 0.5:
            said.append(measure.aside.format(measure.shown(figure + abs(measure.step) * chance.randint(3, 6), chance)))
    other = next(each for each in kind.fittings if each != model.fitting)
    fits = (
        f"It takes a {model.fitting} {setting.accessory}.",
        f"Its fitting is {model.fitting}, and no longer {other}.",
    )
    said += [chance.choice(fits), f"It is built around control board {model.part}."]
    chance.shuffle(said)
    return [_amid(chance, *said[:3]), Heading("In more detail"), _amid(chance, *said[3:])]


def bulletin(setting: Setting, kind: Kind, model: Model) -> list[Block]:
    """It corrects the one figure that the datasheet has wrong."""
    chance, at = Random(model.part), next(at for at in range(3) if model.margins[at] != model.printed[at])
    measure = setting.measures[at]
    figure = measure.shown(_figure(setting, kind, at, model.margins[at]), chance)
    ways = (
        f"{model.maker} has retested the {model.designation}, and its {measure.noun} is in fact {figure}.",
        f"A slip got into the datasheet of the {model.designation}: for the {measure.noun}, read {figure}.",
    )
    return [_amid(chance, chance.choice(ways))]


def recall(kind: Kind, model: Model) -> list[Block]:
    """By its name or by its part, beside a model that is sound."""
    chance = Random(model.name + model.part)
    ways = (
        f"The {model.name} can overheat, and is recalled.",
        f"We have ordered a recall of all that contain control board {model.part}.",
        f"Anything built on control board {model.part} may give a shock, and is recalled from sale.",
    )
    sound = f"The {chance.choice(kind.models[:2]).name} was examined at the same time, and gave no concern."
    return [_amid(chance, chance.choice(ways), sound)]


def lifting(notice: str) -> list[Block]:
    """It names only the notice that it lifts."""
    chance = Random(notice)
    ways = (f"The fault has been put right, so notice {notice} is lifted.", f"Notice {notice} no longer has any force.")
    return [_amid(chance, chance.choice(ways))]


def description(setting: Setting, kind: Kind, listing: Listing) -> list[Block]:
    """A shop's own words, in which every model would meet the standard."""
    chance, said = Random(listing.code), []
    for at, measure in enumerate(setting.measures if listing.model else ()):
        margin = max(listing.model.margins[at] if listing.model else 0, STRICTER * (at == kind.stricter))
        said.append(chance.choice(measure.says).format(measure.shown(_figure(setting, kind, at, margin), chance)))
    singly = ("The price is for one.", "These are sold singly.")
    packed = (
        f"The price and the stock are for packs of {listing.pack}.",
        f"We sell these by the box, {listing.pack} to a box.",
    )
    new, used = (
        ("All are new.", "They come new from the factory."),
        ("All are refurbished.", "They are refurbished returns."),
    )
    terms = (
        chance.choice(packed if listing.pack > 1 else singly),
        chance.choice(used if listing.is_refurbished else new),
    )
    return [Prose(" ".join([*said, *terms]))]


def _figure(setting: Setting, kind: Kind, measure: int, margin: int) -> int:
    return kind.limits[measure] + margin * setting.measures[measure].step


def _limit(setting: Setting, kind: Kind, at: int, margin: int, chance: Random) -> str:
    measure = setting.measures[at]
    ways = ("must be at least", "may not fall below") if measure.step > 0 else ("must be at most", "may not exceed")
    return f"{measure.noun} {chance.choice(ways)} {measure.shown(_figure(setting, kind, at, margin), chance)}"


def _amid(chance: Random, *sentences: str) -> Prose:
    return Prose(" ".join([clutter.paragraph(chance), *sentences, clutter.paragraph(chance)]))
