import { say } from "../i18n.js";
import { ROUND_AND_SIDE, pictures, section, terms } from "./parts.js";

const FROM_THE_BEST = [1, 3, 12, 11, 10, 9, 8, 7, 6, 5, 4, 2];
const WORTH = { 1: 11, 3: 10, 12: 4, 11: 3, 10: 2 };

export function brisca({ deck, follow, exchange, bonuses, scoring, target }) {
  const numbers = FROM_THE_BEST.filter((number) => deck === 48 || (number !== 8 && number !== 9));
  return [
    section(
      say("A trick", "La baza"),
      say(
        "Everyone holds three cards. In a trick each player in turn plays one, and the best trump takes them all, or else the best card of the suit led. Then everyone draws from the stock, and the winner leads the next trick.",
        "Cada cual tiene tres cartas. En una baza todos tiran una, por turno, y se las lleva el triunfo más alto o, si no hay, la carta más alta del palo de salida. Luego todos roban del mazo, y quien ganó sale en la siguiente.",
      ),
      terms(
        [
          "trumps",
          say("Trumps", "Triunfo"),
          say(
            "The suit of the card turned up at the deal. Any trump beats every card of another suit.",
            "El palo de la muestra, la carta que se descubre al repartir. Cualquier triunfo gana a todas las cartas de otro palo.",
          ),
        ],
        [
          "lead",
          say("To lead", "Salir"),
          say(
            "To play a trick's first card. Its suit is the suit led.",
            "Tirar la primera carta de una baza. El suyo es el palo de salida.",
          ),
        ],
        [
          "stock",
          say("Stock", "Mazo"),
          say(
            "The cards left to draw. The turned card is the last of them.",
            "Las cartas que quedan por robar. La última es la muestra.",
          ),
        ],
        follow === "free"
          ? [
              "free",
              say("Any card", "Cualquier carta"),
              say("You need not play the suit led.", "No hay que jugar el palo de salida."),
            ]
          : [
              "suit_or_trump",
              say("Duty to follow", "Asistir"),
              say(
                "If you hold the suit led, play that suit or a trump.",
                "Si tienes del palo de salida, juega ese palo o un triunfo.",
              ),
            ],
        exchange && [
          "exchange",
          say("The exchange", "Cambiar la muestra"),
          say(
            "Once you have taken a trick, on your turn you may swap the 7 of trumps for a turned card that beats it, or the 2 of trumps for a turned 7, 6, 5 or 4.",
            "Si ya ganaste una baza, en tu turno puedes cambiar el 7 de triunfo por una muestra mayor, o el 2 de triunfo por el 7, 6, 5 o 4.",
          ),
        ],
      ),
    ),
    section(
      say(
        "The cards from the best, and their card points",
        "Las cartas de mayor a menor, y sus tantos",
      ),
      pictures("ranks", ...numbers.map((number) => [`${WORTH[number] ?? 0}`, `${number}o`])),
    ),
    section(
      say("Scoring", "El tanteo"),
      terms(
        ...ROUND_AND_SIDE,
        [
          "card_points",
          say("Card points", "Tantos"),
          scoring === "rounds"
            ? say(
                "The deck holds 120. Whoever takes the most scores 1 point, and a tie scores nothing.",
                "La baraja suma 120. Quien hace más se anota 1 punto, y el empate no da nada.",
              )
            : say(
                "The deck holds 120, and each side scores all that it takes.",
                "La baraja suma 120, y cada cual se anota los que hace.",
              ),
        ],
        bonuses && [
          "ace_of_trumps",
          say("Ace of trumps", "As de triunfo"),
          say("1 point to whoever takes it.", "1 punto para quien se lo lleva."),
        ],
        bonuses && [
          "tricks",
          say("Every trick", "Todas las bazas"),
          say("1 point to a side that takes them all.", "1 punto para quien las gana todas."),
        ],
      ),
      say(
        `The game is to ${target}. Level leaders play on.`,
        `La partida es a ${target}. Con empate en cabeza, se sigue.`,
      ),
    ),
  ];
}
