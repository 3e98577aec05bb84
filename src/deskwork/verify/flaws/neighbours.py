"""A wrong choice: the title or the address of one page of the frozen web, in place of another of the same site."""

from collections.abc import Iterator

from deskwork.checks.base import quote
from deskwork.verify.case import Case
from deskwork.verify.flaws.model import Flaw, sampled, texts
from deskwork.verify.flaws.text import Text, saying, with_spans
from deskwork.web.sites.publication import Publication

_MOST_PAGES = 60


def titles_exchanged(case: Case) -> Iterator[Flaw]:
    """For each site, in the last text that is just the title of one of its pages."""
    for site in _publications(case):
        titles = list(dict.fromkeys(page.title for page in site.pages.values()))
        if text := next((each for each in texts(case) if each.it.text.strip() in titles), None):
            for title in sampled([each for each in titles if each != text.it.text.strip()], _MOST_PAGES):
                yield text.becoming(f"replaced by {quote(title, 60)}", saying(text.it, title))


def links_exchanged(case: Case) -> Iterator[Flaw]:
    """For each site, in the first text that links to it. Its dead addresses come first."""
    for site in _publications(case):
        urls = [site.url(path) for path in (*site.dead_links, *site.pages)]
        if text := next((each for each in reversed(texts(case)) if not set(each.it.links).isdisjoint(urls)), None):
            for url in sampled([each for each in urls if each not in text.it.links], _MOST_PAGES):
                yield text.becoming(f"leading to {url}", _leading(text.it, url))


def _leading(holder: Text, url: str) -> Text:
    return with_spans(holder, lambda span: {"link": span.link and url})


def _publications(case: Case) -> list[Publication]:
    return [site for site in case.task.sites if isinstance(site, Publication)]
