// Where a club's invitation link leads.

import { ignoring } from "../api.js";
import { actionButton, h } from "../dom.js";
import { say } from "../i18n.js";
import { savedPlayer } from "../storage.js";
import { isMember, memberCount, signUpLink } from "./parts.js";

export async function showInvitation(root, api, id, invitation) {
  const enter = () => location.replace(`#/club/${id}`);
  const club = await api
    .post(`clubs/${id}/preview`, { invitation })
    .catch(ignoring("no_such_club", "wrong_invitation"));
  if (!club) return root.append(deadLink());
  if (isMember(club)) return enter();
  const join = () => api.post(`clubs/${id}/members`, { invitation }).then(enter);
  const name = savedPlayer()?.name;
  document.title = `${club.name} · Tapete`;
  return root.append(
    h(
      "section.panel.narrow.stack",
      h("h1", club.name, h("small", memberCount(club))),
      h("p", say("You are invited to join this club.", "Te invitan a unirte a este club.")),
      name
        ? actionButton(say(`Join as ${name}`, `Unirme como ${name}`), join, "button.main")
        : [
            h(
              "p",
              say(
                "First you need a player, which takes only a name.",
                "Antes necesitas un jugador, y basta con un nombre.",
              ),
            ),
            h("p", signUpLink()),
          ],
    ),
  );
}

function deadLink() {
  return h(
    "section.panel.narrow.stack",
    h("h1", say("This invitation does not work", "Esta invitación no vale")),
    h(
      "p",
      say(
        "It may have been replaced. Ask an organiser for the new link.",
        "Puede que la hayan cambiado. Pide el enlace nuevo a un organizador.",
      ),
    ),
  );
}
