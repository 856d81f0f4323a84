// What stands in for the browser's own controls once the page is installed to a home screen.

import { fullAddress } from "./address.js";
import { Problem } from "./api.js";
import { openForm } from "./dialog.js";
import { button, field, h } from "./dom.js";
import { say } from "./i18n.js";
import { copyButton, linkTo } from "./links.js";

const isInstalled = () => navigator.standalone || matchMedia("(display-mode: standalone)").matches;

export function reloadButton() {
  return isInstalled() && button(say("Reload", "Recargar"), () => location.reload());
}

export function browserControls() {
  if (!isInstalled()) return null;
  const [, screen, id] = location.hash.split(/[/?]/);
  // A table's link may need its invitation. Any other query may hold a token.
  const isOfTable = id && ["table", "audit"].includes(screen);
  const link = isOfTable ? linkTo(screen, id) : fullAddress(location.hash.split("?")[0]);
  return h(
    "div.browser-controls",
    button(say("Back", "Atrás"), () => history.back()),
    reloadButton(),
    copyButton(say("Copy link", "Copiar enlace"), link),
    button(say("Open a link", "Abrir un enlace"), askForLink),
  );
}

/** An iPhone opens every link in Safari, which does not have the installed page's seats. */
function askForLink() {
  function open({ link }) {
    const [address = ""] = link.match(/https?:\/\/\S+/) ?? [];
    const [page, hash = ""] = address.split("#");
    const path = page.startsWith(fullAddress("")) && page.slice(fullAddress("").length);
    const [, screen, id] = /^(table|replay)-(\w+)/.exec(path) ?? [];
    if (path === false || !(hash || screen)) {
      const detail = say(
        `Paste a whole link that begins with ${fullAddress("")}`,
        `Pega un enlace entero que empiece por ${fullAddress("")}`,
      );
      throw new Problem({ detail });
    }
    location.hash = hash || `/${screen}/${id}`;
  }
  const input = h("input", { name: "link", required: true, inputmode: "url", autocomplete: "off" });
  openForm(
    say("Open a link", "Abrir un enlace"),
    say("Open", "Abrir"),
    open,
    field(say("Paste the link that you were sent", "Pega el enlace que te han enviado"), input),
  );
}
