// The one dialog, which lies over any screen.

import { button, h } from "./dom.js";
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

// Close on a click on the backdrop, whose target is the dialog element itself.
dialog.addEventListener("click", ({ target }) => target === dialog && closeDialog());
