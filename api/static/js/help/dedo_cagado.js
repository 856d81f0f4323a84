import { say } from "../i18n.js";
import { pictures, section } from "./parts.js";

export function dedo_cagado({ deck, discard }) {
  const hasOneAce = deck === "ace_of_bastos";
  return [
    section(
      say("The aim", "El objetivo"),
      say(
        "Get rid of your cards in pairs of one number. With none left you are safe. Whoever is left with the odd ace is the Dedo Cagado, and loses.",
        "Deshazte de tus cartas por parejas del mismo número. Sin cartas, te salvas. Quien se queda con el as suelto es el Dedo Cagado, y pierde.",
      ),
      pictures(
        "aces",
        hasOneAce
          ? [say("The only ace", "El único as"), "1b"]
          : [say("One is left over", "Uno se queda sin pareja"), "1c", "1e", "1b"],
      ),
    ),
    section(
      say("Playing", "Cómo se juega"),
      say(
        "On your turn, draw a card from your right-hand neighbour, unseen.",
        "En tu turno, roba a ciegas una carta a quien tienes a tu derecha.",
      ),
      discard === "manual"
        ? say(
            "Pick two of a number to discard them, at any moment.",
            "Elige dos del mismo número para descartarlas, cuando quieras.",
          )
        : say("The table lays down your pairs for you.", "La mesa descarta las parejas por ti."),
      say(
        "Drag a card to move it, or pick it and use the arrows. Everyone sees where it goes, but a shuffle hides it.",
        "Arrastra una carta para moverla, o elígela y usa las flechas. Todos ven adónde va, pero al barajar la escondes.",
      ),
    ),
  ];
}
