"""Checks of the sources that a deliverable cites: which they are, that they were opened, and that they hold it."""

from collections.abc import Sequence

from deskwork.checks import find
from deskwork.checks.base import Check, expect, one_of
from deskwork.checks.find import Locator
from deskwork.checks.find.relations import label, located
from deskwork.checks.find.words import nearest_address
from deskwork.checks.scene import Part, Scene
from deskwork.checks.sources import NO_HISTORY, page_text, same_page, served, why_not_served
from deskwork.checks.values import Fuzzy
from deskwork.checks.values.text import words
from deskwork.checks.values.urls import canonical, find_urls
from deskwork.checks.wording import Thing, as_locator
from deskwork.scoring.rubric import Finding, Unmet
from deskwork.tasks.evidence import Evidence

REWORDING = 0.3
# Fewer words than these are on any page.
FEWEST_WORDS = 4


def cites(url: str, *other_urls: str, place: Locator | None = None, rather_than: Sequence[str] = ()) -> Check:
    """This page or one of the others is cited, and no near miss is. An address that redirected to it will do."""
    links, urls = _links(place), (url, *other_urls)
    expected = f"a link to {one_of(urls, 'pages')}" + (f" in {place}" if place else "")

    @located(f"Has {expected}", "retrieval", "exact")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        def leads_to(part: Part, pages: Sequence[str]) -> bool:
            return any(same_page(evidence, address, page) for address in part.addresses for page in pages)

        parts = links.optional(scene) or links.called(expected).require(scene)
        right = [part for part in parts if leads_to(part, urls)]
        wrong = [part for part in parts if part not in right and leads_to(part, rather_than)]
        if place and place.every:
            wrong += (part for part in parts if part.page not in {each.page for each in right})
        shown = wrong or right or parts
        found, spots = nearest_address([part.addresses[0] for part in shown], urls), shown[0].spots
        return expect(bool(right) and not wrong, expected, found, *spots, where=scene.place_of(shown[0]))

    return test


def citations_opened(place: Locator | None = None) -> Check:
    """Something is cited, and every page that is cited was served in this attempt."""
    links = _links(place)

    @located(f"Opened every page cited{f' in {place}' if place else ''}", "web_visit", "visit_log")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        parts = _citations(scene, evidence, links)
        for part in parts:
            if not any(served(evidence, address) for address in part.addresses):
                reason = why_not_served(evidence, part.addresses[0])
                return Finding(False, f"{scene.place_of(part)}: {reason}", part.spots)
        return Finding(True, f"all {len(parts)} citations are of pages that were served")

    return test


def citations_listed(place: Locator, listed_in: Locator) -> Check:
    """Every page that is cited in this place is cited again in a list of references."""
    expected = f"every page cited in {place} listed in {listed_in}"

    @located(expected, "content", "exact")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        cited = _without_bare_sites(_links(place).require(scene))
        entries = [url for part in _links(listed_in).require(scene) for url in part.addresses]
        for part in cited:
            if not any(same_page(evidence, url, entry) for url in part.addresses for entry in entries):
                return expect(False, expected, f"{part.addresses[0]} left out", *part.spots, where=scene.place_of(part))
        return Finding(True, f"all {len(cited)} are listed")

    return test


def supported(claims: Thing, *, cited_in: Locator | None = None) -> Check:
    """Every claim that is found is on a page that is cited and was served. On a slide, only its own citations count.

    A claim that was found as a value is sought as that value. Other text may differ in three words of ten.
    """
    said, links = as_locator(claims), _links(cited_in)
    expected = f"{said} on the page cited{f' in {cited_in}' if cited_in else ''}"

    @located(expected, "retrieval", "visit_log")
    def test(scene: Scene, evidence: Evidence) -> Finding:
        citations = _citations(scene, evidence, links)
        parts = [part for part in said.require(scene) if part.value or not _is_only_a_source(part, citations)]
        for part in parts:
            near = [each for each in citations if each.page == part.page] if scene.kind == "deck" else citations
            cited = [url for each in near or (citations if cited_in else ()) for url in each.addresses]
            pages = [page_text(evidence, url) for url in cited if served(evidence, url)]
            if not any(_holds(page, part) for page in pages):
                found = f"{label(part)} on none of them" if pages else "no cited page that was served"
                return expect(False, expected, found, *part.spots, where=scene.place_of(part))
        return expect(bool(parts), expected, f"{len(parts)} there" if parts else "no claim")

    return test


def _holds(page: str, claim: Part) -> bool:
    if claim.value:
        return claim.value.found_in(page) is not None
    sentence = _without_addresses(claim.text).strip()
    # The capital that starts a sentence does not mark a name.
    sentence = sentence[:1].lower() + sentence[1:]
    return len(words(sentence)) >= FEWEST_WORDS and Fuzzy(sentence, REWORDING).found_in(page) is not None


def _is_only_a_source(part: Part, citations: Sequence[Part]) -> bool:
    """Such as `Source: https://…`, or a page's title as a link, which claims nothing."""
    cited = [passage for each in citations for passage in each.passages]
    own = [each for each in cited if any(each.block is passage.block for passage in part.passages)]
    return bool(own) and len(words(part.text)) - sum(len(words(each.text)) for each in own) < FEWEST_WORDS


def _without_addresses(text: str) -> str:
    for start, end in reversed(list(find_urls(text))):
        text = text[:start] + text[end:]
    return text


def _links(place: Locator | None) -> Locator:
    return find.link().inside(place) if place else find.link()


def _citations(scene: Scene, evidence: Evidence, links: Locator) -> list[Part]:
    if evidence.visits is None:
        raise Unmet(NO_HISTORY)
    return _without_bare_sites(links.require(scene))


def _without_bare_sites(parts: Sequence[Part]) -> list[Part]:
    """Without a site's bare name where a page of that site is cited too, as in `Atlas (atlas.example): https://…`."""
    sites = {url.partition("/")[0] for part in parts if "/" in (url := canonical(part.addresses[0]))}
    return [part for part in parts if part.addresses[0].lower().removeprefix("www.") not in sites]
