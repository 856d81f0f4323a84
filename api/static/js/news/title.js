// News for somebody who is looking elsewhere: in the tab's title and icon, and from the system.

const title = document.querySelector("title");
const icon = document.querySelector("link[rel=icon]");
let [own, others, prefix] = [null, [], ""];

/** What this tab's own table has to tell, which comes before any other's. */
export function setOwnAlert(text) {
  own = text;
  draw();
}

export function setOtherAlerts(texts) {
  others = texts;
  draw();
}

function draw() {
  const shown = title.textContent;
  const screensTitle = shown.startsWith(prefix) ? shown.slice(prefix.length) : shown;
  prefix = own ? `● ${own} · ` : others.length ? `(${others.length}) ${others[0]} · ` : "";
  if (shown !== prefix + screensTitle) title.textContent = prefix + screensTitle;
  const address = `static/${prefix ? "icon-turn" : "icon"}.svg`;
  if (icon.getAttribute("href") !== address) icon.href = address;
}

// Each screen sets its own title, whenever it likes.
new MutationObserver(draw).observe(title, { childList: true });

/** A later notification about a table replaces an earlier one, from whichever tab. */
export function notify(text, table, href = location.hash) {
  if (document.hasFocus() || window.Notification?.permission !== "granted") return;
  try {
    new Notification(text, { tag: table }).onclick = () => {
      focus();
      location.hash = href;
    };
  } catch {
    // Android allows them only to service workers. The tab's title still tells.
  }
}
