// Recomputes every deal and shuffle from the secret, as docs/auditor/record.md specifies.

import { canonicalBytes, hmac } from "./hashing.js";

const NUMBERS = {
  36: [1, 2, 3, 4, 5, 6, 7, 8, 9],
  40: [1, 2, 3, 4, 5, 6, 7, 10, 11, 12],
  48: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12],
};

const deckOf = (size) =>
  [..."oceb"].flatMap((suit) => NUMBERS[size].map((number) => number + suit));
const without = (cards, gone) => cards.filter((card) => !gone.includes(card));

// The first card goes `first` seats on from the dealer, and the next ones `step` seats on.
const DEALS = {
  dedo_cagado: ({ deck }) => ({
    deck: without(deckOf(40), deck === "ace_of_bastos" ? ["1o", "1c", "1e"] : ["1o"]),
    first: 1,
    step: 1,
    each: Infinity,
    faceUp: 0,
  }),
  truco: () => ({ deck: deckOf(40), first: 1, step: 1, each: 3, faceUp: 0 }),
  brisca: ({ deck }, seats, right) => ({
    deck: without(deckOf(deck), ["2o", "2c", "2e", "2b"].slice(0, deck % seats)),
    first: right,
    step: 1,
    each: 3,
    faceUp: 1,
  }),
  escoba: ({ deck }, _, right) => ({
    deck: deckOf(deck),
    first: right,
    step: right,
    each: 3,
    faceUp: 4,
  }),
};

const MOST_SEATS = 8;

export class Dealer {
  #round = 0;
  #dealer = null;
  #hands = [];
  #stock = [];
  #turned = [];
  #taker = null;
  #seated = new Set();

  /** The second argument is the data of the record's first event. */
  constructor(secret, { table, game, seats, options, bots }) {
    if (!(seats <= MOST_SEATS)) throw new RangeError("Too many seats");
    Object.assign(this, { secret, table, seats, bots: [...bots] });
    this.right = options.direction === "clockwise" ? seats - 1 : 1;
    this.deal = DEALS[game](options, seats, this.right);
    this.entropy = Array(seats).fill("");
    this.shuffles = Array(seats).fill(0);
  }

  /** Entropy comes only from a person who takes a free seat, and only before the first deal. */
  allows({ type, data }) {
    if (type !== "seat_taken" && type !== "seat_freed") return true;
    const isForAPerson = Number.isInteger(data.seat) && this.bots[data.seat] === null;
    const isTaken = this.#seated.has(data.seat);
    return !this.#round && isForAPerson && isTaken === (type === "seat_freed");
  }

  /** Follows an event. If it is random, returns the fields that its data must have. */
  follow({ type, data }) {
    switch (type) {
      case "seat_taken":
      case "seat_freed":
        this.entropy[data.seat] = data.entropy ?? "";
        if (!this.#seated.delete(data.seat)) this.#seated.add(data.seat);
        return null;
      case "bot_seated":
        this.bots[data.seat] = data.level;
        return null;
      case "round_started":
        this.#round += 1;
        this.#dealer =
          this.#round === 1
            ? below(this.#words("dealer"), this.seats)
            : (this.#dealer + this.right) % this.seats;
        return { round: this.#round, dealer: this.#dealer };
      case "cards_dealt":
        this.#stock = shuffled(this.#words(`deck/${this.#round}`), this.deal.deck);
        this.#hands = this.#dealOut(this.#dealer + this.deal.first, this.deal.step, this.deal.each);
        this.#turned = this.#stock.splice(0, this.deal.faceUp);
        return { hands: this.#hands, face_up: this.#turned, stock: this.#stock };
      case "hands_refilled":
        return { hands: this.#dealOut(this.#dealer + this.deal.first, this.deal.step, 3) };
      case "stock_drawn":
        this.#stock.push(...this.#turned.splice(0, this.#stock.length < this.seats ? 1 : 0));
        return { cards: this.#dealOut(this.#taker, 1, 1).flat() };
      case "hand_shuffled": {
        const words = this.#words(`hand/${data.seat}/${++this.shuffles[data.seat]}`);
        return { hand: (this.#hands[data.seat] = shuffled(words, this.#hands[data.seat])) };
      }
      default:
        this.#track(type, data);
        return null;
    }
  }

  /** The moves on which later random events depend. */
  #track(type, data) {
    const hand = this.#hands[data.seat];
    if (type === "trick_taken") this.#taker = data.seat;
    else if (type === "trump_exchanged") this.#turned = [data.card];
    else if (type === "card_drawn") hand.push(...this.#hands[data.source].splice(data.position, 1));
    else if (type === "card_moved") hand.splice(data.to, 0, ...hand.splice(data.origin, 1));
    else if (type === "pair_discarded" || type === "pair_laid_down") {
      this.#hands[data.seat] = without(hand, data.cards);
    }
  }

  #dealOut(first, step, each) {
    const hands = Array.from({ length: this.seats }, () => []);
    const cards = this.#stock.splice(0, each * this.seats);
    cards.forEach((card, at) => hands[(first + at * step) % this.seats].push(card));
    return hands;
  }

  #words(purpose) {
    return chanceWords(this.secret, this.table, this.entropy, purpose);
  }
}

export function* chanceWords(secret, id, entropy, purpose) {
  for (let block = 0; ; block++) {
    const message = canonicalBytes(["chance", id, entropy, purpose, block]);
    const words = new DataView(hmac(secret, message).buffer);
    for (let at = 0; at < 32; at += 4) yield words.getUint32(at);
  }
}

function below(words, limit) {
  for (;;) {
    const word = words.next().value;
    if (word < 2 ** 32 - (2 ** 32 % limit)) return word % limit;
  }
}

export function shuffled(words, cards) {
  const order = [...cards];
  for (let at = order.length - 1; at > 0; at--) {
    const other = below(words, at + 1);
    [order[at], order[other]] = [order[other], order[at]];
  }
  return order;
}
