"""Turns a skipped browser, sandbox or chess test into a failure in CI, where all must work."""

import os
import re

import pytest

from harness import SANITIZED

REQUIRED = re.compile("browser|chromium|selenium|test_pages|sandbox|namespace|chess", re.IGNORECASE)
# Its twin, which runs as ourselves, is then the same test.
REPEATED = "we are one already"


def fail_if_required(report):
    if os.environ.get("CI") != "true" or not report.skipped or hasattr(report, "wasxfail"):
        return
    _, _, reason = report.longrepr
    on_purpose = REPEATED in reason or (SANITIZED and re.search("ASan|sanitize", reason))
    if REQUIRED.search(f"{report.nodeid} {reason}") and not on_purpose:
        report.outcome = "failed"
        report.longrepr = f"CI must run this test. {reason}"


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport():
    fail_if_required((yield).get_result())


@pytest.hookimpl(hookwrapper=True)
def pytest_make_collect_report():
    fail_if_required((yield).get_result())
