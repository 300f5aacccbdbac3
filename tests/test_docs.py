"""The links in the Markdown files, and the pages that the code names, lead somewhere."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).resolve().parents[1]
GUIDE = ROOT / "docs" / "guide"
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), *ROOT.glob("assets/**/*.md")])
MARKDOWN = MarkdownIt().enable("table")


def links_in(page):
    """Each relative link or image, as its file and its anchor."""
    for block in MARKDOWN.parse(page.read_text("utf-8")):
        for token in block.children or ():
            target = token.attrs.get("href") or token.attrs.get("src")
            if target and not (url := urlsplit(target)).scheme:
                yield (page.parent / unquote(url.path)).resolve() if url.path else page, unquote(url.fragment)


def anchors_in(page):
    """The headings, spelt as GitHub spells their anchors."""
    tokens = MARKDOWN.parse(page.read_text("utf-8"))
    headings = [tokens[place + 1].content for place, token in enumerate(tokens) if token.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    return [
        (file.name, anchor)
        for file, anchor in links_in(page)
        if not file.exists() or (anchor and anchor not in anchors_in(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_anchor_resolves(page):
    assert broken_links(page) == []


def test_a_missing_file_or_anchor_is_found(tmp_path):
    page = tmp_path / "a.md"
    page.write_text("# It's here\n\n[a](#its-here) [b](a.md#gone) ![c](c.png) `[d](d.md)` [e](https://example.org)")
    assert broken_links(page) == [("a.md", "gone"), ("c.png", "")]


def test_the_guide_links_only_to_itself_since_it_is_installed_alone():
    assert {file.parent for page in GUIDE.glob("*.md") for file, _ in links_in(page)} == {GUIDE}


def test_help_leads_to_every_page_of_the_guide():
    start = GUIDE / "window.md"
    assert {start, *(file for file, _ in links_in(start))} == set(GUIDE.glob("*.md"))


def test_the_pages_that_the_code_names_exist():
    code = [path for folder in ("engine", "desktop", "packaging", "tests") for path in (ROOT / folder).rglob("*.py")]
    named = {name for path in code for name in re.findall(r"\bdocs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named and [name for name in named if not (ROOT / name).is_file()] == []


def test_the_wheel_has_the_guide_where_help_looks_for_it():
    builder = pytest.importorskip("hatchling.builders.wheel").WheelBuilder(str(ROOT))
    shipped = {Path(file.distribution_path).as_posix() for file in builder.recurse_included_files()}
    assert {f"quizwright/_assets/guide/{page.name}" for page in GUIDE.glob("*.md")} <= shipped
