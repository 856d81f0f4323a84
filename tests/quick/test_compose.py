"""The compose file's passwords."""

import re

from tests import ROOT

COMPOSE = (ROOT / "deploy/compose.yaml").read_text()


def test_postgresql_has_a_password_of_its_own():
    uses = re.findall(r"(?:TAPETE_DATABASE_URL|POSTGRES_PASSWORD): .*", COMPOSE)
    assert [re.findall(r"\$\{(\w+)", each) for each in uses] == [["POSTGRES_PASSWORD"]] * 2


def test_the_manual_sets_every_variable_that_the_file_needs():
    manual = (ROOT / "docs/operator/README.md").read_text()
    assert set(re.findall(r"\$\{(\w+)", COMPOSE)) == set(re.findall(r"(\w+) \$\(key\)", manual))
