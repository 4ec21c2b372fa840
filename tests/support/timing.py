"""A pytest plugin: with --times, the run ends with the seconds that each suite and the slowest files took.

Processor time includes the programs that a test has waited for. A control plane's is counted when it stops.
"""

import os
from collections import Counter

import pytest

SLOWEST = 12


def pytest_addoption(parser):
    parser.addoption("--times", action="store_true", help="print where the time went")


def processor_seconds():
    return sum(os.times()[:4])


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_protocol(item):
    item.processor_seconds = processor_seconds()
    yield


@pytest.hookimpl(hookwrapper=True)
def pytest_runtest_makereport(item, call):
    report = (yield).get_result()
    report.processor_seconds = processor_seconds() - item.processor_seconds if call.when == "teardown" else 0


def pytest_terminal_summary(terminalreporter, config):
    if not config.getoption("--times"):
        return
    used, elapsed = Counter(), Counter()
    for reports in terminalreporter.stats.values():
        for report in reports:
            if hasattr(report, "processor_seconds"):
                file = report.nodeid.split("::")[0]
                for part in (file, file.split("/")[0]):
                    used[part] += report.processor_seconds
                    elapsed[part] += report.duration
    ranked = [part for part, _ in used.most_common()]
    terminalreporter.write_line("processor  elapsed")
    for part in [p for p in ranked if "/" not in p] + [p for p in ranked if "/" in p][:SLOWEST]:
        terminalreporter.write_line(f"{used[part]:7.0f} s {elapsed[part]:6.0f} s  {part}")
