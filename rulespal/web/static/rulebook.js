// The table of contents follows the reader.

const contents = document.querySelector(".contents details");
const wide = matchMedia("(min-width: 75rem)");

function bringIntoList(link) {
  const list = link.closest("ol");
  list.scrollTop = link.offsetTop - list.clientHeight / 2;
}

function follow(links) {
  const line = innerHeight / 3;
  const atEnd = scrollY > 0 && innerHeight + scrollY >= document.body.scrollHeight - 2;
  const passed = links.filter(([, section]) => atEnd || section.getBoundingClientRect().top < line);
  const [current] = passed.at(-1) ?? links[0];
  if (current.hasAttribute("aria-current")) return;
  contents.querySelector("[aria-current]")?.removeAttribute("aria-current");
  current.setAttribute("aria-current", "true");
  contents.querySelector("[data-here]").textContent = current.textContent;
  bringIntoList(current);
}

if (contents) {
  const fold = () => (contents.open = wide.matches);
  fold();
  wide.addEventListener("change", fold);
  contents.addEventListener("click", ({ target }) => target.closest("a") && fold());
  contents.addEventListener("toggle", () => {
    const current = contents.querySelector("[aria-current]");
    if (current) bringIntoList(current);
  });

  // A long book shows one section, which the server has marked.
  if (!contents.querySelector('a[href^="?"]')) {
    const links = [...contents.querySelectorAll("a")].map((link) => [
      link,
      document.getElementById(decodeURIComponent(link.hash.slice(1))),
    ]);
    addEventListener("scroll", () => follow(links), { passive: true });
    follow(links);
  }
}
