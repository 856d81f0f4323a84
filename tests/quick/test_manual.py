"""The manual's links, and its lists of settings and metrics."""

import re

import pytest

from service.settings import Settings
from tests import ROOT
from tests.support.sqlite import with_schema

MANUAL = sorted(ROOT.glob("docs/**/*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each relative link, as the file that it leads to and its anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_relative_link_and_anchor_resolves(page):
    assert [
        (target, anchor)
        for target, anchor in links(page)
        if not target.exists() or (anchor and anchor not in anchors(target))
    ] == []


def test_the_readme_links_to_every_page():
    assert set(MANUAL) <= {target for target, _ in links(ROOT / "README.md")}


def test_every_page_that_the_source_names_exists():
    named = {
        page
        for folder in ("api", "cli", "deploy", "domain", "service", "tests", "worker")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js", ".html", ".yaml", ".conf")
        for page in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))
    }
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_the_manual_gives_every_setting_with_its_default():
    def written(default):
        if isinstance(default, bool):
            return "on" if default else "off"
        return str(default or "") if default != 0 else "0"

    settings = {
        field.validation_alias or f"TAPETE_{name.upper()}": written(field.default)
        for name, field in Settings.model_fields.items()
    }
    page = prose(ROOT / "docs/operator/settings.md")
    rows = re.findall(r"^\| `(REDIS_URL|TAPETE_\w+)` \|([^|]*)\|", page, re.MULTILINE)
    assert {name: default.strip(" `") for name, default in rows} == settings


def test_the_manual_gives_every_metric(rig, database_url):
    service = rig.another_process(database_url=with_schema(database_url))
    served = re.findall(r"# TYPE (\w+)", service.metrics.exposition().decode())
    page = prose(ROOT / "docs/operator/README.md")
    assert set(re.findall(r"`(tapete_\w+)`", page)) == set(served)
