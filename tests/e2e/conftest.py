import pytest

from harness import Tourney


@pytest.fixture
def tourney(tmp_path, tmp_path_factory):
    """The built program, run in an empty folder with a cache of its own."""
    return Tourney(tmp_path, tmp_path_factory.mktemp("cache"))
