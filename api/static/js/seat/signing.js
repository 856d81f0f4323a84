// A seat's Ed25519 key, and the signature of a command, as docs/auditor/evidence.md defines it.

import { randomHex } from "../api.js";
import { ED25519 } from "../audit/ed25519.js";
import { canonicalBytes, concat, fromHex, hmac, toHex } from "../audit/hashing.js";
import { say } from "../i18n.js";
import { savePlayer, savedPlayer, savedSeat } from "../storage.js";

// WebCrypto takes a seed only inside PKCS #8 (RFC 8410), whose encoding starts so.
const PKCS8_HEADER = fromHex("302e020100300506032b657004220420");

/** `{publicKey, jwk}`; or null in an old browser, and on a plain-HTTP address. */
export async function newKey() {
  const pair = await crypto.subtle?.generateKey(ED25519, true, ["sign"]).catch(() => null);
  return pair ? exported(pair.privateKey) : null;
}

/** A player's key at a table, which each device with that secret has; or null, as for `newKey`. */
export async function derivedKey(table, secret = signingSecret()) {
  const seed = hmac(fromHex(secret), canonicalBytes(["seat key", table]));
  const key = crypto.subtle?.importKey("pkcs8", concat(PKCS8_HEADER, seed), ED25519, true, [
    "sign",
  ]);
  return key?.then(exported).catch(() => null) ?? null;
}

async function exported(privateKey) {
  const jwk = await crypto.subtle.exportKey("jwk", privateKey);
  const bytes = atob(jwk.x.replaceAll("-", "+").replaceAll("_", "/"));
  return { publicKey: toHex(Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))), jwk };
}

/** The saved player's, which is made when it is first needed. */
export const signingSecret = () => savedPlayer().secrets?.[0] ?? changeSecret();

/** The earlier secrets are kept, since a seat may still have a key from one of them. */
export function changeSecret(secret = randomHex(32)) {
  const player = savedPlayer();
  savePlayer({ ...player, secrets: [...new Set([secret, ...(player.secrets ?? [])])] });
  return secret;
}

/** Every key that this browser has for a table, or can derive. */
export async function ownKeys(table) {
  const derived = (savedPlayer()?.secrets ?? []).map((secret) => derivedKey(table, secret));
  return [savedSeat(table)?.key, ...(await Promise.all(derived))].filter(Boolean);
}

/** The key that the view's seat has, if this browser holds it. */
export async function heldKey({ id, seat, keys }) {
  const isTheSeats = (key) => key?.publicKey === keys[seat];
  return [savedSeat(id)?.key].find(isTheSeats) ?? (await ownKeys(id)).find(isTheSeats);
}

export async function signatureHeader({ jwk }, { id: table, seat, seq, hash }, sent) {
  const key = await crypto.subtle.importKey("jwk", jwk, ED25519, false, ["sign"]);
  const message = canonicalBytes(["tapete/command/1", { table, seat, sent, seq, hash }]);
  const signature = new Uint8Array(await crypto.subtle.sign(ED25519, key, message));
  return { "Tapete-Signature": `${seq}:${toHex(signature)}` };
}

export const CANNOT_SIGN = say(
  "Signing needs HTTPS and a recent browser.",
  "Para firmar hace falta HTTPS y un navegador reciente.",
);

export const KEY_REPLACED = say(
  "Your seat's key was not this device's, and has been replaced. If you have not played here from another device, dispute the game.",
  "La clave de tu asiento no era la de este dispositivo, y se ha cambiado. Si no has jugado aquí desde otro, reclama la partida.",
);

export function signingNote(view) {
  if (savedSeat(view.id)?.isKeyReplaced) return KEY_REPLACED;
  return view.keys[view.seat]
    ? say(
        "Your moves are signed, so an audit shows any that is forged.",
        "Tus jugadas van firmadas, y una auditoría descubre cualquiera falsificada.",
      )
    : `${say("Your moves are not signed.", "Tus jugadas van sin firmar.")} ${CANNOT_SIGN}`;
}
