// Blocking a player, and the list of those who are blocked.

import { form, h, show } from "../dom.js";
import { say } from "../i18n.js";

const UNBLOCK = say("Unblock", "Desbloquear");
const EFFECT = say(
  "A blocked player is not matched with you, cannot keep you a seat, and is not heard by you.",
  "A un jugador bloqueado no se le empareja contigo, no puede reservarte asiento y no lees su chat.",
);

const blocked = async (api) => (await api.get("me/blocks")).blocks;

export async function blocksPanel(api) {
  const list = h("ul.blocked");
  async function unblock(id) {
    await api.json("DELETE", `me/blocks/${id}`);
    await refresh();
  }
  const row = ({ id, name }) =>
    h(
      "li",
      { "data-key": id },
      form(
        "form.row",
        () => unblock(id),
        h("a", { href: `#/player/${id}` }, name),
        h("button", { "aria-label": `${UNBLOCK}: ${name}` }, UNBLOCK),
      ),
    );
  async function refresh() {
    const rows = (await blocked(api)).map(row);
    const none = say(
      "Nobody. To block a player, open their profile.",
      "Nadie. Para bloquear a un jugador, abre su perfil.",
    );
    show(list, rows.length ? rows : h("li.empty", none));
  }
  await refresh();
  return h("section.blocks.stack", h("h2", say("Blocked players", "Jugadores bloqueados")), list);
}

export async function blockSwitch(api, { id }) {
  const place = h("div.stack.block");
  function draw(isBlocked) {
    async function toggle() {
      await api.json(isBlocked ? "DELETE" : "PUT", `me/blocks/${id}`);
      draw(!isBlocked);
    }
    show(
      place,
      form("form.row", toggle, h("button", isBlocked ? UNBLOCK : say("Block", "Bloquear"))),
      h("small", EFFECT),
    );
  }
  draw((await blocked(api)).some((each) => each.id === id));
  return place;
}
