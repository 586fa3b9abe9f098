// Places hotspots by pointer. Without this file their places are typed as two numbers.
"use strict";

function placeSpots(placer) {
  const name = placer.dataset.spots, form = placer.closest("form"), picture = placer.querySelector("img");
  const shares = (event) => {
    const box = picture.getBoundingClientRect();
    return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height]
      .map((share) => Math.min(1, Math.max(0, share)).toFixed(3));
  };
  const keys = form.querySelector(`input[name="${CSS.escape(name)}"]`).value.split(" ").filter(Boolean);
  keys.forEach((key, index) => {
    const [x, y] = ["x", "y"].map((axis) => document.getElementById(`${name}.${key}.${axis}`));
    const disc = placer.appendChild(Object.assign(document.createElement("span"), { textContent: index + 1, ariaHidden: "true" }));
    const row = x.closest(".row");
    const show = () => {
      [disc.style.left, disc.style.top] = [x, y].map((input) => `${100 * Math.min(1, input.value.replace(",", "."))}%`);
      disc.classList.toggle("current", row.contains(document.activeElement));
    };
    for (const event of ["input", "focusin", "focusout"]) row.addEventListener(event, show);
    disc.addEventListener("pointerdown", (event) => disc.setPointerCapture(event.pointerId));
    disc.addEventListener("pointermove", (event) => {
      if (!disc.hasPointerCapture(event.pointerId)) return;
      [x.value, y.value] = shares(event);
      x.dispatchEvent(new Event("input", { bubbles: true }));
    });
    show();
  });
  picture.addEventListener("click", (event) => {
    const add = form.querySelector(`button[value="add ${CSS.escape(name)}"]`);
    if (!add) return;
    add.value += ` ${shares(event).join(",")}`;
    form.requestSubmit(add);
  });
}

function showOnceChosen(button) {
  const chooser = button.closest(".row").querySelector("input[type=file]");
  chooser.addEventListener("change", () => button.form.requestSubmit(button));
}

document.querySelectorAll("[data-spots]").forEach(placeSpots);
document.querySelectorAll("[data-show-picture]").forEach(showOnceChosen);
