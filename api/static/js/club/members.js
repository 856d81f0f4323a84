// A club's members and their roles, its invitation, and leaving it.

import { fullAddress } from "../address.js";
import { withQuery } from "../api.js";
import { openForm } from "../dialog.js";
import { button, field, h, select } from "../dom.js";
import { language, say } from "../i18n.js";
import { linkField } from "../links.js";
import { skeleton } from "../names.js";
import { savedPlayer } from "../storage.js";
import { clubFields, clubTerms } from "./list.js";
import { ROLES, isMember, isOrganiser } from "./parts.js";

const SAVE = say("Save", "Guardar");
const REMOVED = "removed";

/** By name. Those whose names look alike get the start of their ids, to be told apart. */
export function namedMembers({ members }) {
  const alike = Map.groupBy(members, ({ name }) => skeleton(name));
  const label = ({ id, name }) =>
    alike.get(skeleton(name)).length > 1 ? `${name} (${id.slice(0, 4)})` : name;
  return members
    .map((each) => ({ ...each, name: label(each) }))
    .sort((one, other) => one.name.localeCompare(other.name, language));
}

/** `change(method, path, body)` sends a request about the club, and draws its result. */
export function membersPanels(api, club, change) {
  const rank = ({ role }) => Object.keys(ROLES).indexOf(role);
  const members = namedMembers(club).sort((one, other) => rank(one) - rank(other));
  return [
    isOrganiser(club) && invitationPanel(club, change),
    h(
      "section.members.panel.stack",
      h("h2", say("Members", "Socios")),
      h(
        "ul.lines",
        members.map((each) => line(club, each, change)),
      ),
      isMember(club) &&
        h(
          "p",
          button(say("Leave the club", "Dejar el club"), () => askToLeave(api, club)),
        ),
    ),
  ];
}

function invitationPanel(club, change) {
  const link = fullAddress(withQuery(`#/club/${club.id}`, { invitation: club.invitation }));
  const [renew, settings] = [
    say("Replace the link", "Cambiar el enlace"),
    say("Name and privacy", "Nombre y privacidad"),
  ];
  const warning = say(
    "The old link stops working. Those who have joined stay.",
    "El enlace anterior deja de valer. Quienes ya se han unido se quedan.",
  );
  return h(
    "section.invitation.panel.stack",
    linkField(say("Invite members with this link", "Invita a los socios con este enlace"), link),
    h(
      "div.row",
      button(
        renew,
        () => openForm(renew, renew, () => change("POST", "/invitation", {}), h("p", warning)),
        "button.quiet",
      ),
      button(
        settings,
        () =>
          openForm(
            settings,
            SAVE,
            (values) => change("PATCH", "", clubTerms(values)),
            clubFields(club),
          ),
        "button.quiet",
      ),
    ),
  );
}

function line(club, member, change) {
  const { id, name, role } = member;
  const label = say("Change", "Cambiar");
  const attributes = {
    "aria-label": `${label}: ${name}`,
    onclick: () => askForRole(member, change),
  };
  return h(
    "li",
    { "data-key": id },
    h("span", h("a", { href: `#/player/${id}` }, name), h("small", ROLES[role])),
    isOrganiser(club) && h("button", attributes, label),
  );
}

function askForRole({ id, name, role }, change) {
  async function save(values) {
    if (values.role === REMOVED) await change("DELETE", `/members/${id}`);
    else await change("PUT", `/members/${id}`, values);
  }
  const removal = [
    REMOVED,
    say("Removed, but may join again", "Fuera, pero puede volver a unirse"),
  ];
  openForm(
    name,
    SAVE,
    save,
    field(
      say("Role", "Papel"),
      select({ name: "role" }, [...Object.entries(ROLES), removal], role),
    ),
    h(
      "small",
      say(
        "Arbiters rule on disputes. Organisers also run the club and its tournaments. The invitation does not work for somebody who is banned.",
        "Los árbitros resuelven las reclamaciones. Los organizadores llevan además el club y sus torneos. A un vetado no le sirve la invitación.",
      ),
    ),
  );
}

function askToLeave(api, club) {
  async function leave() {
    await api.json("DELETE", `clubs/${club.id}/members/${savedPlayer().id}`);
    location.hash = "#/clubs";
  }
  const warning =
    club.member_count === 1
      ? say(
          "You are its last member, so the club ends.",
          "Eres su último socio, así que el club se acaba.",
        )
      : say(
          "To come back you will need its invitation link.",
          "Para volver necesitarás su enlace de invitación.",
        );
  openForm(club.name, say("Leave the club", "Dejar el club"), leave, h("p", warning));
}
