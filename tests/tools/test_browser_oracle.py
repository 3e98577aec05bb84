"""The scenarios of test_browser_scenarios.py, played by Playwright in the same Chromium."""

import pytest
from playwright.sync_api import sync_playwright
from support.browsing import SCENARIOS, SITES, oracle
from support.desk import bare_task, hands

from deskwork.tools.cdp.server import cdp_endpoint

pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def player(engine, tmp_path_factory):
    with (
        hands(engine, tmp_path_factory.mktemp("oracle"), bare_task(sites=SITES)) as do,
        cdp_endpoint(do.session) as url,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.connect_over_cdp(url, timeout=120_000)
        yield oracle.Player(browser.contexts[0].pages[0])
        browser.close()


@pytest.mark.parametrize(
    "name", [name for name, each in SCENARIOS.items() if not (each.playwright and each.playwright.races)]
)
def test_scenario(player, name):
    oracle.check(player, name)
