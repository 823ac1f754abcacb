// What makes every page quicker. Each page works without it.
//
// A form marked data-swap is sent in the background, and the page that comes back is merged into
// this one. So the server renders everything, and this file knows nothing of what it shows.

const main = document.querySelector("main");
const peek = document.querySelector(".peek");
const toast = document.querySelector(".toast");
const WATCH_MS = 2000;
const PATIENCE_MS = 60000;
const SET_HERE = ["open", "style", "tabindex"]; // attributes that the server knows nothing of

// --- Merging a new page into this one

const keyOf = (node) =>
  node.nodeType === Node.ELEMENT_NODE
    ? `${node.tagName} ${node.getAttribute("id")} ${node.getAttribute("name")} ${node.type === "radio" ? node.value : node.type}`
    : node.nodeName;

// Elements that stay keep their focus, what was typed in them, and whether they are open.
function merge(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== next.data) old.data = next.data;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && !SET_HERE.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  const spare = [...old.childNodes];
  const pairs = [...next.childNodes].map((child) => {
    const at = spare.findIndex((node) => keyOf(node) === keyOf(child));
    return [at < 0 ? null : spare.splice(at, 1)[0], child];
  });
  for (const node of spare) node.remove();
  let cursor = old.firstChild;
  for (const [kept, child] of pairs) {
    // Step over stray text rather than move an element, which would lose its focus.
    while (kept instanceof Element && cursor instanceof Text) cursor = cursor.nextSibling;
    if (kept && kept === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(kept ?? child, cursor);
    if (kept) merge(kept, child);
  }
}

async function load(url, options) {
  let response, text;
  try {
    response = await fetch(url, { signal: AbortSignal.timeout(PATIENCE_MS), ...options });
    text = await response.text();
  } catch {
    throw new Error("RulesPal can't be reached. Check the connection and try again.");
  }
  const page = new DOMParser().parseFromString(text, "text/html");
  if (response.ok) return { page, url: new URL(response.url) };
  throw new Error(
    page.querySelector("[data-problem]")?.textContent ?? "That didn't work. Try again.",
  );
}

const tell = (target, name, detail) =>
  target.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));

function show({ page, url }) {
  if (url.pathname !== location.pathname) return location.assign(url);
  const focused = [];
  for (let node = document.activeElement; main.contains(node); node = node.parentElement)
    focused.push(node);
  tell(main, "merging");
  merge(main, page.querySelector("main"));
  // If the control in use has gone, the keyboard carries on from what held it.
  const holder = focused.find((node) => node.isConnected);
  if (holder !== focused[0]) Object.assign(holder, { tabIndex: -1 }).focus({ preventScroll: true });
  // A form that builds keeps its first address, which is the one that a reload can open.
  const building = main.querySelector('[data-swap="build"]');
  if (url.search !== location.search && !building) history.replaceState(null, "", url);
  tell(main, "merged");
}

// One thing at a time, in the order asked, so that quick taps all count.
let queue = Promise.resolve();
const inTurn = (task) => (queue = queue.then(task).catch((error) => say(error.message, 8000)));

let toastTimer;
function say(text, ms = 2500) {
  toast.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.textContent = ""), ms);
}

// --- Forms

const sending = new WeakMap(); // form -> how many of its taps are under way
const touched = new Set(); // controls changed since their form was sent
document.addEventListener("input", ({ target }) => sending.get(target.form) && touched.add(target));

// Show the server's values, apart from those that the player has changed in the meantime.
function reset(form) {
  const changes = [...touched].map((control) => [control, control.value, control.checked]);
  form.reset();
  for (const [control, value, checked] of changes) Object.assign(control, { value, checked });
}

// In a form that builds, each tap adds to what the tap before it left. Only the choices for the
// next card are taken as they stood at the moment of tapping.
function afterEarlierTaps(now, atTheTap) {
  const ofNextCard = ([name]) => name.includes(".next.");
  return new URLSearchParams([
    ...[...now].filter((field) => !ofNextCard(field)),
    ...[...atTheTap].filter(ofNextCard),
  ]);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-swap]")) return;
  event.preventDefault();
  const builds = form.dataset.swap === "build";
  if (sending.get(form) && !builds) return;
  const tapped = submitter?.name ? [[submitter.name, submitter.value]] : [];
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const read = () => new URLSearchParams([...new FormData(form), ...tapped]);
  const fields = read();
  sending.set(form, (sending.get(form) ?? 0) + 1);
  tell(form, "sending", fields);
  inTurn(async () => {
    try {
      if (builds)
        for (const control of touched)
          if (!control.name.includes(".next.")) touched.delete(control);
      const loaded = await load(url, {
        method: "POST",
        body: builds ? afterEarlierTaps(read(), fields) : fields,
      });
      if (loaded.url.pathname !== location.pathname) return location.assign(loaded.url);
      toast.textContent = "";
      show(loaded);
      reset(form);
      if (form.dataset.done) say(form.dataset.done);
      tell(main, "sent", fields);
    } catch (error) {
      tell(form, "failed", fields);
      throw error;
    } finally {
      sending.set(form, sending.get(form) - 1);
      if (!sending.get(form)) touched.clear();
    }
  });
});

document.querySelector("[data-search]")?.addEventListener("input", ({ currentTarget: form }) => {
  const address = () => `${form.action}?${new URLSearchParams(new FormData(form))}`;
  const asked = address();
  inTurn(async () => asked === address() && show(await load(asked)));
});

// --- Keeping up with the other phones at the table

async function catchUp() {
  if (!main.dataset.watch || document.hidden) return;
  const response = await fetch(main.dataset.watch, { signal: AbortSignal.timeout(PATIENCE_MS) });
  if (!response.ok || (await response.text()) === main.dataset.revision) return;
  await inTurn(async () => show(await load(location.href)));
}

async function watch() {
  await catchUp().catch(() => {}); // out of reach for now; the next look will tell
  setTimeout(watch, WATCH_MS);
}
watch();

// --- Rules in place, copying and printing

async function showRule(link) {
  const game = link.pathname.split("/")[1];
  const { page } = await load(
    `/${game}/rule?${new URLSearchParams({ anchor: link.dataset.rule })}`,
  );
  peek.firstElementChild.replaceChildren(...page.body.childNodes);
  peek.showModal();
}

// navigator.clipboard exists only over HTTPS and on localhost, and a home network is neither.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    const before = document.activeElement;
    const box = Object.assign(document.createElement("textarea"), {
      value: text,
      readOnly: true,
      className: "unseen",
    });
    box.style.cssText = "position: fixed; top: 0";
    document.body.append(box);
    box.select();
    const copied = document.execCommand("copy");
    box.remove();
    before?.focus({ preventScroll: true });
    if (!copied) return prompt("Copy this link:", text);
  }
  say("Link copied");
}

document.addEventListener("click", (event) => {
  if (event.target === peek || event.target.closest(".peek a")) peek.close();
  const control = event.target.closest("[data-rule], [data-copy], [data-print]");
  if (!control || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (control.dataset.rule) showRule(control).catch((error) => say(error.message));
  else if (control.dataset.copy) copy(control.dataset.copy);
  else print();
});
