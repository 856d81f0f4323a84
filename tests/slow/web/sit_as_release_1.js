// Seats a player and stores all as release 1.1.0 did: a random key, and no signing secret.
async ([player, table]) => {
  const { newKey } = await import("/static/js/seat/signing.js");
  const key = await newKey();
  const entropy = "chosen before the upgrade";
  const answer = await fetch(`v1/tables/${table}/seats`, {
    method: "POST",
    headers: { Authorization: `Bearer ${player.token}` },
    body: JSON.stringify({ entropy, key: key.publicKey }),
  });
  const { token, receipt } = await answer.json();
  const keys = (await (await fetch("v1/keys")).json()).keys.map((each) => each.public_key);
  const { commitment } = receipt;
  const seat = { table, commitment, entropy, terms: {}, key, isPlayer: true, token, keys };
  seat.at = Date.now();
  localStorage["tapete.player"] = JSON.stringify(player);
  localStorage[`tapete.seat.${table}`] = JSON.stringify(seat);

  const opening = indexedDB.open("tapete", 1);
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("receipts", { keyPath: ["table", "seq"] }).put(receipt);
  await new Promise((resolve) => (opening.onsuccess = resolve));
};
