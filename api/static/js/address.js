// The fragment names the screen. A table and a replay also have a path, from which the server
// tells a chat or a search engine what a link leads to.

import { reloadScreen } from "./dom.js";

const WITH_A_PATH = /^#\/(table|replay)\/([0-9a-f]{24})(?=\?|$)/;
const PATH = /\/(table|replay)-([^/]+)$/;

export function fullAddress(hash) {
  const path = WITH_A_PATH.exec(hash)?.slice(1).join("-") ?? "";
  return new URL(`./${path}${hash}`, location.href).href;
}

/** Without a fragment that says no more than the path. */
export function shortAddress(hash) {
  const address = fullAddress(hash);
  return WITH_A_PATH.exec(hash)?.[0] === hash ? address.split("#")[0] : address;
}

/** Keeps the path and the fragment in agreement. Call it before anything reads the fragment. */
export function keepAddress() {
  let path;
  function agree() {
    const [, screen, id] = PATH.exec(location.pathname) ?? [];
    const hash = location.hash || (screen ? `#/${screen}/${id}` : "");
    history.replaceState(null, "", fullAddress(hash));
    path = location.pathname;
  }
  addEventListener("hashchange", agree);
  // Going back or forward to another path fires no `hashchange`.
  addEventListener("popstate", () => location.pathname !== path && reloadScreen());
  agree();
}
