// What this browser stores: its player, its seats, its tables' tokens, and every receipt that it is given.

import { showError } from "./alerts.js";
import { canonicalBytes, sha256, toHex } from "./audit/hashing.js";
import { say } from "./i18n.js";

const NAME = "tapete.name";
const PLAYER = "tapete.player";
const FORMER = "tapete.former";
const RECOVERING = "tapete.recovering";
const SEAT = "tapete.seat.";
const ACCESS = "tapete.access.";
const JOINING = "tapete.joining.";
const SCRIPT = "tapete.script";
const CHAT = "tapete.chat";
const PREFERENCES = "tapete.preferences";

// Values that cannot be stored stay here, so that play goes on until the page is closed.
const unsaved = new Map();

function warnCannotSave() {
  showError(
    say(
      "This browser cannot store your seat and receipts. Keep the page open.",
      "Este navegador no puede guardar tu asiento ni tus recibos. No cierres la página.",
    ),
  );
}

function read(key) {
  try {
    return unsaved.get(key) ?? JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
    warnCannotSave();
  }
}

export const savedName = () => read(NAME);
export const playerName = () => savedName() ?? say("Guest", "Invitado");
export const saveName = (name) => write(NAME, name);

/**
 * `{id, name, token}`, any signing `secrets` (the newest first), a recovery `code` until its owner
 * has put it somewhere safe, and `wasReminded` of that; or null for a guest.
 */
export const savedPlayer = () => read(PLAYER);

export function savePlayer(player) {
  write(PLAYER, player);
  dispatchEvent(new Event("playersaved"));
}

/** Calls back when this tab or another changes who the saved player is, or its name or token. */
export function onPlayerChange(callback) {
  const summary = () => ["id", "name", "token"].map((field) => savedPlayer()?.[field]).join();
  let known = summary();
  function check(event) {
    if (known === summary()) return;
    known = summary();
    callback({ isFromAnotherTab: event.type === "storage" });
  }
  for (const type of ["playersaved", "storage"]) addEventListener(type, check);
}

/** The player that the server stopped accepting here, with `why`; or null. */
export const formerPlayer = () => read(FORMER);
export const saveFormerPlayer = (player) => write(FORMER, player);

/** The idempotency key of a recovery that has not been answered yet, or null. */
export const savedRecoveryKey = () => read(RECOVERING);
export const saveRecoveryKey = (key) => write(RECOVERING, key);

/** What was typed on the referee's screen, by field. */
export const savedScript = () => read(SCRIPT) ?? {};
export const saveScript = (fields) => write(SCRIPT, fields);

/** Whether the chat is `muted`, and the last message `read` at the last `table`. */
export const savedChat = () => read(CHAT) ?? {};
export const saveChat = (changes) => write(CHAT, { ...savedChat(), ...changes });

/** Any of `sounds`, the bots' `level`, and the games that are `guided`. */
export const savedPreferences = () => read(PREFERENCES) ?? {};

export function savePreferences(changes) {
  write(PREFERENCES, { ...savedPreferences(), ...changes });
  dispatchEvent(new Event("preferencessaved"));
}

export function onPreferences(callback, signal) {
  addEventListener("preferencessaved", callback, { signal });
}

/** Any `host` token and `invitation` of a table. */
export const savedAccess = (table) => read(ACCESS + table) ?? {};
export const saveAccess = (table, more) =>
  write(ACCESS + table, { ...savedAccess(table), ...more });

/** A join that has not been answered yet, or null. */
export const savedJoin = (table) => read(JOINING + table);
export const saveJoin = (table, join) => write(JOINING + table, join);

/** The saved seat, or null. Its `token` is null once the seat has been left. */
export const savedSeat = (table) => read(SEAT + table);
export const updateSeat = (table, changes) =>
  write(SEAT + table, { ...savedSeat(table), ...changes });

/** Calls back when another tab takes a seat at the table. */
export function onSeatTaken(table, callback, signal) {
  const isTaken = ({ key, newValue }) => key === SEAT + table && JSON.parse(newValue)?.token;
  addEventListener("storage", (event) => isTaken(event) && callback(), { signal });
}

export function recentSeats() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(SEAT));
    return keys
      .map(read)
      .filter(Boolean)
      .sort((one, other) => other.at - one.at);
  } catch {
    return [];
  }
}

// Receipts go in IndexedDB, because a hundred games of them would fill localStorage.
let database;

function promisify(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function receipts(mode) {
  if (!database) {
    const opening = indexedDB.open("tapete", 1);
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("receipts", { keyPath: ["table", "seq"] });
    database = promisify(opening);
  }
  return (await database).transaction("receipts", mode).objectStore("receipts");
}

/** Saves a receipt, a notice or a disputes receipt. None ever replaces another. */
export async function saveEvidence(table, item) {
  // Releases 1.0.0 and 1.1.0 stored bare receipts, so the store's key is `[table, seq]`.
  const row = { table, seq: [item.seq, toHex(sha256(canonicalBytes(item)))], item };
  try {
    await promisify((await receipts("readwrite")).put(row));
  } catch {
    warnCannotSave();
  }
}

/** The saved `seat` or null, and its `receipts`, `notices` and `disputesReceipts` by `seq`. */
export async function keptEvidence(table) {
  const seat = savedSeat(table);
  const items = seat ? [...(seat.notices ?? []), ...(await itemsOf(table))] : [];
  items.sort((one, other) => one.seq - other.seq);
  // Releases 1.0.0 and 1.1.0 also stored a receipt that was not for what was sent.
  const isReceipt = (item) =>
    !("code" in item || "disputes" in item) && item.seq !== seat.falseReceipt;
  return {
    seat,
    receipts: items.filter(isReceipt),
    notices: items.filter((item) => "code" in item),
    disputesReceipts: items.filter((item) => "disputes" in item),
  };
}

async function itemsOf(table) {
  try {
    const range = IDBKeyRange.bound([table, 0], [table, [Infinity]]);
    const rows = await promisify((await receipts("readonly")).getAll(range));
    return rows.map((row) => row.item ?? row);
  } catch {
    warnCannotSave();
    return [];
  }
}
