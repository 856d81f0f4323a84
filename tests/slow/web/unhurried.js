// Dates each click and key press a minute after the one before, so that the page takes a test's
// input as meant without the test having to wait. A double click stays one.
() => {
  const dates = new WeakMap();
  let last = 0;
  function get() {
    const isSecond = this.detail > 1;
    if (!dates.has(this) && !isSecond) last = Math.max(last, performance.now()) + 60_000;
    if (!dates.has(this)) dates.set(this, last);
    return dates.get(this);
  }
  Object.defineProperty(UIEvent.prototype, "timeStamp", { get, configurable: true });
};
