import pytest

from support.benchmark import made_up_rows, store_of


@pytest.fixture(scope="session")
def made_up(tmp_path_factory):
    return store_of(tmp_path_factory.mktemp("benchmark") / "store", made_up_rows())


@pytest.fixture(scope="session")
def ip_loss(made_up):
    return made_up.task("ip-loss")
