"""The code in the README and the docs."""

import re

from evals.dev_server import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    fence = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
    found = (fence.findall(page.read_text("utf-8")) for page in PAGES)
    return [code for page in found for kind, code in page if kind == language]


def commands():
    """Each shell command once. A line that is indented continues the one before."""
    lines = "".join(blocks("sh")).replace("\\\n", "").replace("\n ", " ")
    return list(dict.fromkeys(re.split(r"\n| && +", lines.strip())))
