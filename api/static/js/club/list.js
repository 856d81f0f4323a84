// Your clubs, and founding one.

import { form, h } from "../dom.js";
import { say } from "../i18n.js";
import { ROLES, memberCount, playerApi, signUpLink, titleField } from "./parts.js";

const TITLE = say("Your clubs", "Tus clubes");
const ABOUT = say(
  "A club has its own tables, leaderboard and tournaments. To join one, open the invitation link that its organiser sends you.",
  "Un club tiene sus propias mesas, clasificación y torneos. Para unirte a uno, abre el enlace de invitación que te envíe su organizador.",
);

export async function clubsScreen(root, { signal }) {
  document.title = `${TITLE} · Tapete`;
  const api = playerApi(signal);
  if (!api.token) {
    return root.append(
      h("section.panel.narrow.stack", h("h1", TITLE), h("p", ABOUT), h("p", signUpLink())),
    );
  }
  const { clubs } = await api.get("me/clubs");
  async function found(values) {
    const { id } = await api.post("clubs", clubTerms(values));
    location.hash = `#/club/${id}?tab=members`;
  }
  const title = say("Found a club", "Fundar un club");
  root.className = "columns";
  root.append(
    h("section.panel.stack", h("h1", TITLE), h("p", ABOUT), h("ul.tables", clubs.map(line))),
    form("form.panel.stack", found, h("h2", title), clubFields(), h("button.main", title)),
  );
}

function line(club) {
  return h(
    "li",
    h(
      "a",
      { href: `#/club/${club.id}` },
      h("span", h("b", club.name), h("small", memberCount(club))),
      h("span.state", ROLES[club.role]),
    ),
  );
}

export function clubFields(club = {}) {
  return [
    titleField(say("The club's name", "Nombre del club"), club.name),
    h(
      "label.check",
      h("input", { type: "checkbox", name: "public", checked: club.public }),
      say(
        "Anyone with a link may see its members and tournaments",
        "Cualquiera con un enlace puede ver sus socios y torneos",
      ),
    ),
  ];
}

export const clubTerms = (values) => ({ name: values.name, public: Boolean(values.public) });
