// What the screens of clubs and of tournaments share.

import { Api, ignoring, withQuery } from "../api.js";
import { field, h, show } from "../dom.js";
import { keepFresh } from "../home/table_list.js";
import { say } from "../i18n.js";
import { savedPlayer } from "../storage.js";

export const playerApi = (signal) => new Api(signal, savedPlayer()?.token);

export const isMember = ({ role }) => Boolean(role) && role !== "banned";
export const isOrganiser = ({ role }) => role === "organiser";

export const ROLES = {
  organiser: say("Organiser", "Organizador"),
  arbiter: say("Arbiter", "Árbitro"),
  member: say("Member", "Socio"),
  banned: say("Banned", "Vetado"),
};

export function memberCount({ member_count: count }) {
  return `${count} ${say("member", "socio")}${count === 1 ? "" : "s"}`;
}

export function titleField(label, value = null) {
  return field(
    label,
    h("input", {
      name: "name",
      value,
      required: true,
      maxlength: 40,
      pattern: ".*\\S.*",
      autocomplete: "off",
    }),
  );
}

/** It comes back to this screen. */
export function signUpLink() {
  const href = withQuery("#/me", { next: location.hash });
  return h("a.button.main", { href }, say("Become a player, or sign in", "Hazte jugador o entra"));
}

/** In place of a club or a tournament that the server does not show to this reader. */
export function forMembersOnly() {
  return h(
    "section.panel.narrow.stack",
    h("h1", say("For members only", "Solo para socios")),
    h(
      "p",
      say(
        "This is for a club's members, or the link is wrong. To join, ask an organiser for the club's invitation link.",
        "Esto es para los socios de un club, o el enlace está mal. Para unirte, pide a un organizador el enlace de invitación.",
      ),
    ),
    h(
      "p",
      savedPlayer() ? h("a", { href: "#/clubs" }, say("Your clubs", "Tus clubes")) : signUpLink(),
    ),
  );
}

/** `labels` are by each tab's name. */
export function tabBar(labels, chosen, choose) {
  const tab = ([name, label]) =>
    h(
      "button",
      {
        type: "button",
        "data-key": name,
        "aria-pressed": name === chosen,
        onclick: () => choose(name),
      },
      label,
    );
  return h(
    "div.tabs",
    { role: "group", "aria-label": say("Sections", "Secciones") },
    Object.entries(labels).map(tab),
  );
}

/** Keeps a choice in the address, so that a reload or Back returns to it. */
export function keepInAddress(query) {
  history.replaceState(null, "", withQuery(location.hash.split("?")[0], query));
}

/** For organisers and arbiters, a link that counts the disputes on which they may rule. */
export function disputesLink(api, club, role) {
  const place = h("div.disputes-link");
  if (!["organiser", "arbiter"].includes(role)) return place;
  keepFresh(api.signal, async () => {
    const { disputes, next } = await api.get("admin/disputes", { club });
    const count = `${disputes.length}${next ? "+" : ""}`;
    const label = disputes.length
      ? say(`Disputes waiting: ${count}`, `Reclamaciones pendientes: ${count}`)
      : say("Disputes", "Reclamaciones");
    const selector = disputes.length ? "a.button.main" : "a";
    show(place, h(selector, { href: `#/operator?club=${club}` }, label));
  }).catch(ignoring("not_an_arbiter", "not_the_operator", "no_operator"));
  return place;
}
