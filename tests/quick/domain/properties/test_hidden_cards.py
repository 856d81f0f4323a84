from itertools import chain

import pytest

from domain.events import CardsDealt
from domain.game import Game, Illegal
from domain.games import GAMES
from domain.games.escoba.moves import CardLaid
from domain.games.truco.moves import SignMade, SignMadeSeen
from domain.table.events import Resigned
from tests.quick.domain.properties.card_swaps import leaks
from tests.quick.domain.properties.samples import every_game, every_table, pica_pica_sample, samples
from tests.support.grids import grid


@every_table
def test_hidden_cards_change_nothing_that_a_viewer_sees(name, seats):
    found, compared = leaks(samples(name, seats), positions=15)
    assert not found
    assert compared >= 15


def test_the_cards_that_a_duel_leaves_unplayed_change_nothing_that_a_viewer_sees():
    sample = pica_pica_sample()
    assert sum(bool(state.match.round.duel) for state in sample.states) > len(sample.states) / 5
    found, compared = leaks([sample], positions=10)
    assert not found
    assert compared >= 10


def with_signs(seats):
    def signs(sample):
        return sum(isinstance(event, SignMade) for _, event, _ in sample.steps)

    return [each for each in samples("truco", seats) if signs(each) >= 10]


@grid("seats", [4, 6], lambda seats: seats == 4)
def test_the_signs_of_another_side_change_nothing_that_a_viewer_sees(seats):
    found, compared = leaks(with_signs(seats), positions=15)
    assert not found
    assert compared >= 15


def also_shown_to(outsider):
    def seen_by(made, viewer):
        is_shown = viewer == outsider or viewer in range(made.seat % 2, 4, 2)
        return SignMadeSeen(seat=made.seat, sign=made.sign if is_shown else None)

    return seen_by


@pytest.mark.parametrize(
    ("attribute", "leaky", "ways"),
    [
        ("seen_by", also_shown_to(None), {"events", "sentences", "views"}),
        ("seen_by", also_shown_to(1), {"events", "sentences", "views"}),
        ("public_action", SignMade.action, {"moves"}),
    ],
)
def test_the_check_catches_a_sign_that_goes_beyond_the_side(attribute, leaky, ways, monkeypatch):
    played = with_signs(4)
    monkeypatch.setattr(SignMade, attribute, leaky)
    assert leaks(played, positions=15)[0] == ways


def leaks_with(monkeypatch, name, owner, attribute, leaky):
    played = samples(name, GAMES[name].seat_counts[1])
    monkeypatch.setattr(owner, attribute, leaky)
    return leaks(played, positions=8)[0]


@every_game
def test_the_check_catches_a_view_that_shows_every_hand(name, monkeypatch):
    honest = Game.view

    def view(game, match, viewer, all_hands=False):
        return honest(game, match, viewer, all_hands=True)

    assert "views" in leaks_with(monkeypatch, name, Game, "view", view)


@pytest.mark.parametrize(("name", "kind"), [("truco", CardsDealt), ("escoba", CardLaid)])
def test_the_check_catches_an_event_that_is_shown_whole(name, kind, monkeypatch):
    assert leaks_with(monkeypatch, name, kind, "seen_by", lambda event, _: event) == {"events"}


def test_the_check_catches_a_sentence_that_names_a_hidden_card(monkeypatch):
    monkeypatch.setattr(CardsDealt, "tell", lambda event, translator: event.hands[0][0])
    assert "sentences" in leaks_with(monkeypatch, "truco", CardsDealt, "seen_by", lambda e, _: e)


def test_the_check_catches_a_legal_list_whose_order_depends_on_another_hand(monkeypatch):
    honest = Game.legal

    def legal(game, match, seat):
        return honest(game, match, seat)[:: -1 if max(game.hands(match)) > ("5",) else 1]

    assert leaks_with(monkeypatch, "brisca", Game, "legal", legal) == {"legal"}


def test_the_check_catches_a_refusal_that_says_whether_somebody_holds_the_card(monkeypatch):
    honest = Game.decide

    def decide(game, match, seat, action, chance):
        if action.card not in chain(*game.hands(match)):
            return Illegal.ROUND_OVER()
        return honest(game, match, seat, action, chance)

    assert leaks_with(monkeypatch, "brisca", Game, "decide", decide) == {"refusals"}


def test_the_check_catches_an_event_that_is_written_only_for_some_hands(monkeypatch):
    honest = Game.begin_round

    def begin_round(game, match, dealer, deal):
        leaked = [Resigned(seat=0)] if max(deal.hands) > ("6",) else []
        return [*honest(game, match, dealer, deal), *leaked]

    assert "event counts" in leaks_with(monkeypatch, "truco", Game, "begin_round", begin_round)
