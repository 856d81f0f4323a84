from collections import Counter
from itertools import permutations

from domain.cards import DECKS
from domain.chance import WORD_RANGE, FairChance, _below

CHANCE = FairChance(bytes(range(32)), "table", ("one", "two"))
DECK = DECKS[40]
SHUFFLES = 6000
# The 0.1% and 99.9% points of chi-square with 39 * 39 degrees of freedom, and the latter for 5.
TOO_EVEN, TOO_UNEVEN = 1356, 1697
TOO_UNEVEN_OF_SIX = 20.5


def chi_square(counts, cells):
    expected = counts.total() / len(cells)
    return sum((counts[cell] - expected) ** 2 / expected for cell in cells)


def card_by_position(shuffle):
    decks = (shuffle(DECK, f"deck/{number}") for number in range(SHUFFLES))
    counts = Counter(cell for deck in decks for cell in enumerate(deck))
    cells = [(position, card) for position in range(len(DECK)) for card in DECK]
    # A deck holds each card just once, which widens the usual statistic by 40/39.
    return chi_square(counts, cells) * (len(DECK) - 1) / len(DECK)


def swapping_with_any_card(cards, purpose):
    """The classic mistake, on the same fair random numbers."""
    words, deck = CHANCE._words(purpose), list(cards)
    for place in range(len(deck)):
        chosen = _below(len(deck), words)
        deck[place], deck[chosen] = deck[chosen], deck[place]
    return deck


def test_every_card_is_as_likely_in_every_position():
    assert TOO_EVEN < card_by_position(CHANCE.shuffled) < TOO_UNEVEN


def test_biased_shuffle_fails_the_same_test():
    assert card_by_position(swapping_with_any_card) > TOO_UNEVEN


def test_every_order_of_a_small_hand_is_as_likely():
    counts = Counter(CHANCE.shuffled(DECK[:3], f"hand/0/{n}") for n in range(SHUFFLES))
    assert chi_square(counts, list(permutations(DECK[:3]))) < TOO_UNEVEN_OF_SIX


def test_every_seat_is_as_likely_to_deal():
    tables = (FairChance(CHANCE.secret, str(number), ()) for number in range(SHUFFLES))
    counts = Counter(chance.below(6, "dealer") for chance in tables)
    assert chi_square(counts, range(6)) < TOO_UNEVEN_OF_SIX


def test_words_that_would_favour_small_results_are_passed_over():
    first_unfair = WORD_RANGE - 16
    assert _below(40, iter([WORD_RANGE - 1, first_unfair, first_unfair - 1])) == 39


def test_secret_table_purpose_and_each_seats_entropy_all_change_the_deck():
    secret = CHANCE.secret
    entropies = [("two", "one"), ("onet", "wo"), ('one","two',), ("one", "two", ""), ("one", "")]
    others = [FairChance(secret, "table", entropy) for entropy in entropies]
    others += [FairChance(bytes(32), "table", CHANCE.entropy)]
    others += [FairChance(secret, "other", CHANCE.entropy)]
    decks = [chance.shuffled(DECK, "deck/1") for chance in (CHANCE, *others)]
    decks.append(CHANCE.shuffled(DECK, "deck/2"))
    assert len(set(decks)) == len(decks)
    assert all(sorted(deck) == sorted(DECK) for deck in decks)
