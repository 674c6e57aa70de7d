import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")

# Tests that are started in the background ignore Ctrl-C, and so would the commands that they interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def networks():
    """The folder of real network files, with their figures in `expected.json`."""
    folder = os.environ.get("NETSEC_TEST_DATA")
    if not folder:
        pytest.skip("NETSEC_TEST_DATA does not name the folder of real network files")
    return Path(folder).resolve()


@pytest.fixture(autouse=True)
def private_data_folder(tmp_path_factory, monkeypatch):
    """No test sees the user's own downloads and results."""
    folder = tmp_path_factory.mktemp("data")
    monkeypatch.setenv("NETSEC_DATA_DIR", str(folder))
    return folder


def pytest_addoption(parser):
    parser.addoption("--forbid-skips", action="store_true", help="count a skipped test as a failure")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    return fail_if_skipped((yield), item.config)


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return fail_if_skipped((yield), collector.config)


def fail_if_skipped(report, config):
    if report.skipped and config.getoption("forbid_skips") and not hasattr(report, "wasxfail"):
        report.outcome, report.longrepr = "failed", f"Skips are forbidden. {report.longrepr[-1]}"
    return report
