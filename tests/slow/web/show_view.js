// Draws the table's screen from a stored view, and resolves once it asks for what came next. That
// request reaches the server only if `follows`.
([view, token, follows]) =>
  new Promise((drawn) => {
    const { fetch } = window;
    window.fetch = (url, request) => {
      if (url === `v1/tables/${view.id}`) return Promise.resolve(Response.json(view));
      if (!url.includes("/stream")) return fetch(url, request);
      window.fetch = fetch;
      drawn();
      return follows ? fetch(url, request) : new Promise(() => {});
    };
    localStorage[`tapete.seat.${view.id}`] = JSON.stringify({ table: view.id, token });
    history.replaceState(null, "", `#/table/${view.id}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
  });
