import { SIGNS } from "../games/truco.js";
import { say } from "../i18n.js";
import { ROUND_AND_SIDE, pictures, section, terms } from "./parts.js";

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
        `Each player gets three cards. Win two of the three tricks to win the round, which is worth 1 point unless it is raised. Any card may be played, whatever its suit. The first side to ${target} wins.`,
        `Se reparten tres cartas. Quien gana dos de las tres bazas se lleva la mano, que vale 1 punto si nadie canta. Vale tirar cualquier carta, sea del palo que sea. Gana quien llega a ${target}.`,
      ),
      terms(
        [
          "trick",
          say("Trick", "Baza"),
          say(
            "Each player in turn plays one card, and the best card takes the trick for its side. Whoever played it leads the next: that is, plays first.",
            "Cada cual tira una carta, por turno, y la mejor gana la baza para su bando. Quien la tiró sale en la siguiente, es decir, tira primero.",
          ),
        ],
        ...ROUND_AND_SIDE,
        [
          "call",
          say("Call", "Canto"),
          say(
            "A bet, such as truco or envido. No card is played until the other side has answered it.",
            "Una apuesta, como el truco o el envido. Nadie tira carta hasta que el otro bando responde.",
          ),
        ],
        [
          "mano",
          say("Mano", "Ser mano"),
          say(
            "The player who leads the first trick, and wins tied counts.",
            "Quien sale en la primera baza. Gana los empates de tantos.",
          ),
        ],
        [
          "parda",
          "Parda",
          say(
            "A trick in which both sides played the best rank, so that nobody takes it and the mano leads again. The first side to take a trick, before or after it, then wins the round. After three pardas, the mano's side does.",
            "Una baza en la que los dos bandos empatan con su mejor carta: nadie la gana, y vuelve a salir quien es mano. Decide entonces la primera baza que no sea parda y, con tres pardas, gana el bando de quien es mano.",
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
      "A separate bet, once a round, on who has the best count in the three cards dealt. Two cards of a suit count 20 plus their numbers. With no such pair, your highest number counts. Figures (10, 11 and 12) count 0, and of three of a suit the best two count.",
      "Una apuesta aparte, una vez por mano, a quién tiene más tantos. Dos cartas del mismo palo suman 20 más sus números. Si no las hay, cuenta el número más alto. Las figuras (10, 11 y 12) valen 0, y con tres del mismo palo cuentan las dos mejores.",
    ),
    pictures(
      "counts",
      ["33", "7o", "6o"],
      ["25", "5e", "12e"],
      ["20", "10b", "11b"],
      ["7", "7c", "4b"],
    ),
    isHouse &&
      say(
        "Call it on any of your turns. It cannot be raised.",
        "Se canta en cualquiera de tus turnos, y no se puede subir.",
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
          "“Yours is good”: said in place of a count that cannot win, so as not to give it away.",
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
    say(
      "A flor counts 20 plus the numbers of all three cards, with figures as 0. Of two equal flores, the one nearer the mano wins.",
      "La flor suma 20 más los números de las tres cartas, y las figuras valen 0. Entre dos flores iguales, gana la más cercana a quien es mano.",
    ),
    pictures(
      "flores",
      ["38", "7o", "6o", "5o"],
      ["27", "4e", "3e", "12e"],
      ["20", "10b", "11b", "12b"],
    ),
    terms(
      [
        "flor",
        "Flor",
        say(
          "Three cards of a suit, which the table announces. It scores 3, and there is no envido. If both sides have one, the best count takes 4, and declining gives 3. The side that scores adds 3 for each further flor that it holds.",
          "Tres cartas del mismo palo, que la mesa anuncia. Vale 3, y no hay envido. Si la tienen los dos equipos, la más alta se lleva 4, y quien no quiere da 3. El equipo que cobra suma 3 más por cada otra flor que tenga.",
        ),
      ],
      [
        "contraflor",
        "Contraflor",
        say(
          "Raises a flor to 6 points. Declining gives 4.",
          "Sube la flor a 6 puntos. Quien no quiere da 4.",
        ),
      ],
      [
        "contraflor_al_resto",
        "Contraflor al resto",
        say(
          "For as much as a falta envido. Declining gives 4, or 6 after a contraflor.",
          "Por lo mismo que una falta envido. Quien no quiere da 4, o 6 tras una contraflor.",
        ),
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

const MEANINGS = {
  "1e": say("You hold the best card of all.", "Tienes la mejor carta de todas."),
  "1b": say("You hold the second best card.", "Tienes la segunda mejor carta."),
  "7e": say("You hold the third best card.", "Tienes la tercera mejor carta."),
  "7o": say("You hold the fourth best card.", "Tienes la cuarta mejor carta."),
  three: say(
    "You hold a 3 of any suit, which only those four beat.",
    "Tienes un 3 de cualquier palo, que solo pierde con esas cuatro.",
  ),
  two: say(
    "You hold a 2 of any suit, next after the 3s.",
    "Tienes un 2 de cualquier palo, que va tras los treses.",
  ),
  false_ace: say(
    "You hold the ace of oros or of copas. They are called false because any 2 beats them.",
    "Tienes el as de oros o el de copas. Se llaman falsos porque les gana cualquier 2.",
  ),
  envido: say(
    "You have a good count for the envido. A bot means 27 or more.",
    "Tienes buenos tantos para el envido. Para un bot, 27 o más.",
  ),
  nothing: say("You have none of these.", "No tienes nada de lo anterior."),
};

function signs() {
  const term = ([sign, name]) => [
    `sign-${sign}`,
    name[0].toUpperCase() + name.slice(1),
    MEANINGS[sign],
  ];
  return section(
    say("Signs", "Las señas"),
    say(
      "With “Sign” you tell your team what you hold, truly or not, up to six times a round. Rivals see only that you made one. A sign takes no turn.",
      "Con «Seña» avisas a tu equipo de lo que tienes, sea verdad o no, hasta seis veces por mano. Los rivales solo ven que hiciste una. La seña no gasta turno.",
    ),
    terms(...Object.entries(SIGNS).map(term)),
  );
}
