import { say } from "../i18n.js";

const CONTESTS = {
  truco: ["truco", "retruco", "vale_cuatro"],
  envido: ["envido", "real_envido", "falta_envido"],
  flor: ["flor", "contraflor", "contraflor_al_resto"],
};

export const opening = ({ options }) => [
  [
    "aim",
    say(
      `Each player plays one card, and the best takes that trick. Take two tricks of three to win the round. The first to ${options.target} points wins.`,
      `Cada cual tira una carta, y la mejor gana esa baza. Con dos bazas de tres ganas la mano. La partida es a ${options.target} puntos.`,
    ),
  ],
  [
    "ranks",
    options.ranking === "house"
      ? say(
          "The best card is the 1, then 12, 11, 10, 7, 6, 5 and 4. The 3 and the 2 are the worst. The suit does not matter in a trick.",
          "La mejor carta es el 1, y siguen 12, 11, 10, 7, 6, 5 y 4. El 3 y el 2 son las peores. En la baza, el palo da igual.",
        )
      : say(
          "From the best: 1 of espadas, 1 of bastos, 7 of espadas, 7 of oros, then the 3s and the 2s. “Help” shows them all.",
          "De mejor a peor: 1 de espadas, 1 de bastos, 7 de espadas, 7 de oros, los treses y los doses. En «Ayuda» están todas.",
        ),
  ],
];

export function lessons(view) {
  const { state, legal } = view;
  const waiting = state.unanswered.at(-1)?.call;
  // A call is explained at once, since any tap answers it.
  if (waiting && legal.length) return [answer(waiting, state)];
  const mayCall = (call) => legal.some((action) => action.call === call);
  const hasPlayed = view.round > 1 || state.tricks.length > 0;
  return [
    ...happenings(view),
    hasPlayed && mayCall("truco") && ["call-truco", CALL_TRUCO],
    hasPlayed && mayCall("envido") && ["call-envido", callEnvido(state.envido)],
    legal.length > 0 && (state.trick.length ? ["follow", FOLLOW] : ["lead", LEAD]),
  ];
}

const LEAD = say(
  "You start this trick: tap one of your cards to play it. The buttons under them are bets, which you need not make.",
  "Sales tú en esta baza: toca una de tus cartas para tirarla. Los botones de debajo son apuestas, y no hace falta cantarlas.",
);
const FOLLOW = say(
  "Tap a card to play it. A better card than your rival's takes the trick. If you have none, play your worst.",
  "Toca una carta para tirarla. Si es mejor que la del rival, ganas la baza. Si no tienes ninguna mejor, tira la peor.",
);
const CALL_TRUCO = say(
  "Good cards, or a good bluff? Tap “Truco” to play the round for 2 points. If your rival declines, you score 1 at once.",
  "¿Buenas cartas, o un buen farol? Pulsa «Truco» para jugar la mano por 2 puntos. Si el rival no quiere, sumas 1 en el acto.",
);
const callEnvido = (count) =>
  say(
    `“Envido” bets on the best count: two cards of a suit are 20 plus their numbers, with 10, 11 and 12 as 0. You have ${count}; 27 is good.`,
    `«Envido» apuesta a los tantos: dos cartas de un palo son 20 más sus números, y las figuras valen 0. Tienes ${count}; 27 es bueno.`,
  );

function answer(call, { envido }) {
  const contest = Object.keys(CONTESTS).find((each) => CONTESTS[each].includes(call));
  const words = {
    truco: say(
      "Your rival raises what this round is worth. Tap “Quiero” to play on for more, or “No quiero” to give the round up.",
      "El rival sube lo que vale esta mano. Pulsa «Quiero» para jugarla por más, o «No quiero» para darla por perdida.",
    ),
    envido: say(
      `Your rival bets on having the better count. Yours is ${envido}, and 27 is good. Tap “Quiero” to compare, or “No quiero” to pay less.`,
      `El rival apuesta a que tiene más tantos. Tienes ${envido}, y 27 es bueno. Pulsa «Quiero» para comparar, o «No quiero» para pagar menos.`,
    ),
    flor: say(
      "Both sides have a flor: three cards of a suit, which count 20 plus all three. Tap “Quiero” to compare, or “No quiero” to pay less.",
      "Los dos bandos tienen flor: tres cartas de un palo, que suman 20 más las tres. Pulsa «Quiero» para comparar, o «No quiero» para pagar menos.",
    ),
  };
  return [`answer-${contest}`, words[contest]];
}

function happenings({ state, options, seats, seat }) {
  return [
    state.duels && [
      "duels",
      say(
        "This round is pica-pica: three duels, one after another. You play only the seat opposite, and watch the other two.",
        "Esta mano es de pica-pica: tres duelos, uno tras otro. Juegas solo contra quien tienes enfrente, y miras los otros dos.",
      ),
    ],
    state.flores.length > 0 && [
      "flor",
      say(
        "Somebody has a flor: three cards of one suit. It scores by itself, and this round has no envido.",
        "Alguien tiene flor: tres cartas del mismo palo. Puntúa por sí sola, y en esta mano no hay envido.",
      ),
    ],
    state.declarations.length > 0 && [
      "counts",
      say(
        "The counts were compared, and the best has scored. “Son buenas” means “yours is better”. The tricks go on.",
        "Se han cantado los tantos, y el mejor ya ha sumado. «Son buenas» es darse por vencido. Siguen las bazas.",
      ),
    ],
    state.tricks.some(({ winner }) => winner === null) && [
      "parda",
      say(
        "Equal cards tied a trick: a parda. The round now goes to the first side to take a trick.",
        "Dos cartas iguales han empatado una baza: es parda. La mano es para el primer bando que gane una baza.",
      ),
    ],
    seats.length > 2 && [
      "partners",
      say(
        "You play in a team: names in your colour are partners, and a trick that one takes is yours too.",
        "Juegas en equipo: los nombres de tu color son tus compañeros, y sus bazas también son tuyas.",
      ),
    ],
    options.signals &&
      !state.duels &&
      !state.folded.includes(seat) && [
        "signs",
        say(
          "Tap “Sign” to tell your team what you hold. Their signs appear under their names, and “Help” says what each means.",
          "Pulsa «Seña» para decir a tu equipo qué tienes. Sus señas salen bajo sus nombres, y en «Ayuda» está lo que significan.",
        ),
      ],
  ];
}
