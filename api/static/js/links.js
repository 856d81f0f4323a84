// Addresses to pass on, and copying them.

import { shortAddress } from "./address.js";
import { withQuery } from "./api.js";
import { openDialog } from "./dialog.js";
import { field, h } from "./dom.js";
import { say } from "./i18n.js";
import { savedAccess } from "./storage.js";

const COPIED_MS = 2000;

/** The invitation to a matched table is for one seat, and is not to be passed on. */
export function sharedInvitation(id) {
  const { invitation, isPersonal } = savedAccess(id);
  return isPersonal ? null : invitation;
}

/** A private table's links carry its invitation, without which they would lead nowhere. */
export function linkTo(screen, id, query = {}) {
  const invitation = sharedInvitation(id);
  return shortAddress(withQuery(`#/${screen}/${id}`, { ...query, invitation }));
}

export function linkField(label, link) {
  const input = h("input", { readonly: true, value: link });
  return h("div.row.link", field(label, input), copyButton(say("Copy", "Copiar"), link));
}

export function copyButton(label, link) {
  async function onclick({ currentTarget: button }) {
    // There is no clipboard on a plain-HTTP address. The link is then shown, and selected.
    if (!navigator.clipboard) {
      openDialog(label, field(say("Link", "Enlace"), h("input", { readonly: true, value: link })));
      return document.querySelector("dialog input").select();
    }
    await navigator.clipboard.writeText(link);
    button.textContent = say("Copied", "Copiado");
    setTimeout(() => (button.textContent = label), COPIED_MS);
  }
  return h("button.copy", { type: "button", onclick }, label);
}
