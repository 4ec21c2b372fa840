"""Every relative link in the manual leads to a file, and to a heading if it names one."""

import re

import pytest
from support import ROOT
from support.markdown import manual, prose


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)$", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    broken = []
    for link in re.findall(r"\]\(([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        if re.match(r"[a-z]+:", link):
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    return broken


@pytest.mark.parametrize("name", manual())
def test_links_lead_somewhere(name):
    assert broken_links(ROOT / name) == []


def test_broken_links_are_found(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b` c?\n[1](page.md#a-b-c) [2](#d) [`3`](gone.md) [4](https://example.org/gone.md)\n")
    assert broken_links(page) == ["#d", "gone.md"]


@pytest.mark.parametrize(
    ("index", "pattern"),
    [("README.md", "docs/**/*.md"), ("examples/README.md", "*/README.md")],
    ids=["docs", "examples"],
)
def test_every_page_is_listed(index, pattern):
    folder = (ROOT / index).parent
    pages = [str(page.relative_to(folder)) for page in folder.glob(pattern)]
    assert pages
    assert [page for page in pages if f"]({page})" not in prose(ROOT / index)] == []
