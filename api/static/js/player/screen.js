// Becoming a player, carrying that to another device, and erasing it.

import { Api, Problem, ignoring } from "../api.js";
import { isHex } from "../audit/ed25519.js";
import { button, form, h, reloadScreen } from "../dom.js";
import { say } from "../i18n.js";
import { nameField } from "../seat/joining.js";
import { changeSecret } from "../seat/signing.js";
import { saveName, savePlayer, savedPlayer } from "../storage.js";
import { devicesPanel, moveSeatsToSecret } from "./devices.js";
import { leaderboard, ratings } from "./ratings.js";
import { statistics } from "./statistics.js";

export async function playerScreen(root, { query, signal }) {
  if (query.has("token")) return signIn(signal, ...query.get("token").trim().split("."));
  const saved = savedPlayer();
  const api = new Api(signal, saved?.token);
  const me = saved && (await api.get("me").catch(ignoring("not_a_player")));
  // Another device may have renamed or erased the player, or shut this one out.
  if (saved && me?.name !== saved.name) return switchPlayer(me && { ...saved, ...me });
  document.title = `${me?.name ?? say("Players", "Jugadores")} · Tapete`;
  root.className = "columns";
  root.append(me ? await profile(api, me) : signUp(api), leaderboard(new Api(signal), me));
}

function switchPlayer(player) {
  const { id, name, token, secrets } = player ?? {};
  savePlayer(player && { id, name, token, secrets });
  reloadScreen();
}

/** `secret` is the player's signing secret, which a bare token comes without. */
async function signIn(signal, token, secret) {
  // Neither must stay in the browser's history.
  history.replaceState(null, "", "#/me");
  if (secret !== undefined && !isHex(secret, 32)) {
    const detail = say(
      "This link is cut short. Copy the whole of it.",
      "A este enlace le falta un trozo. Cópialo entero.",
    );
    throw new Problem({ detail });
  }
  const api = new Api(signal, token);
  const [{ id, name }, before] = [await api.get("me"), savedPlayer()];
  const secrets = before?.id === id ? before.secrets : undefined;
  const question = questionBefore(before, { id, name }, secret);
  if (question && !confirm(question)) return reloadScreen();
  savePlayer({ id, name, token, secrets });
  if (secret) changeSecret(secret);
  if (secret && before?.id === id) await moveSeatsToSecret(api);
  return reloadScreen();
}

function questionBefore(before, me, secret) {
  if (!before) return null;
  if (before.id !== me.id) {
    return say(
      `This browser is ${before.name}. Become ${me.name} instead? With no other device, ${before.name} is lost.`,
      `Este navegador es de ${before.name}. ¿Pasar a ser ${me.name}? Sin otro dispositivo, ${before.name} se pierde.`,
    );
  }
  // The operator can make a link too, with a secret that it knows.
  return (
    secret &&
    secret !== before.secrets?.[0] &&
    say(
      "Whoever made this link will be able to sign your moves. Did you make it yourself, on another device?",
      "Quien haya creado este enlace podrá firmar tus jugadas. ¿Lo creaste tú, en otro dispositivo?",
    )
  );
}

function signUp(api) {
  const title = say("Become a player", "Hazte jugador");
  const create = async ({ name }) => switchPlayer(await api.post("players", { name }));
  return h(
    "section.panel.stack",
    h("h1", title),
    h(
      "p",
      say(
        "A player has the same games on every device, and can play for a rating. There is no e-mail and no password.",
        "Un jugador tiene sus partidas en todos sus dispositivos, y puede jugar por la clasificación. Sin correo ni contraseña.",
      ),
    ),
    form("form.row", create, nameField(), h("button.main", title)),
  );
}

async function profile(api, me) {
  async function rename({ name }) {
    await api.json("PATCH", "me", { name });
    reloadScreen();
  }
  async function erase() {
    const question = say(
      "Erase your name and ratings for good, on every device? You leave any game under way. Your games stay, with no name.",
      "¿Borrar tu nombre y tu clasificación para siempre, en todos tus dispositivos? Dejas las partidas en curso. Tus partidas quedan, sin nombre.",
    );
    if (!confirm(question)) return;
    await api.json("DELETE", "me");
    saveName(null);
    switchPlayer(null);
  }
  return h(
    "section.panel.stack",
    h("h1", me.name),
    ratings(me),
    await statistics(api, me, say("All your games", "Todas tus partidas")),
    form("form.row", rename, nameField(me.name), h("button", say("Rename", "Cambiar"))),
    await devicesPanel(api),
    h("div.row", button(say("Erase me", "Borrarme"), erase)),
  );
}
