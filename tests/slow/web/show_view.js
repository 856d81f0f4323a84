// Draws the table's screen from a stored view, and resolves once it asks for what came next. That
// reaches the server only if `follows`.
([view, token, follows]) =>
  new Promise((drawn) => {
    const { fetch, WebSocket } = window;
    const isForView = (url) => url === `v1/tables/${view.id}`;
    const restore = () => drawn(void Object.assign(window, { fetch, WebSocket }));
    window.fetch = (url, request) =>
      isForView(url) ? Promise.resolve(Response.json(view)) : fetch(url, request);
    window.WebSocket = function (url) {
      if (follows) {
        restore();
        return new WebSocket(url);
      }
      // A page whose socket fails asks for the view, and waits for it.
      window.fetch = (url, request) =>
        isForView(url) ? new Promise(restore) : fetch(url, request);
      throw new Error("No socket");
    };
    localStorage[`tapete.seat.${view.id}`] = JSON.stringify({ table: view.id, token });
    history.replaceState(null, "", `#/table/${view.id}`);
    dispatchEvent(new HashChangeEvent("hashchange"));
  });
