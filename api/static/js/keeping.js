// What this browser keeps: its player's name, its seats, and every receipt that it is given.

import { notify } from "./notices.js";
import { say } from "./words.js";

const NAME = "tapete.name";
const SEAT = "tapete.seat.";

// So that a browser which stores nothing can still play until the page is closed.
const unsaved = new Map();

function cannotKeep() {
  notify(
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
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    unsaved.set(key, value);
    cannotKeep();
  }
}

export const playerName = () => read(NAME) ?? say("Guest", "Visitante");
export const keepName = (name) => write(NAME, name);

/** What docs/web.md lists, or null. `token` is null once the seat has been left. */
export const seatAt = (table) => read(SEAT + table);
export const keepSeat = (seat) => write(SEAT + seat.table, seat);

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

function settled(request) {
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
    database = settled(opening);
  }
  return (await database).transaction("receipts", mode).objectStore("receipts");
}

export async function keepReceipt(receipt) {
  try {
    await settled((await receipts("readwrite")).put(receipt));
  } catch {
    cannotKeep();
  }
}

export async function receiptsFor(table) {
  if (!seatAt(table)) return [];
  try {
    const range = IDBKeyRange.bound([table, 0], [table, Infinity]);
    return await settled((await receipts("readonly")).getAll(range));
  } catch {
    cannotKeep();
    return [];
  }
}
