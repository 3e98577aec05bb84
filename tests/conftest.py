import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from deskwork.box.engine import Engine
from deskwork.reader import Reader

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
# Hypothesis also draws literals from whichever of our modules are loaded, so a test's examples would depend on the
# tests that its worker had run before. It has no setting for this.
providers.is_local_module_file = lambda path: False


def pytest_addoption(parser):
    parser.addoption("--store-readings", action="store_true", help="renew tests/stored/readings for the modules run")


@pytest.fixture(scope="session")
def engine():
    return Engine.find()


@pytest.fixture(scope="session")
def live_reader(engine):
    """One warm reader for all tests."""
    with Reader(engine) as shared:
        yield shared


@pytest.fixture(scope="session")
def reader(live_reader):
    return live_reader
