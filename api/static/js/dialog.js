// The one dialog, which lies over any screen.

import { button, form, h } from "./dom.js";
import { say } from "./i18n.js";

const dialog = document.querySelector("dialog");

export const closeDialog = () => dialog.close();

export function openDialog(title, ...content) {
  dialog.ariaLabel = title;
  dialog.replaceChildren(
    h("div.title", h("h2", title), button(say("Close", "Cerrar"), closeDialog)),
    h("div.content", { tabindex: 0 }, content),
    h("p.refusal", { role: "alert" }),
  );
  if (!dialog.open) dialog.showModal();
}

/** A form in the dialog, which closes once `submit` has succeeded. `label` is on its button. */
export function openForm(title, label, submit, ...content) {
  async function send(values) {
    await submit(values);
    closeDialog();
  }
  openDialog(title, form("form.stack", send, content, h("button.main", label)));
}

// Close on a click on the backdrop, whose target is the dialog element itself.
dialog.addEventListener("click", ({ target }) => target === dialog && closeDialog());
