/** Resolves after a time, and rejects as soon as the screen is left. */
export function sleep(ms, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const leave = () => reject(signal.reason);
    signal.addEventListener("abort", leave, { once: true });
    setTimeout(() => {
      signal.removeEventListener("abort", leave);
      resolve();
    }, ms);
  });
}
