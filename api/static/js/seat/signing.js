// A seat's Ed25519 key, and the signature of a command, as docs/auditor/evidence.md defines it.

import { canonicalBytes, toHex } from "../audit/hashing.js";
import { say } from "../i18n.js";

const ED25519 = "Ed25519";

/** `{publicKey, jwk}`; or null in an old browser, and on a plain-HTTP address. */
export async function newKey() {
  const pair = await crypto.subtle?.generateKey(ED25519, true, ["sign"]).catch(() => null);
  if (!pair) return null;
  const raw = await crypto.subtle.exportKey("raw", pair.publicKey);
  const jwk = await crypto.subtle.exportKey("jwk", pair.privateKey);
  return { publicKey: toHex(new Uint8Array(raw)), jwk };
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

export function signingNote(view) {
  return view.keys[view.seat]
    ? say(
        "Your moves are signed, so nobody can forge one.",
        "Tus jugadas van firmadas, y nadie puede falsificarlas.",
      )
    : `${say("Your moves are not signed.", "Tus jugadas van sin firmar.")} ${CANNOT_SIGN}`;
}
