// The chat's box and its scrolling. site.js does the sending, and tells us how it goes.

const root = document.documentElement;
const log = document.getElementById("_log");
const box = document.querySelector(".composer textarea");
const newest = () => [...log.querySelectorAll("article")].at(-1);

// This tab's memory, so that a visit to the rulebook loses nothing. A browser may forbid it.
function recall(name) {
  try {
    return sessionStorage.getItem(`${location.pathname} ${name}`);
  } catch {
    return null;
  }
}

function remember(name, value) {
  try {
    sessionStorage.setItem(`${location.pathname} ${name}`, value);
  } catch {}
}

function write(text) {
  box.value = text;
  fit();
}

function fit() {
  remember("draft", box.value);
  box.style.height = "auto";
  box.style.height = `${box.scrollHeight + 2}px`;
}

box.addEventListener("input", fit);
box.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  if (box.value.trim()) box.form.requestSubmit();
});

// --- Sending

document.addEventListener("sending", ({ target, detail }) => {
  if (!detail.has("message")) return;
  const bubble = Object.assign(document.createElement("p"), {
    className: "message sending",
    ariaHidden: "true",
  });
  bubble.textContent = detail.get("message");
  log.append(bubble);
  bubble.scrollIntoView({ block: "nearest" });
  if (target === box.form) box.value = ""; // the draft is remembered until the reply is here
});

document.addEventListener("failed", ({ target, detail }) => {
  log.querySelector(".sending")?.remove();
  if (target === box.form) write([detail.get("message"), box.value].filter(Boolean).join("\n"));
});

// A new reply is brought into view, unless another phone's arrives while we read further up.
let last, following;
document.addEventListener("merging", () => {
  last = newest();
  following = !last || last.getBoundingClientRect().top < innerHeight;
});

function showNewest() {
  const exchange = newest();
  if (!exchange || exchange === last) return;
  const longMessage = exchange.firstElementChild.offsetHeight > visualViewport.height / 4;
  (longMessage ? exchange.querySelector(".stamp") : exchange).scrollIntoView();
}

document.addEventListener("merged", () => following && showNewest());
document.addEventListener("sent", () => {
  fit();
  showNewest();
});

// --- iOS lays its keyboard over the page, where other phones make the page shorter.

function clearKeyboard() {
  const { height, offsetTop, scale } = visualViewport;
  const covered = scale > 1.01 ? 0 : Math.max(0, root.clientHeight - height - offsetTop);
  root.style.setProperty("--keyboard", `${covered}px`);
}
visualViewport.addEventListener("resize", clearKeyboard);
visualViewport.addEventListener("scroll", clearKeyboard);

// --- Arriving and leaving

addEventListener("pagehide", () => remember("place", `${newest()?.id} ${scrollY}`));

const draft = recall("draft") ?? "";
const about = box.defaultValue;
write(draft.startsWith(about) ? draft : about + draft);
box.setSelectionRange(box.value.length, box.value.length);
if (about && location.search) history.replaceState(null, "", location.pathname);

const [seen, top] = recall("place")?.split(" ") ?? [];
if (seen === newest()?.id && !about) scrollTo(0, Number(top));
else showNewest();
