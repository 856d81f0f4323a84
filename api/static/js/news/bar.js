// One line above every screen, with the most pressing notice. The rest are a press away.

import { countdown } from "../countdown.js";
import { closeDialog, openDialog } from "../dialog.js";
import { button, h, show } from "../dom.js";
import { say } from "../i18n.js";
import { isLeader } from "./lead_tab.js";
import { notices } from "./notices.js";
import { dismiss } from "./store.js";
import { notify, setOtherAlerts } from "./title.js";

const TITLE = say("Your other tables", "Tus otras mesas");

const bar = document.getElementById("news");
bar.ariaLabel = TITLE;
let told = [];

export function showNews() {
  const all = notices();
  const [first] = all;
  const more = { onclick: openAll, "aria-label": `+${all.length - 1}: ${TITLE}` };
  const onclick = () => dismiss(first.id);
  show(
    bar,
    first && [
      h("a", { href: first.href }, h("span", first.text), first.until && countdown(first.until)),
      all.length > 1 && h("button.more", more, `+${all.length - 1}`),
      h("button.dismiss", { onclick, "aria-label": say("Dismiss", "Descartar") }, "✕"),
    ],
  );
  const list = document.querySelector("dialog .all-news");
  if (list) show(list, lines(all));
  setOtherAlerts(all.map(({ text }) => text));
  const isTold = (notice) => told.some(({ id, text }) => id === notice.id && text === notice.text);
  const latest = all.find((each) => !isTold(each));
  if (latest && isLeader()) notify(latest.text, latest.id, latest.href);
  told = all;
}

const lines = (all) =>
  all.map(({ id, text, href }) =>
    h("li", { "data-key": id }, h("a", { href, onclick: closeDialog }, text)),
  );

function openAll() {
  function dismissAll() {
    closeDialog();
    for (const { id } of notices()) dismiss(id);
  }
  openDialog(
    TITLE,
    h("ul.all-news.tables", lines(notices())),
    button(say("Dismiss all", "Descartar todos"), dismissAll),
  );
}
