// Becoming a player, carrying that to another device, and erasing it.

import { Api, ignoring, withQuery } from "../api.js";
import { button, form, h, reloadScreen, show } from "../dom.js";
import { say } from "../i18n.js";
import { fullAddress, linkField } from "../links.js";
import { nameField } from "../seat/joining.js";
import { saveName, savePlayer, savedPlayer } from "../storage.js";
import { leaderboard, ratings } from "./ratings.js";
import { statistics } from "./statistics.js";

export async function playerScreen(root, { query, signal }) {
  if (query.has("token")) return signIn(new Api(signal, query.get("token")));
  const saved = savedPlayer();
  const api = new Api(signal, saved?.token);
  const me = saved && (await api.get("me").catch(ignoring("not_a_player")));
  // Another device may have renamed or erased the player, or shut this one out.
  if (saved && me?.name !== saved.name) return switchPlayer(me && { ...me, token: saved.token });
  document.title = `${me?.name ?? say("Players", "Jugadores")} · Tapete`;
  root.className = "columns";
  root.append(me ? await profile(api, me) : signUp(api), leaderboard(new Api(signal), me));
}

function switchPlayer(player) {
  savePlayer(player && { id: player.id, name: player.name, token: player.token });
  reloadScreen();
}

async function signIn(api) {
  // The token must not stay in the browser's history.
  history.replaceState(null, "", "#/me");
  const [me, before] = [await api.get("me"), savedPlayer()];
  const question = say(
    `This browser is ${before?.name}. Become ${me.name} instead? With no other device, ${before?.name} is lost.`,
    `Este navegador es de ${before?.name}. ¿Pasar a ser ${me.name}? Sin otro dispositivo, ${before?.name} se pierde.`,
  );
  const isWanted = !before || before.id === me.id || confirm(question);
  switchPlayer(isWanted ? { ...me, token: api.token } : before);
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
  const device = h("div.stack");
  async function rename({ name }) {
    await api.json("PATCH", "me", { name });
    reloadScreen();
  }
  async function addDevice() {
    const { token } = await api.post("me/tokens");
    const label = say(
      "Open this link on it. Keep it secret: it signs in as you.",
      "Abre este enlace en él. No lo compartas: da acceso a tu jugador.",
    );
    show(device, linkField(label, fullAddress(withQuery("#/me", { token }))));
  }
  async function shutOutOthers() {
    const { tokens } = await api.get("me/tokens");
    for (const { id } of tokens.filter(({ current }) => !current))
      await api.json("DELETE", `me/tokens/${id}`);
    show(
      device,
      h(
        "p",
        { role: "status" },
        say("Your other devices are shut out.", "Tus demás dispositivos ya no tienen acceso."),
      ),
    );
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
    await statistics(api, me),
    form("form.row", rename, nameField(me.name), h("button", say("Rename", "Cambiar"))),
    h(
      "div.row",
      button(say("Use another device", "Usar otro dispositivo"), addDevice),
      button(say("Shut out other devices", "Cerrar los demás dispositivos"), shutOutOthers),
      button(say("Erase me", "Borrarme"), erase),
    ),
    device,
  );
}
