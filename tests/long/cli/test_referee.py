from tests.quick.cli.test_referee import VALID, referee, verdicts


def test_thousands_of_scripts_are_judged():
    result = referee("-", "--json", scripts=[VALID] * 3000)
    assert [verdict["scores"] for verdict in verdicts(result)] == [[1, 0]] * 3000
