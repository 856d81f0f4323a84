"""Why a move of Truco is advised, and what was wrong with another."""

from domain.actions import Action, Play
from domain.cards import Card, without
from domain.games.truco.envido import count_of
from domain.games.truco.moves import CONTEST_OF, Accept, Call, Contest, Decline, Fold
from worker.bots.observation import Observation
from worker.bots.reasons import Claim, Common, Ground
from worker.bots.truco.outlook import Outlook


class Why(Ground):
    WINS_ROUND = (
        "{card:card} wins the round, whatever the other side holds",
        "con {card:card} se gana la mano, tenga lo que tenga el otro bando",
    )
    WON_LATER = (
        "with {cards:cards} to follow the round cannot be lost",
        "con {cards:cards} por jugar la mano no se puede perder",
    )
    SPARE = "{card:card} can be spared", "{card:card} no hace falta"
    ENOUGH_FOR_GAME = "that is enough for the game", "eso basta para ganar la partida"
    ROUND_WON = "the round cannot be lost", "la mano no se puede perder"
    ROUND_LOST = "the cards can no longer win the round", "las cartas ya no pueden ganar la mano"
    LAST_CARD = "{card:card} is the only card left", "solo queda {card:card}"
    NOTHING_TO_LOSE = "{card:card} is as good as any", "da igual jugar {card:card} que otra"
    TAKES_TRICK = "{card:card} makes sure of this trick", "{card:card} asegura esta baza"
    PARTNER_AHEAD = (
        "a partner is ahead in this trick with {card:card}",
        "un compañero va ganando la baza con {card:card}",
    )
    PARDA = (
        "{card:card} ties this trick, which leaves the round to whoever takes one first",
        "{card:card} emparda, con lo que la mano será de quien gane antes una baza",
    )
    CANNOT_BEAT = "no card in hand beats {card:card}", "ninguna carta propia gana a {card:card}"
    LETS_GO = "{card:card} does not fight for this trick", "{card:card} no pelea esta baza"
    UNBEATEN = "no unseen card beats {card:card}", "ninguna carta por ver gana a {card:card}"
    BEATEN_BY = (
        "{card:card} loses to {count} of the {unseen} unseen cards",
        "{card:card} pierde con {count} de las {unseen} cartas por ver",
    )
    BEST_BEATEN_BY = (
        "the best card to count on, {card:card}, loses to {count} of the {unseen} unseen",
        "la mejor carta con que se cuenta, {card:card}, pierde con {count} de las {unseen} por ver",
    )
    FIRST_TRICK_COUNTS = "the first trick settles any parda", "la primera baza decide las pardas"
    FIRST_TRICK_WON = "the first trick is won", "la primera baza está ganada"
    FIRST_TRICK_LOST = "the first trick is lost", "la primera baza está perdida"
    PLAYS_FOR = (
        "it is worth playing for {points:points}",
        "vale la pena jugar por {points:points}",
    )
    ONLY_A_BLUFF = "only a bluff can save the game", "solo un farol puede salvar la partida"
    COUNT = (
        "a count of {count} beats {percent}% of the hands that a rival could hold",
        "un envido de {count} gana al {percent} % de las manos que puede tener un rival",
    )
    FLOR = (
        "a flor of {count} beats {percent}% of the flores that a rival could hold",
        "una flor de {count} gana al {percent} % de las flores que puede tener un rival",
    )
    WORTH_A_BET = "that is worth a bet", "con eso vale la pena apostar"
    CALLER_HAS_MORE = (
        "a rival who calls tends to hold one of the rest",
        "quien canta suele tener una de las otras",
    )
    FLOR_IS_PAID_ANYWAY = "declining would cost points too", "achicarse también costaría puntos"
    NOT_WORTH_MORE = "it is not worth risking more on it", "no compensa arriesgar más con ella"
    DECLINING_IS_CHEAP = (
        "declining gives up only {points:points}",
        "no querer cuesta solo {points:points}",
    )
    DECLINING_COSTS = (
        "declining would give up {points:points} for certain",
        "no querer sería regalar {points:points}",
    )
    DECLINING_LOSES = "declining would lose the game", "no querer sería perder la partida"
    NOTHING_TO_PLAY_FOR = "there is nothing left to play for", "no queda nada que pelear"


class Fault(Ground):
    FOLDED = "folding gave up {points:points}", "irse al mazo regaló {points:points}"
    LEFT_ROUND = "folding took these cards out of the round", "irse al mazo tiró estas cartas"
    DECLINED = "declining gave up {points:points}", "no querer regaló {points:points}"
    LOST_ROUND = "{card:card} lost the round", "con {card:card} se perdía la mano"
    DID_NOT_BEAT = "{card:card} did not beat {rival:card}", "{card:card} no ganaba a {rival:card}"
    TOO_HIGH = "{card:card} was more than it needed", "no hacía falta gastar {card:card}"
    BET_ON_COUNT = (
        "the {call:name} was called on a count of {count}, which beats {percent}% of hands",
        "se cantó {call:name} con {count}, que gana al {percent} % de las manos",
    )
    RISKED = "the move made risked {points:points}", "la jugada hecha arriesgó {points:points}"


def contest_of(now: Outlook, action: Action) -> Contest:
    """Cards and folds belong to the truco."""
    if isinstance(action, Call):
        return CONTEST_OF[action.call]
    is_answer = isinstance(action, Accept | Decline)
    return CONTEST_OF[now.state.unanswered[-1].call] if is_answer else "truco"


def reason(observation: Observation, action: Action) -> list[Claim]:
    now = Outlook(observation.view)
    if isinstance(action, Play):
        return _for_card(now, action.card)
    if isinstance(action, Fold):
        return [*_standing(now), Why.NOTHING_TO_PLAY_FOR()]
    return _FOR_BETS[contest_of(now, action)](now, action)


def fault(observation: Observation, best: Action, played: Action) -> Claim | None:
    now = Outlook(observation.view)
    if isinstance(played, Play):
        return _of_card(now, best.card, played.card) if isinstance(best, Play) else None
    contest = contest_of(now, played)
    points = now.state.stakes[played.call if isinstance(played, Call) else played.type].lose
    if isinstance(played, Call) and contest == "envido" and contest_of(now, best) != "envido":
        count, percent = now.state.envido, now.envido_percent
        return Fault.BET_ON_COUNT(call=played.call, count=count, percent=percent)
    if not points:
        return Fault.LEFT_ROUND()
    if contest == "flor":  # Further flores would add to the stake.
        return None
    is_bet = isinstance(played, Accept | Call)
    if is_bet and isinstance(best, Call) and now.state.stakes[best.call].lose >= points:
        return None  # The better move risks as much.
    ground = {"fold": Fault.FOLDED, "decline": Fault.DECLINED}.get(played.type, Fault.RISKED)
    return ground(points=points)


def _for_card(now: Outlook, card: Card) -> list[Claim]:
    hand, rank = now.state.hand, now.rank[card]
    if now.wins_with(card):
        ends_game = now.has_game_in_hand
        return [*_for_winning_card(now, card), *([Why.ENOUGH_FOR_GAME()] if ends_game else [])]
    if len(hand) == 1:
        return [Why.LAST_CARD(card=card)]
    if now.is_lost:
        return [Why.ROUND_LOST(), Why.NOTHING_TO_LOSE(card=card)]
    higher = tuple(each for each in hand if now.rank[each] > rank)
    keeps = [Common.KEEPS(cards=higher)] if higher else []
    ours, theirs = now.rank_of(now.ours), now.rank_of(now.theirs)
    if ours > theirs and ours >= rank:
        return [Why.PARTNER_AHEAD(card=now.ours), *keeps]
    if now.takes_trick(card):
        return [Why.TAKES_TRICK(card=card), *(keeps or _first_trick(now))]
    is_last = not (now.rival_follows or now.partner_follows)
    if rank == theirs and is_last and all(winner is None for winner in now.winners):
        return [Why.PARDA(card=card)]
    if rank <= theirs:
        if now.rank_of(now.highest(*hand)) <= theirs:
            return [Why.CANNOT_BEAT(card=now.theirs), *keeps]
        return [Why.LETS_GO(card=card), *keeps]
    return [_strength(now, card, Why.BEATEN_BY), *(keeps or _first_trick(now))]


def _for_winning_card(now: Outlook, card: Card) -> list[Claim]:
    if now.settles_round(None):
        return [Why.ROUND_WON(), Why.SPARE(card=card)]
    if now.settles_round(card):
        return [Why.WINS_ROUND(card=card)]
    first = Why.TAKES_TRICK if now.takes_trick(card) else Why.SPARE
    return [first(card=card), Why.WON_LATER(cards=without(now.state.hand, card))]


def _first_trick(now: Outlook) -> list[Claim]:
    return [] if now.winners else [Why.FIRST_TRICK_COUNTS()]


def _strength(now: Outlook, card: Card, ground: Why) -> Claim:
    count = now.unseen_above(card)
    return (
        ground(card=card, count=count, unseen=len(now.unseen)) if count else Why.UNBEATEN(card=card)
    )


def _standing(now: Outlook) -> list[Claim]:
    if now.is_won or now.is_lost:
        return [Why.ROUND_WON() if now.is_won else Why.ROUND_LOST()]
    claims = [
        Why.FIRST_TRICK_WON() if winner % 2 == now.side else Why.FIRST_TRICK_LOST()
        for winner in now.winners[:1]
        if winner is not None
    ]
    if now.rank_of(now.theirs) > now.rank_of(now.highest(*now.state.hand, now.ours)):
        return [*claims, Why.CANNOT_BEAT(card=now.theirs)]
    is_ahead = now.rank_of(now.ours) >= now.rank_of(now.theirs)
    if best := now.highest(*now.state.hand, now.ours if is_ahead else None):
        claims.append(_strength(now, best, Why.BEST_BEATEN_BY))
    return claims


def _for_truco(now: Outlook, action: Action) -> list[Claim]:
    if isinstance(action, Call):
        points = now.state.stakes[action.call].win
        return [
            *_standing(now),
            Why.ONLY_A_BLUFF() if now.is_lost else Why.PLAYS_FOR(points=points),
        ]
    return [*_standing(now), _price_of_declining(now, action)]


def _for_envido(now: Outlook, action: Action) -> list[Claim]:
    count = Why.COUNT(count=now.state.envido, percent=now.envido_percent)
    if isinstance(action, Call):
        return [count, Why.WORTH_A_BET()]
    if isinstance(action, Decline) and now.has_game_in_hand:
        return [Why.ROUND_WON(), Why.ENOUGH_FOR_GAME(), _price_of_declining(now, action)]
    is_good_count = isinstance(action, Decline) and 50 < now.envido_percent < 100
    return [count, Why.CALLER_HAS_MORE() if is_good_count else _price_of_declining(now, action)]


def _for_flor(now: Outlook, action: Action) -> list[Claim]:
    flor = Why.FLOR(count=count_of(now.state.hand), percent=now.flor_percent)
    if isinstance(action, Decline):
        return [flor, Why.NOT_WORTH_MORE()]
    return [flor, Why.WORTH_A_BET() if isinstance(action, Call) else Why.FLOR_IS_PAID_ANYWAY()]


_FOR_BETS = {"truco": _for_truco, "envido": _for_envido, "flor": _for_flor}


def _price_of_declining(now: Outlook, action: Action) -> Claim:
    points = now.state.stakes["decline"].lose
    if isinstance(action, Decline):
        return Why.DECLINING_IS_CHEAP(points=points)
    return (
        Why.DECLINING_LOSES() if points >= now.rivals_need else Why.DECLINING_COSTS(points=points)
    )


def _of_card(now: Outlook, best: Card, played: Card) -> Claim:
    if now.loses_with(played) and not now.loses_with(best):
        return Fault.LOST_ROUND(card=played)
    if now.rank[played] <= now.rank_of(now.theirs) < now.rank[best]:
        return Fault.DID_NOT_BEAT(card=played, rival=now.theirs)
    if now.rank[played] <= now.rank[best]:
        return _strength(now, played, Why.BEATEN_BY)
    return (
        Fault.TOO_HIGH(card=played) if now.takes_trick(best) else Common.WORTH_KEEPING(card=played)
    )
