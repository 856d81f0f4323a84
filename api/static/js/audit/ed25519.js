// Checking Ed25519 signatures, which WebCrypto offers only on HTTPS and in a recent browser.

import { canonicalBytes, fromHex, sha256, toHex } from "./hashing.js";

export const ED25519 = "Ed25519";

const BASE_POINT = `58${"66".repeat(31)}`;

export const isHex = (text, bytes) =>
  typeof text === "string" && text.length === 2 * bytes && /^[0-9a-f]*$/.test(text);

const importKey = async (publicKey) =>
  crypto.subtle.importKey("raw", fromHex(publicKey), ED25519, false, ["verify"]);

export const canVerify = () => importKey(BASE_POINT).then(Boolean, () => false);

/** `purpose` is such as `receipt/1`. Ask `canVerify` first, since without it nothing is signed. */
export async function isSigned(publicKey, purpose, fields, signature) {
  if (!isHex(publicKey, 32) || !isHex(signature, 64)) return false;
  const key = await importKey(publicKey).catch(() => null);
  const message = canonicalBytes([`tapete/${purpose}`, fields]);
  return key !== null && crypto.subtle.verify(ED25519, key, fromHex(signature), message);
}

export const keyWithId = (keys, id) =>
  keys.find((key) => isHex(key, 32) && toHex(sha256(fromHex(key))).slice(0, 16) === id);
