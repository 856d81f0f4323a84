import { suitName } from "../board/cards.js";
import { say } from "../i18n.js";

export const opening = ({ state }) => [
  [
    "aim",
    say(
      "Each player plays one card, and the best takes them all: a trick. Take the cards that count: 1 is 11, 3 is 10, 12 is 4, 11 is 3, 10 is 2.",
      "Cada cual tira una carta, y la mejor se las lleva: es una baza. Gana tantos: el 1 vale 11; el 3, 10; el 12, 4; el 11, 3, y el 10, 2.",
    ),
  ],
  [
    "trumps",
    say(
      `The turned card makes ${suitName(state.trump)} trumps, which beat any other suit. Within a suit the order is 1, 3, 12, 11, 10 and on down.`,
      `La muestra dice que pintan ${suitName(state.trump)}: ese triunfo gana a los demás palos. En cada palo mandan 1, 3, 12, 11, 10 y hacia abajo.`,
    ),
  ],
];

export function lessons(view) {
  const { state, legal } = view;
  return [
    state.takers.length > 0 && [
      "taken",
      say(
        "Whoever takes a trick keeps its cards and starts the next. Everyone has drawn a new card. Tap one of yours on your turn.",
        "Quien gana la baza se queda sus cartas y sale en la siguiente. Todos han robado una carta. Toca una de las tuyas en tu turno.",
      ),
    ],
    state.stock_size === 0 && [
      "last",
      say(
        "No cards are left to draw, so these are the last tricks. Spend your trumps now.",
        "Ya no quedan cartas por robar, así que son las últimas bazas. Gasta ahora tus triunfos.",
      ),
    ],
    legal.some(({ type }) => type === "exchange") && [
      "exchange",
      say(
        "You may swap your low trump for the turned card, which is better. Tap “Exchange”, and then play as usual.",
        "Puedes cambiar tu triunfo bajo por la muestra, que es mejor. Pulsa «Cambiar», y luego juega como siempre.",
      ),
    ],
    legal.length > 0 && task(view),
  ];
}

function task({ state, legal }) {
  if (!state.trick.length) {
    return [
      "lead",
      say(
        "You start this trick: tap a card to play it. A low card that is not a trump risks the least.",
        "Sales tú en esta baza: toca una carta para tirarla. Con una baja que no sea triunfo arriesgas poco.",
      ),
    ];
  }
  const led = suitName(state.trick[0].card);
  if (legal.filter(({ type }) => type === "play").length < state.hand.length) {
    return [
      "duty",
      say(
        `The trick began with ${led}, and you hold some, so you must play that suit or a trump. Tap a card that is not dimmed.`,
        `La baza salió de ${led}, y tienes de ese palo: debes jugarlo, o un triunfo. Toca una carta que no esté oscurecida.`,
      ),
    ];
  }
  return [
    "follow",
    say(
      `Tap a card. The best trump takes the trick, or else the best of ${led}. If it is not worth taking, play a low card.`,
      `Toca una carta. Gana la baza el triunfo más alto o, si no hay, la mejor de ${led}. Si no vale la pena, tira una baja.`,
    ),
  ];
}
