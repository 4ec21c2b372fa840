"""The pages of docs/reference that krmfn/cli/generate writes, against the program's tables."""

import pytest
from support import ROOT, run

REFERENCE = ROOT / "docs/reference"


@pytest.mark.parametrize("name", ["commands", "policy", "appliers"])
def test_generated_page_is_current(build, name, update, tmp_path):
    page, fresh = REFERENCE / f"{name}.md", tmp_path / "page.md"
    run(build / "packaging/generate", name, fresh)
    if update:
        page.write_text(fresh.read_text())
    assert page.read_text() == fresh.read_text(), "run: tests/run --update docs"
