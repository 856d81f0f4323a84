// Which tab may hold a stream, where no socket opens. A browser allows a site six HTTP connections
// among all its tabs, so only the tab that was last used holds one, and the others poll.

const channel = new BroadcastChannel("tapete.stream");
let lease = new AbortController();
lease.abort();

/** Aborted while some other tab has the lease. */
export const leaseSignal = () => lease.signal;

export function claimLease() {
  if (!lease.signal.aborted) return;
  lease = new AbortController();
  channel.postMessage("claimed");
}

channel.onmessage = () => lease.abort();
