// The situation form's conveniences. site.js sends its taps.

const form = document.querySelector(".situation");

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-step]");
  if (!button) return;
  const count = button.parentElement.querySelector("input");
  count.stepUp(Number(button.dataset.step));
  count.dispatchEvent(new Event("input", { bubbles: true }));
});

// A name typed once becomes a tap everywhere else in the form.
form.addEventListener("change", ({ target }) => {
  if (target.matches("[data-names]") && target.value.trim())
    form.requestSubmit(form.elements.refresh);
});

// The keys stay under the thumb while cards pile up above them.
let pressed, top;
form.addEventListener("submit", ({ submitter }) => (pressed = submitter?.closest(".keys")));
document.addEventListener("merging", () => (top = pressed?.getBoundingClientRect().top));
document.addEventListener("merged", () => {
  if (pressed?.isConnected) scrollBy(0, pressed.getBoundingClientRect().top - top);
});
