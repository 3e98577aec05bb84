import warnings

import pytest
from support.readings import FOLDER, StoredReader


@pytest.fixture(scope="module")
def reader(live_reader, request):
    """In these tests, the reader with the module's stored readings."""
    stored = StoredReader(live_reader, FOLDER / f"{request.path.stem.removeprefix('test_')}.json.xz")
    if stored.is_stale:
        warnings.warn("the reader has changed: run `pytest tests/suites --store-readings`", stacklevel=1)
    yield stored
    if request.config.getoption("--store-readings"):
        stored.store()
