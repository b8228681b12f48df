"""The manual's examples run, and its links lead somewhere."""

import doctest
import itertools
import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import shrine_ai
from shrine_ai import ugi

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(
    "page",
    ["README.md", *(f"docs/{name}.md" for name in ("api", "design", "reasons", "rl", "words"))],
)
def test_the_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert outcome.attempted > 3
    assert outcome.failed == 0


def test_the_api_page_covers_every_exported_name():
    page = (ROOT / "docs/api.md").read_text("utf-8")
    assert [name for name in shrine_ai.__all__ + ugi.__all__ if f"`{name}" not in page] == []


def anchors_of(page):
    """As GitHub makes them from the headings."""
    tokens = MarkdownIt().parse(page.read_text("utf-8"))
    anchors = set()
    for before, heading in itertools.pairwise(tokens):
        if before.type == "heading_open":
            words = "".join(part.content for part in heading.children).lower()
            stem = re.sub(r"[^\w\- ]", "", words).replace(" ", "-")
            names = itertools.chain([stem], (f"{stem}-{count}" for count in itertools.count(1)))
            anchors.add(next(name for name in names if name not in anchors))
    return anchors


def test_links_lead_to_files_and_their_headings():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("protocol/*.md")]
    pages += ROOT.glob("benchmarks/**/*.md")
    links = [
        (page.name, page.parent / target if target else page, anchor)
        for page in pages
        for target, anchor in re.findall(r"\]\(([^:#)]*)(?:#([^)]*))?\)", page.read_text("utf-8"))
    ]
    assert any(anchor for _, _, anchor in links)
    assert [link for link in links if not link[1].exists()] == []
    anchors = {target: anchors_of(target) for target in {it[1] for it in links if it[2]}}
    assert [link for link in links if link[2] and link[2] not in anchors[link[1]]] == []


def test_the_source_files_that_pages_name_exist():
    named = {
        path
        for page in [ROOT / "CONTRIBUTING.md", *ROOT.glob("docs/*.md")]
        for path in re.findall(r"`(\w+/[\w/]+\.py)`", page.read_text("utf-8"))
    }
    assert "_jit/decorators.py" in named
    homes = [ROOT, ROOT / "shrine_ai"]
    assert [path for path in named if not any((home / path).exists() for home in homes)] == []


def test_the_design_page_lists_every_folder():
    listed = re.findall(r"^\| `(_\w+)` \|", (ROOT / "docs/design.md").read_text("utf-8"), re.M)
    folders = [path.parent.name for path in ROOT.glob("shrine_ai/*/__init__.py")]
    assert sorted(listed) == sorted(folders)
