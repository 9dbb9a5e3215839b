import pytest

pytest_plugins = ["support"]
collect_ignore = ["test_ignored.py"]


def pytest_addoption(parser):
    parser.addoption("--runslow", action="store_true", default=False)
    parser.addoption("--size", type=int, default=2)


def pytest_collection_modifyitems(config, items):
    for item in items:
        if "slow" in item.keywords and not config.getoption("--runslow"):
            item.add_marker(pytest.mark.skip(reason="needs --runslow"))


def pytest_generate_tests(metafunc):
    if "sized" in metafunc.fixturenames:
        metafunc.parametrize("sized", range(metafunc.config.getoption("size")))


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_makereport(item, call):
    report = (yield).get_result()
    setattr(item, "report_" + report.when, report)


@pytest.fixture(scope="session")
def events():
    return []


@pytest.fixture
def user():
    return "outer"
