// Your own player: becoming one, its name, devices, recovery code and blocks, and erasing it.

import { Api, ignoring } from "../api.js";
import { openDialog } from "../dialog.js";
import { button, form, h, reloadScreen } from "../dom.js";
import { say } from "../i18n.js";
import { nameField } from "../seat/joining.js";
import { saveFormerPlayer, saveName, savePlayer, savedPlayer } from "../storage.js";
import { blocksPanel } from "./blocks.js";
import { devicesPanel } from "./devices.js";
import { checkPlayer } from "./identity.js";
import { leaderboard, ratings } from "./ratings.js";
import { recoveryPanel, saveCodePanel } from "./recovery.js";
import { signInByLink, signUpPanel } from "./sign_in.js";
import { statistics } from "./statistics.js";

/** `next` names the screen to go back to once there is a player. */
export async function playerScreen(root, { query, signal }) {
  if (query.has("token")) return signInByLink(signal, ...query.get("token").trim().split("."));
  const saved = savedPlayer();
  const api = new Api(signal, saved?.token);
  // A check that finds the player signed out starts this screen again.
  const afterCheck = (error) => checkPlayer().then(() => Promise.reject(error));
  const me = saved && (await api.get("me").catch(afterCheck));
  document.title = `${me?.name ?? say("Players", "Jugadores")} · Tapete`;
  if (saved?.code) return root.append(saveCodePanel(saved, reloadScreen));
  const next = query.get("next") ?? "";
  // Only a screen of this page will do, and not this one, whose links sign in.
  if (me && /^#\/(?!me\b)/.test(next)) return location.replace(next);
  root.className = "columns";
  root.append(me ? await ownPanel(api, me) : signUpPanel(api), leaderboard(new Api(signal), me));
}

async function ownPanel(api, me) {
  async function rename(body) {
    const { name } = await api.json("PATCH", "me", body);
    savePlayer({ ...savedPlayer(), name });
    reloadScreen();
  }
  const [figures, ...panels] = await Promise.all([
    statistics(api, me, say("All your games", "Todas tus partidas")),
    recoveryPanel(api),
    devicesPanel(api),
    blocksPanel(api),
  ]);
  return h(
    "section.panel.stack.own-player",
    h("h1", me.name),
    h("p", h("a", { href: `#/player/${me.id}` }, say("Your profile", "Tu perfil"))),
    ratings(me),
    figures,
    form("form.row", rename, nameField(me.name), h("button", say("Rename", "Cambiar"))),
    panels,
    h(
      "div.row.leaving",
      button(say("Erase me", "Borrarme"), () => confirmErasure(api)),
    ),
  );
}

function confirmErasure(api) {
  async function erase() {
    // A repeat, after an answer that was lost, finds the token gone.
    await api.json("DELETE", "me").catch(ignoring("not_a_player"));
    saveName(null);
    saveFormerPlayer(null);
    savePlayer(null);
    reloadScreen();
  }
  openDialog(
    say("Erase your player?", "¿Borrar tu jugador?"),
    h(
      "p",
      say(
        "This erases your name, your chat messages, your blocks and your recovery code, takes you off the leaderboard, and signs out every device. You leave any game under way. It cannot be undone.",
        "Se borran tu nombre, tus mensajes de chat, tus bloqueos y tu código de recuperación, sales de la clasificación y se cierra la sesión en todos tus dispositivos. Dejas las partidas en curso. No se puede deshacer.",
      ),
    ),
    h("p", say("These stay:", "Esto se queda:")),
    h(
      "ul.bullets",
      [
        say(
          "Your games and their results, with no name.",
          "Tus partidas y sus resultados, sin nombre.",
        ),
        say(
          "What you wrote in a dispute, and what others wrote about you.",
          "Lo que escribiste en una reclamación, y lo que otros escribieron de ti.",
        ),
        say(
          "Any name under which you played as a guest.",
          "Los nombres con que jugaste como invitado.",
        ),
        say(
          "Copies already made: downloads, and the operator's backups.",
          "Las copias ya hechas: las descargas y las copias de seguridad del operador.",
        ),
        say("The receipts that your browsers keep.", "Los recibos que guardan tus navegadores."),
      ].map((each) => h("li", each)),
    ),
    form("form.row.erase", erase, h("button", say("Erase me for good", "Borrarme para siempre"))),
  );
}
