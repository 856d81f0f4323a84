// Tables that keep you a seat, which you may take or decline.

import { Api } from "../api.js";
import { form, h } from "../dom.js";
import { GAMES } from "../games/index.js";
import { formatList, nameOf, say } from "../i18n.js";
import { orNothing } from "../news/background.js";
import { closeRematch } from "../news/guest.js";
import { forget, isInvitation } from "../news/store.js";
import { savedPlayer, savedSeat } from "../storage.js";

export function invitationList(tables, signal, onDeclined) {
  function line(table) {
    const { id, game, seats, seat, rematch_of, tournament } = table;
    const isGuests = !seats[seat].reserved;
    const seated = seats.filter(({ name }) => name !== null);
    const offer = rematch_of ? say("Rematch", "Revancha") : say("Invitation", "Invitación");
    const kind = tournament ? say("Your match", "Tu encuentro") : offer;
    async function submit() {
      const token = (isGuests ? savedSeat(rematch_of) : savedPlayer())?.token;
      closeRematch(table);
      await decline(new Api(signal, token), table);
      forget(id);
      await onDeclined();
    }
    return h(
      "li",
      { "data-key": id },
      h(
        "a",
        // A guest comes to a rematch from the game before.
        { href: `#/table/${isGuests ? rematch_of : id}` },
        h(
          "span",
          h("b", GAMES[game].title),
          ` · ${kind}`,
          h("small", formatList(seated.map((each) => nameOf(table, each.seat)))),
        ),
        h("span.state.yours", say("Open", "Ver")),
      ),
      !tournament && form("form", submit, h("button.quiet", say("Decline", "Rechazar"))),
    );
  }
  const known = tables.filter(({ game }) => game in GAMES);
  const label = say("Invitations", "Invitaciones");
  return known.length > 0 && h("ul.invitations.tables", { "aria-label": label }, known.map(line));
}

/** The same request would give up the seat if it had been taken since, from another device. */
async function decline(api, { id, seat }) {
  const view = await api.get(`tables/${id}`).catch(orNothing);
  if (view && isInvitation({ ...view, seat }))
    await api.json("DELETE", `tables/${id}/seats/${seat}`);
}
