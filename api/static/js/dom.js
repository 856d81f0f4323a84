// Building elements, and bringing the page up to date with them. A string is only ever text.

const HANDLERS = ["onclick", "onchange", "oninput", "onsubmit", "onpointerdown"];
// Whether a disclosure is open or a control is busy, and the size of fitted cards, survive a redraw.
const KEPT_ON_REDRAW = ["open", "aria-busy", "style"];

/** `h("a.quiet", {href}, "text")`. The attributes may be left out, and children may be nested. */
export function h(selector, ...rest) {
  const [tag, ...fixedClasses] = selector.split(".");
  return build(document.createElement(tag), fixedClasses, rest);
}

export function svg(selector, ...rest) {
  const [tag, ...fixedClasses] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), fixedClasses, rest);
}

function build(element, fixedClasses, rest) {
  const { classes = {}, ...attributes } = rest[0]?.constructor === Object ? rest.shift() : {};
  const names = [...fixedClasses, ...Object.keys(classes).filter((name) => classes[name])];
  if (names.length) element.classList.add(...names);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (HANDLERS.includes(name)) element[name] = value;
    else if (typeof value === "boolean" && !name.startsWith("aria-")) {
      element.toggleAttribute(name, value);
    } else element.setAttribute(name, value);
  }
  element.append(...nodesOf(rest));
  return element;
}

function nodesOf(content) {
  return content
    .flat(Infinity)
    .filter((each) => each || each === 0)
    .map((each) => (each instanceof Node ? each : new Text(each)));
}

/** Keeps the elements that are already there, so that a redraw loses no focus, click or typing. */
export function show(parent, ...content) {
  const unused = [...parent.childNodes];
  const nodes = nodesOf(content).map((fresh) => {
    const at = unused.findIndex((old) => identity(old) === identity(fresh));
    return at < 0 ? fresh : update(unused.splice(at, 1)[0], fresh);
  });
  for (const node of unused) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function identity(node) {
  return `${node.nodeName} ${node.dataset?.key ?? node.classList?.[0]}`;
}

function update(old, fresh) {
  if (old instanceof Text) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !KEPT_ON_REDRAW.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  for (const name of HANDLERS) old[name] = fresh[name];
  show(old, [...fresh.childNodes]);
  return old;
}

/** A form whose `submit` is given its values, and is not called again while it runs. */
export function form(selector, submit, ...content) {
  function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    const values = Object.fromEntries(new FormData(element, event.submitter));
    unlessBusy(element, () => submit(values, element));
  }
  return h(selector, { onsubmit }, ...content);
}

async function unlessBusy(element, act) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await act();
  } finally {
    element.ariaBusy = null;
  }
}

export function field(label, control) {
  return h("label.field", { "data-key": control.name || null }, h("span", label), control);
}

/** `choices` are pairs of a value and its label. */
export function select(attributes, choices, chosen) {
  const options = choices.map(([value, label]) =>
    h("option", { value: `${value}`, selected: value === chosen, "data-key": `${value}` }, label),
  );
  return h("select", attributes, options);
}

export function download(name, content, type = "application/json") {
  const href = URL.createObjectURL(new Blob([content], { type }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * A button that is known by its label, so that a redraw never turns it into another.
 * It ignores presses until `act` has finished.
 */
export function button(label, act, selector = "button") {
  const onclick = (event) => unlessBusy(event.currentTarget, () => act(event));
  return h(selector, { type: "button", onclick, "data-key": label }, label);
}

/** A button that ignores presses until `act` has finished. */
export function actionButton(label, act, selector = "button") {
  const element = form("form.action", act, h(selector, label));
  element.dataset.key = label;
  return element;
}

/** Starts the screen that the address names again. */
export function reloadScreen() {
  dispatchEvent(new HashChangeEvent("hashchange"));
}
