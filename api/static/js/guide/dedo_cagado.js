import { say } from "../i18n.js";

export const opening = ({ options }) => [
  [
    "aim",
    say(
      "Get rid of your cards in pairs: two of the same number. ",
      "Deshazte de tus cartas por parejas: dos del mismo número. ",
    ) +
      (options.deck === "ace_of_bastos"
        ? say(
            "The 1 of bastos has no partner, and whoever is left with it loses.",
            "El 1 de bastos no tiene pareja, y pierde quien se lo queda.",
          )
        : say(
            "One of the three 1s is left over, and whoever ends with it loses.",
            "Sobra uno de los tres ases, y pierde quien se lo queda.",
          )),
  ],
];

export function lessons({ state, legal, options, seat, awaited }) {
  const may = (type) => legal.some((action) => action.type === type);
  if (state.safe.includes(seat)) {
    return [
      [
        "safe",
        say(
          "You have no cards left, so you are safe. The others play on until one is left with the ace.",
          "Ya no tienes cartas: te has salvado. Los demás siguen hasta que uno se quede con el as.",
        ),
      ],
    ];
  }
  if (may("discard") && awaited) {
    return [
      [
        "discard-or-keep",
        say(
          "You hold a pair, and the bot waits for you. Tap “Discard pairs”, or the two cards. “Keep” plays on with them in your hand.",
          "Tienes pareja, y el bot te espera. Pulsa «Tirar parejas», o toca las dos cartas. Con «Guardar» sigues con ellas en la mano.",
        ),
      ],
    ];
  }
  if (may("discard")) {
    return [
      [
        "discard",
        say(
          "You hold a pair. Tap “Discard pairs”, or tap two cards of the same number. You need not wait for your turn.",
          "Tienes pareja. Pulsa «Tirar parejas», o toca dos cartas del mismo número. No hace falta que sea tu turno.",
        ),
      ],
    ];
  }
  return [
    options.deck === "ace_of_bastos" &&
      state.hand.includes("1b") && [
        "ace",
        say(
          "You hold the 1 of bastos, and only a rival's draw can rid you of it. Tap “Shuffle” to hide where it is.",
          "Tienes el 1 de bastos, y solo te libras si te lo roban. Pulsa «Barajar» para esconder dónde está.",
        ),
      ],
    may("draw") && [
      "draw",
      say(
        "Tap one of the face-down cards in the middle to draw it from your neighbour. ",
        "Toca una de las cartas boca abajo del centro para robársela a tu vecino. ",
      ) +
        (options.discard === "manual"
          ? say("It may make a pair.", "Puede que haga pareja.")
          : say("Any pair is laid down for you.", "Las parejas se tiran solas.")),
    ],
  ];
}
