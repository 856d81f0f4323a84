// Seeking a game with anyone. It goes on across screens and reloads, until the game starts.

import { showError } from "../alerts.js";
import { Api, Problem, ignoring, randomHex } from "../api.js";
import { say } from "../i18n.js";
import { forget } from "../news/store.js";
import { finishJoin, prepareJoin } from "../seat/joining.js";
import { sleep } from "../sleep.js";
import { saveAccess, savedJoin, savedPlayer, savedSeat, updateSeat } from "../storage.js";

const SAVED = "tapete.seek";
// Only a match ends a wait early, so this is how often the count of those waiting is renewed.
const WAIT_SECONDS = 2;
const SETTLING_MS = 250;
// A seek that expired within this time of its last answer was withdrawn by a reload.
const RELOAD_MS = 15_000;

const changes = new EventTarget();
// Two tabs of a guest would be matched together, and a browser holds one seat at a table.
const otherTabs = new BroadcastChannel(SAVED);
let running = null;

/** What was given to `startSeeking`, with `waiting`, `seated` and `isBack`; or null. */
export let seeking = null;

export function onSeekChange(callback, signal) {
  changes.addEventListener("change", callback, { signal });
}

/** `wish` has the seek's `terms` and a guest's `name`. The rest is kept for whoever draws it. */
export function startSeeking(wish) {
  if (seeking) return;
  otherTabs.postMessage("seeking");
  run({ ...wish, key: randomHex(16) });
}

export function resumeSeeking() {
  otherTabs.onmessage = stopSeeking;
  // Otherwise the next to come would be matched with a closed tab, and wait for it in vain.
  addEventListener("pagehide", () => seeking?.table || withdrawUnanswered());
  const saved = savedSeek();
  if (saved) run(saved);
}

export async function stopSeeking() {
  const last = seeking;
  if (!last) return;
  finish();
  const api = new Api(new AbortController().signal, savedPlayer()?.token);
  // A request that was cut short may have made the seek all the same.
  const { id } = last.id ? last : await create(api, last);
  try {
    await api.json("DELETE", `seeks/${id}`).catch(ignoring("no_such_seek"));
    forgetTable(last.table);
  } catch (error) {
    if (error.code !== "already_started") throw error;
    location.hash = `#/table/${last.table}`;
  }
}

/** A match that fails is part of the search, and neither news nor a game to list. */
function forgetTable(id) {
  if (savedSeat(id)) updateSeat(id, { token: null });
  forget(id);
}

function withdrawUnanswered() {
  if (!seeking?.id) return;
  fetch(`v1/seeks/${seeking.id}`, { method: "DELETE", keepalive: true }).catch(() => null);
}

function savedSeek() {
  try {
    return JSON.parse(sessionStorage.getItem(SAVED));
  } catch {
    return null;
  }
}

function update(fields) {
  seeking = fields && { ...seeking, ...fields };
  changes.dispatchEvent(new Event("change"));
  try {
    sessionStorage.setItem(SAVED, JSON.stringify(seeking));
  } catch {
    // The browser stores nothing, so the seek lasts as long as the page.
  }
}

function finish() {
  running.abort();
  update(null);
}

function create(api, { terms, key }) {
  return api.json("POST", "seeks", terms, { "Idempotency-Key": key });
}

async function run(wish) {
  const { signal } = (running = new AbortController());
  update(wish);
  try {
    const table = await untilStarted(new Api(signal, savedPlayer()?.token));
    finish();
    location.hash = `#/table/${table}`;
  } catch (error) {
    if (signal.aborted) return;
    withdrawUnanswered();
    finish();
    if (!(error instanceof Problem)) throw error;
    showError(error.message);
  }
}

async function untilStarted(api) {
  for (;;) {
    const seek = await askAfter(api);
    if (seek && seeking.table && seek.table !== seeking.table) forgetTable(seeking.table);
    if (!seek || seek.status === "expired") {
      if (Date.now() - seeking.heardAt > RELOAD_MS) throw lapsed();
      update({ id: null, key: randomHex(16), table: null });
      continue;
    }
    const { id, table, waiting } = seek;
    const isBack = !table && (seeking.isBack || Boolean(seeking.table));
    update({ id, table, waiting, isBack, seated: 0, heardAt: Date.now() });
    if (table && (await sitAndWait(seek, api.signal))) return table;
    if (table) await sleep(SETTLING_MS, api.signal);
  }
}

function askAfter(api) {
  if (!seeking.id) return create(api, seeking);
  const wait = seeking.table ? 0 : WAIT_SECONDS;
  return api.get(`seeks/${seeking.id}`, { wait }).catch(ignoring("no_such_seek"));
}

function lapsed() {
  return new Problem({
    detail: say(
      "The search stopped while you were away. Press “Anyone” to look again.",
      "La búsqueda se detuvo mientras no estabas. Pulsa «Cualquiera» para buscar otra vez.",
    ),
  });
}

/** Resolves to whether the game started. */
async function sitAndWait({ table, invitation }, signal) {
  if (!savedSeat(table)?.token && !savedJoin(table)) {
    const view = await new Api(signal, invitation).get(`tables/${table}`);
    if (view.status !== "waiting") return false;
    // It is saved only for the join, since a saved invitation goes into the table's links.
    saveAccess(table, { invitation });
    await prepareJoin(view, { name: seeking.name });
    saveAccess(table, { invitation: undefined });
  }
  await finishJoin(table, signal).catch(ignoring("table_abandoned"));
  const token = savedSeat(table)?.token;
  if (!token) return false;
  const api = new Api(signal, token);
  let view = await api.get(`tables/${table}`);
  while (view.status === "waiting") {
    update({ seated: view.seats.filter(({ name }) => name !== null).length });
    view = await api.get(`tables/${table}`, { after: view.seq, wait: WAIT_SECONDS });
  }
  return view.round > 0;
}
