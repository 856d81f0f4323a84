// Makes a tab's entropy and idempotency keys, which decide its tables' ids and deals, count up
// from a seed. The count survives a reload.
(seed) => {
  crypto.getRandomValues = (bytes) => {
    const drawn = BigInt(sessionStorage.entropy ?? seed);
    sessionStorage.entropy = drawn + 1n;
    // Filled in place, as the real one is: Playwright names each routed socket by these bytes.
    bytes.set(bytes.map((_, at) => Number((drawn >> BigInt(8 * at)) & 255n)));
    return bytes;
  };
};
