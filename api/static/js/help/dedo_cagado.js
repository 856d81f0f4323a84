import { say } from "../i18n.js";
import { pictures, section } from "./parts.js";

export function dedo_cagado({ deck, discard }) {
  const hasOneAce = deck === "ace_of_bastos";
  return [
    section(
      say("The aim", "El objetivo"),
      say(
        "All the cards are dealt. Get rid of yours in pairs: two of one number, in any suits. With none left you are safe. Whoever is left with the odd ace (a 1) is the Dedo Cagado, the “dirty finger”, and loses.",
        "Se reparten todas las cartas. Deshazte de las tuyas por parejas: dos del mismo número, de cualquier palo. Sin cartas, te salvas. Quien se queda con el as suelto es el Dedo Cagado, y pierde.",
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
        "On your turn, draw a card, unseen, from the nearest player on your right who has any.",
        "En tu turno, roba a ciegas una carta al primero de tu derecha que tenga.",
      ),
      discard === "manual"
        ? say(
            "Pick two of a number to discard them (lay them face up, out of the game), at any moment.",
            "Elige dos del mismo número para descartarlas, cuando quieras.",
          )
        : say("The table lays down your pairs for you.", "La mesa descarta las parejas por ti."),
      discard === "manual" &&
        say(
          "If you play only bots, they wait while you hold a pair, until you discard it or press “Keep”.",
          "Si juegas solo con bots, te esperan mientras tengas pareja, hasta que la tires o pulses «Guardar».",
        ),
      say(
        "Drag a card to move it, or pick it and use the arrows. Everyone sees where it goes, but a shuffle hides it.",
        "Arrastra una carta para moverla, o elígela y usa las flechas. Todos ven adónde va, pero al barajar la escondes.",
      ),
    ),
  ];
}
