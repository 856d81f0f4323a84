import { cardName, numberOf } from "../board/cards.js";
import { valueOf } from "../games/escoba.js";
import { formatList, say } from "../i18n.js";

export const opening = ({ options }) => [
  [
    "aim",
    say(
      "Take cards from the table by making 15 with one of yours. ",
      "Recoge cartas de la mesa sumando 15 con una de las tuyas. ",
    ) +
      (options.deck === 40
        ? say(
            "Each counts its number, but the 10 counts 8, the 11 counts 9 and the 12 counts 10.",
            "Cada una vale su número, pero el 10 vale 8, el 11 vale 9 y el 12 vale 10.",
          )
        : say("Each counts its number.", "Cada una vale su número.")),
  ],
  [
    "points",
    say(
      "At the end, points go to the most cards, the most oros (coins) and the 7 of oros. Other 7s help too, and so does clearing the table.",
      "Al final puntúan quien tiene más cartas, más oros y el 7 de oros. También ayudan los otros sietes, y dejar la mesa vacía.",
    ),
  ],
];

export function lessons(view) {
  const { state, legal } = view;
  if (legal.some(({ type }) => type === "continue")) {
    return [
      [
        "vote",
        say(
          "The round is over. Tap “Play another round”, or “Stop here” to end the game with these scores.",
          "La mano ha terminado. Pulsa «Jugar otra mano», o «Dejarlo aquí» para acabar la partida con este tanteo.",
        ),
      ],
    ];
  }
  return [
    state.escobas.some(Boolean) && [
      "escoba",
      say(
        "The table was swept clean. That is an escoba, and it is worth 1 point to whoever made it.",
        "La mesa se ha quedado vacía. Eso es una escoba, y vale 1 punto para quien la hace.",
      ),
    ],
    state.stock_size === 0 && [
      "last",
      say(
        "These are the last cards. Whoever takes last also gets what is left on the table.",
        "Son las últimas cartas. Quien recoja el último se lleva también lo que quede en la mesa.",
      ),
    ],
    legal.length > 0 && task(view),
  ];
}

function task({ legal, options }) {
  const captures = legal.filter(({ take }) => take?.length);
  const [shortest] = captures.sort((one, other) => one.take.length - other.take.length);
  if (!shortest) {
    return [
      "lay",
      say(
        "None of your cards makes 15. Tap one, and then “Lay it down”. Try to keep your 7s and your oros.",
        "Ninguna de tus cartas suma 15. Toca una, y luego «Dejarla en la mesa». Procura guardar los sietes y los oros.",
      ),
    ];
  }
  const { card, take } = shortest;
  const sum = [card, ...take].map((code) => valueOf(code, options.deck)).join(" + ");
  const others = formatList(take.map((code) => `${numberOf(code)}`));
  return [
    "take",
    say(
      `You can make 15: tap your ${cardName(card)}, then the ${others} on the table (${sum}), and then “Take”.`,
      `Puedes sumar 15: toca tu ${cardName(card)}, luego ${others} en la mesa (${sum}), y pulsa «Recoger».`,
    ),
  ];
}
