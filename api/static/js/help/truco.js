import { SIGNS } from "../games/truco.js";
import { formatList, say } from "../i18n.js";
import { pictures, section, terms } from "./parts.js";

// From the best. A bare number is that card in any suit, and cards in one group are equal.
const RANKS = {
  house: "1,12,11,10,7,6,5,4,3 2",
  traditional: "1e,1b,7e,7o,3,2,1o 1c,12,11,10,7c 7b,6,5,4",
};

export function truco(options) {
  const { ranking, target, flor, signals } = options;
  return [
    section(
      say("The aim", "El objetivo"),
      say(
        `Each player gets three cards. Win two of the three tricks to win the round, which is worth 1 point unless it is raised. Suits need not be followed. The first side to ${target} wins.`,
        `Se reparten tres cartas. Quien gana dos de las tres bazas se lleva la mano, que vale 1 punto si nadie canta. No hay que seguir el palo. Gana quien llega a ${target}.`,
      ),
      terms(
        [
          "mano",
          "Mano",
          say(
            "The player who leads the first trick, and wins tied counts.",
            "Quien sale en la primera baza. Gana los empates de tantos.",
          ),
        ],
        [
          "parda",
          "Parda",
          say(
            "A tied trick. The first trick that somebody wins then decides the round, and after three pardas the mano wins.",
            "Una baza empatada. Decide entonces la primera baza que alguien gane y, con tres pardas, gana quien es mano.",
          ),
        ],
      ),
    ),
    section(
      say("The cards, from the best", "Las cartas, de mayor a menor"),
      pictures("ranks", ...RANKS[ranking].split(",").map(rank)),
    ),
    trucoCalls(options),
    envidoCalls(options),
    flor && florCalls(),
    signals && signs(),
    options.pica_pica && picaPica(options),
  ];
}

function rank(group) {
  const names = group.split(" ");
  const isAnySuit = names.every(Number);
  return [
    isAnySuit ? say("any suit", "cualquier palo") : names.length > 1 ? say("equal", "iguales") : "",
    ...names.map((name) => (isAnySuit ? `${name}c` : name)),
  ];
}

function trucoCalls({ bets }) {
  const hasRaises = bets === "traditional";
  const raise = (points) =>
    say(
      `The round is worth ${points}. Declining gives the caller ${points - 1} and ends it.`,
      `La mano vale ${points}. Quien no quiere da ${points - 1}, y la mano se acaba.`,
    );
  return section(
    say("Raising the round", "El truco"),
    say(
      "Call on your turn, before you play a card.",
      "Se canta en tu turno, antes de tirar carta.",
    ),
    hasRaises &&
      say(
        "Only the side that was called may raise, and to raise is also to accept.",
        "Solo sube el equipo al que le cantaron, y subir es también querer.",
      ),
    terms(
      ["truco", "Truco", raise(2)],
      hasRaises && ["retruco", "Retruco", raise(3)],
      hasRaises && ["vale_cuatro", "Vale cuatro", raise(4)],
      [
        "accept",
        "Quiero",
        say(
          "Accepts a call. One answer speaks for the whole side.",
          "Acepta un canto. La respuesta de uno vale por todo su equipo.",
        ),
      ],
      ["decline", "No quiero", say("Declines a call.", "Rechaza un canto.")],
      [
        "fold",
        say("Fold (irse al mazo)", "Irse al mazo"),
        say(
          "Leaves the round. Once a whole side has, the other takes it",
          "Dejar la mano. Si se va todo un equipo, se la lleva el otro",
        ) +
          (hasRaises
            ? say(
                ", and 1 more if nothing had been played or called.",
                ", con 1 punto más si nadie había jugado ni cantado.",
              )
            : "."),
      ],
    ),
  );
}

function envidoCalls(options) {
  const isHouse = options.bets === "house";
  return section(
    "Envido",
    say(
      "A side bet on the best count, once a round. Two cards of a suit count 20 plus their numbers. With no such pair, your highest number counts. Figures count 0.",
      "Una apuesta aparte, una vez por mano, a quién tiene más tantos. Dos cartas del mismo palo suman 20 más sus números. Si no las hay, cuenta el número más alto. Las figuras valen 0.",
    ),
    pictures(
      "counts",
      ["33", "7o", "6o"],
      ["25", "5e", "12e"],
      ["20", "10b", "11b"],
      ["7", "7c", "4b"],
    ),
    !isHouse &&
      say(
        "Open it before your first card, and before a truco is accepted. It may be called in answer to a truco, and is settled first. Raises add up, and declining one gives what was already staked.",
        "Se canta antes de tirar tu primera carta, y antes de que se quiera el truco. Si te cantan truco, el envido está primero. Los cantos se suman, y quien no quiere da lo que ya estaba en juego.",
      ),
    terms(
      [
        "envido",
        "Envido",
        isHouse
          ? say(
              "For 2 points, or 3 if the winning count is 30 or more. Declining gives 1.",
              "Por 2 puntos, o 3 si se gana con 30 o más. Quien no quiere da 1.",
            )
          : say("For 2 points. Declining gives 1.", "Por 2 puntos. Quien no quiere da 1."),
      ],
      !isHouse && [
        "real_envido",
        "Real envido",
        say("For 3 points. Declining gives 1.", "Por 3 puntos. Quien no quiere da 1."),
      ],
      [
        "falta_envido",
        "Falta envido",
        `${falta(options)} ${say("Declining gives 1.", "Quien no quiere da 1.")}`,
      ],
      [
        "son_buenas",
        "Son buenas",
        say(
          "Said in place of a count that cannot win.",
          "Lo dice quien no puede ganar el envido, en vez de cantar sus tantos.",
        ),
      ],
    ),
  );
}

function falta({ bets, falta: rule, target, malas }) {
  if (bets === "house") {
    return say(
      "For 15 points, which may be the whole game. Only a side with under 15 may call it.",
      "Por 15 puntos, que pueden ser toda la partida. Solo se canta con menos de 15.",
    );
  }
  const usual = say(
    `For what the leading side still needs to reach ${target}, which may be the whole game.`,
    `Por lo que le falta para ${target} a quien va ganando, que puede ser toda la partida.`,
  );
  const early = say(
    `While both sides are in the malas (under ${malas}),`,
    `Mientras todos están en las malas (menos de ${malas}),`,
  );
  const exceptions = {
    malas_win: say("it wins the game.", "gana la partida."),
    malas_end: say(
      `it is for what the leader needs to reach ${malas}.`,
      `vale lo que le falta para ${malas} a quien va ganando.`,
    ),
  };
  return rule in exceptions ? `${usual} ${early} ${exceptions[rule]}` : usual;
}

function florCalls() {
  return section(
    "Flor",
    terms(
      [
        "flor",
        "Flor",
        say(
          "Three cards of a suit, which the table announces. It scores 3, and there is no envido. If both sides have one, the best count takes 4, and declining gives 3.",
          "Tres cartas del mismo palo, que la mesa anuncia. Vale 3, y no hay envido. Si la tienen los dos equipos, la más alta se lleva 4, y quien no quiere da 3.",
        ),
      ],
      [
        "contraflor",
        "Contraflor",
        say("For 6 points. Declining gives 4.", "Por 6 puntos. Quien no quiere da 4."),
      ],
      [
        "contraflor_al_resto",
        "Contraflor al resto",
        say("For as much as a falta envido.", "Por lo mismo que una falta envido."),
      ],
    ),
  );
}

function picaPica({ target }) {
  return section(
    "Pica-pica",
    say(
      `While the leading side has at least 5 points and under ${target - 5}, every other round is three duels, from one deal. The mano plays the seat opposite, then the next seat plays its opposite, and then the third.`,
      `Mientras quien va ganando tenga al menos 5 puntos y menos de ${target - 5}, una mano de cada dos son tres duelos, con un solo reparto. Quien es mano juega contra quien tiene enfrente, después el siguiente contra el suyo, y por último el tercero.`,
    ),
    terms([
      "duel",
      say("Duel", "Duelo"),
      say(
        "A whole round for two, with its own envido and truco. Its points count at once, and an accepted falta envido pays 6, whatever was called before. The other four wait, and nobody makes signs.",
        "Una mano entera entre dos, con su envido y su truco. Sus puntos cuentan en el acto, y la falta envido querida vale 6, sin sumar lo cantado antes. Los otros cuatro esperan, y nadie hace señas.",
      ),
    ]),
  );
}

function signs() {
  const all = formatList(Object.values(SIGNS));
  return section(
    say("Signs", "Las señas"),
    say(
      `With “Sign” you tell your team what you hold, truly or not, up to six times a round. Rivals see only that you made one. There are signs for: ${all}.`,
      `Con «Seña» avisas a tu equipo de lo que tienes, sea verdad o no, hasta seis veces por mano. Los rivales solo ven que hiciste una. Hay señas para: ${all}.`,
    ),
  );
}
