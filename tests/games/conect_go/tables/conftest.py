import warnings

import pytest

from boardrules.games.conect_go import TableWarning


@pytest.fixture(autouse=True)
def an_unexpected_warning_fails_the_test():
    with warnings.catch_warnings():
        warnings.simplefilter("error", TableWarning)
        yield


@pytest.fixture(scope="session")
def saved(tmp_path_factory):
    """Save text or bytes as a file and return its path. Hypothesis can share it among examples."""
    path = tmp_path_factory.mktemp("tables") / "table.csv"

    def save(content=b""):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save
