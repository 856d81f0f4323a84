from string import Formatter

import pytest

from domain.games import GAMES
from domain.language import Translator
from tests.quick.domain.games.dealt_round import unstarted

# Each option's house value and its traditional one, at a table of four.
PRESETS = {
    "dedo_cagado": {
        "deck": ("ace_of_bastos", "no_ace_of_oros"),
        "discard": ("manual", "automatic"),
        "direction": ("anticlockwise", "clockwise"),
    },
    "truco": {
        "ranking": ("house", "traditional"),
        "bets": ("house", "traditional"),
        "target": (15, 30),
        "falta": (None, "leader"),
        "flor": (False, False),
        "malas": (15, 15),
        "signals": (False, False),
        "pica_pica": (False, False),
        "direction": ("clockwise", "anticlockwise"),
    },
    "brisca": {
        "deck": (40, 40),
        "sides": (4, 2),
        "follow": ("suit_or_trump", "free"),
        "exchange": (False, True),
        "bonuses": (True, False),
        "scoring": ("rounds", "rounds"),
        "target": (30, 3),
        "direction": ("clockwise", "anticlockwise"),
    },
    "escoba": {
        "deck": (40, 40),
        "sides": (4, 2),
        "must_capture": ("penalty", "card"),
        "penalty": (1, 1),
        "sweep": ("any", "any"),
        "opening_escoba": (False, True),
        "scoring": ("sevens", "setenta"),
        "target": (None, 15),
        "rounds": (1, 1),
        "direction": ("clockwise", "anticlockwise"),
    },
}


def refused(game, seats, chosen, rules="house"):
    refusal = GAMES[game].resolve(rules, seats, chosen)
    assert refusal.detail(Translator("es")) != refusal.detail(Translator())
    return refusal.code, refusal.detail(Translator())


@pytest.mark.parametrize("game", PRESETS)
@pytest.mark.parametrize(("column", "rules"), [(0, "house"), (1, "traditional")])
def test_each_preset_has_its_values(game, column, rules):
    expected = {name: values[column] for name, values in PRESETS[game].items()}

    assert unstarted(game, 4, rules).options.model_dump() == expected


@pytest.mark.parametrize("game", PRESETS)
def test_a_preset_is_only_a_set_of_option_values(game):
    traditional = unstarted(game, 4, "traditional")

    assert unstarted(game, 4, "house", **traditional.options.model_dump()) == traditional


@pytest.mark.parametrize("game", ["brisca", "escoba"])
def test_traditional_tables_of_4_and_6_play_in_two_sides(game):
    assert [unstarted(game, seats, "traditional").sides for seats in range(2, 7)] == [2, 3, 2, 5, 2]


@pytest.mark.parametrize(("seats", "rules"), [(2, "traditional"), (4, "house")])
def test_signals_need_partners_and_the_traditional_ranking(seats, rules):
    assert refused("truco", seats, {"signals": True}, rules)[0] == "conflicting_options"


def test_the_falta_follows_the_bets_unless_it_is_chosen():
    assert unstarted("truco", 2, "house", bets="traditional").options.falta == "leader"
    assert unstarted("truco", 2, "traditional", bets="house").options.falta is None


@pytest.mark.parametrize(
    ("rules", "chosen", "reason"),
    [
        ("house", {"flor": True}, "flor needs traditional bets"),
        ("traditional", {"flor": True, "bets": "house"}, "flor needs traditional bets"),
        ("house", {"falta": "leader"}, "falta needs traditional bets"),
        ("traditional", {"falta": "malas_win", "bets": "house"}, "falta needs traditional bets"),
        ("house", {"malas": 9}, "malas needs traditional bets"),
    ],
)
def test_flor_falta_and_malas_are_refused_with_house_bets(rules, chosen, reason):
    code, detail = refused("truco", 2, chosen, rules)

    assert code == "conflicting_options"
    assert reason in detail


@pytest.mark.parametrize("game", ["brisca", "escoba"])
@pytest.mark.parametrize(
    ("seats", "unequal"),
    [(2, [3, 4, 5, 6]), (3, [2, 4, 5, 6]), (4, [3, 5, 6]), (5, [2, 3, 4, 6]), (6, [4, 5])],
)
def test_sides_must_divide_the_seats(game, seats, unequal):
    for sides in range(2, 7):
        if sides in unequal:
            code, detail = refused(game, seats, {"sides": sides})
            assert code == "conflicting_options"
            assert f"{sides} sides cannot share {seats} seats equally" in detail
        else:
            assert unstarted(game, seats, sides=sides).scores == (0,) * sides


@pytest.mark.parametrize("game", PRESETS)
def test_another_games_option_is_refused_with_this_games_listed(game):
    for name in {name for options in PRESETS.values() for name in options} - set(PRESETS[game]):
        code, detail = refused(game, 2, {name: True})

        assert code == "unknown_option"
        assert all(word in detail for word in (name, *PRESETS[game]))


@pytest.mark.parametrize("value", ["sideways", -1, 1.5, [], {}])
@pytest.mark.parametrize("game", PRESETS)
def test_every_option_refuses_a_senseless_value_by_name(game, value):
    for name in PRESETS[game]:
        code, detail = refused(game, 2, {name: value})

        assert code in ("bad_value", "not_a_choice")
        assert detail.startswith(f"{name} cannot be {value!r}")


@pytest.mark.parametrize(
    ("game", "chosen", "reason"),
    [
        ("brisca", {"deck": 36}, "the choices are 40, 48"),
        ("brisca", {"sides": 1}, "at least 2"),
        ("brisca", {"target": None}, "a whole number"),
        ("truco", {"target": 0}, "at least 1"),
        ("truco", {"target": True}, "a whole number"),
        ("truco", {"flor": 1}, "true or false"),
        ("escoba", {"penalty": 101}, "at most 100"),
        ("escoba", {"rounds": 0}, "a whole number from 1 to 1000000, or open"),
        ("escoba", {"rounds": "forever"}, "a whole number from 1 to 1000000, or open"),
    ],
)
def test_a_refused_value_is_told_what_is_wanted(game, chosen, reason):
    assert refused(game, 2, chosen)[1].endswith(reason)


@pytest.mark.parametrize(
    ("game", "counts"),
    [("dedo_cagado", [1, 9]), ("truco", [1, 3, 5, 8]), ("brisca", [1, 7]), ("escoba", [1, 7])],
)
def test_other_numbers_of_seats_are_refused(game, counts):
    assert {refused(game, seats, {})[0] for seats in counts} == {"seat_count"}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_both_languages_state_the_same_facts(game):
    def facts(sentence):
        return {name for _, name, _, _ in Formatter().parse(sentence) if name}

    for worded in (*game.refusals, *game.reasons, *game.events):
        assert facts(worded.phrase.en) == facts(worded.phrase.es), worded
