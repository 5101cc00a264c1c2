import gc

import pytest


@pytest.fixture(autouse=True, scope="session")
def lazy_collector():
    """Each screen makes thousands of objects, and collecting after every few hundred doubles the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(100_000, 10, 10)
    yield
    gc.set_threshold(*thresholds)
