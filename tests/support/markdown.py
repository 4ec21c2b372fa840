"""The pages of the manual and their fenced blocks."""

import re
from dataclasses import dataclass

from support import ROOT

FENCE = re.compile(r"^( *)```([^\n]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


@dataclass
class Block:
    language: str
    tags: list[str]  # the words after the language, which a renderer does not show
    text: str


def manual():
    patterns = ("README.md", "docs/**/*.md", "examples/**/README.md")
    return sorted(str(page.relative_to(ROOT)) for pattern in patterns for page in ROOT.glob(pattern))


def blocks(page):
    found = []
    for indent, info, text in FENCE.findall(page.read_text()):
        language, *tags = info.split() or [""]
        found.append(Block(language, tags, re.sub(f"(?m)^{indent}", "", text)))
    return found


def prose(page):
    return FENCE.sub("", page.read_text())
