// Fills in the page's form again and again, and gives what each filling would have posted.
async ({ selector, times, seed }) => {
  const form = document.querySelector(selector);
  const pick = (items) => items[(seed = (seed * 48_271) % 2_147_483_647) % items.length];
  const realFetch = window.fetch;
  const posts = [];
  let posted;
  window.fetch = async (path, request) => {
    if (request?.method !== "POST") return realFetch(path, request);
    posted({ path: `/${path}`, body: JSON.parse(request.body) });
    return Response.json({ code: "held_back" }, { status: 409 });
  };
  function change(control) {
    if (control.type === "radio") control.checked = true;
    else if (control.options) control.value = pick([...control.options]).value;
    else control.value = pick(["", control.min, control.max]);
    control.dispatchEvent(new Event("change", { bubbles: true }));
  }
  // A search for a rival takes the form's place, and sends none of its options.
  const buttons = [...form.querySelectorAll("button.main:not([value=anyone])")];
  while (posts.length < times) {
    for (let count = 0; count < 12; count++) {
      change(pick(form.querySelectorAll("select, [type=radio], [type=number]")));
    }
    // Another choice may have lowered a number's limit, which the form then points out.
    if (form.querySelector(":invalid")) continue;
    const post = new Promise((resolve) => (posted = resolve));
    form.requestSubmit(pick(buttons));
    posts.push(await post);
    while (form.ariaBusy) await new Promise((resolve) => setTimeout(resolve));
  }
  window.fetch = realFetch;
  return posts;
};
