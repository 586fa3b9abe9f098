// Conveniences only: every page works without this file.
"use strict";

function countWords(box) {
  const counter = document.querySelector(`[data-words="${CSS.escape(box.name)}"]`);
  const count = (box.value.match(/\S+/g) || []).length;
  if (counter) counter.textContent = `${count.toLocaleString("en")} ${count === 1 ? "word" : "words"}`;
}

// Warn before leaving a form with unsaved work, and let a double click save only once.
function guard(form) {
  let sending = false;
  const send = (state) => {
    sending = state;
    form.ariaBusy = state ? "true" : null;
  };
  form.addEventListener("input", (event) => {
    form.dataset.unsaved = "";
    send(false);
    countWords(event.target);
  });
  form.addEventListener("submit", (event) => {
    if (sending) return event.preventDefault();
    send(true);
    setTimeout(() => send(false), 10000); // in case the sending was stopped
  });
  addEventListener("pageshow", () => send(false));
  addEventListener("beforeunload", (event) => {
    if ("unsaved" in form.dataset && !sending) event.preventDefault();
  });
}

function acceptDrops(zone) {
  const chooser = zone.querySelector("input");
  const upload = () => chooser.form.requestSubmit(zone.querySelector("button"));
  zone.addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  zone.addEventListener("dragleave", () => zone.classList.remove("over"));
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    chooser.files = event.dataTransfer.files;
    if (chooser.files.length) upload();
  });
}

// Adds what has come since the page was sent, and moves nothing that a curator is looking at.
async function grow() {
  const answer = await fetch(location.href).catch(() => null);
  const page = new DOMParser().parseFromString(answer?.ok ? await answer.text() : "", "text/html");
  for (const each of page.querySelectorAll("[data-grows] [id]")) {
    if (!document.getElementById(each.id)) document.getElementById(each.parentElement.id)?.append(each);
  }
}

// Ticks that were changed during the wait are sent, or they would come back as they were.
function showAgain() {
  const ticks = [...document.querySelectorAll(".ticking [type=checkbox]")];
  if (ticks.some((tick) => tick.checked !== tick.defaultChecked)) return document.getElementById("keep-ticks").click();
  location.replace(document.querySelector("[data-again]")?.dataset.again ?? location.pathname + location.search);
}

async function follow(panel, done = 0) {
  const answer = await fetch(panel.dataset.progress).catch(() => null);
  const progress = answer?.ok && !answer.redirected ? await answer.json() : null;
  const grows = document.querySelector("[data-grows]");
  if (!progress) return grows ? location.reload() : showAgain();
  if (progress.total) Object.assign(panel.querySelector("progress"), { max: progress.total, value: progress.done });
  if (grows && progress.done > done) await grow();
  setTimeout(follow, 400, panel, progress.done);
}

// A form is kept for the Back button, but must not come back once its curator has signed out.
function forgetOnSigningOut(form) {
  form.addEventListener("submit", () => (localStorage.signedOut = "yes"));
  addEventListener("pageshow", (event) => {
    const isBack = event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
    if (!isBack) delete localStorage.signedOut;
    else if (localStorage.signedOut) {
      document.querySelector("[data-unsaved]")?.removeAttribute("data-unsaved");
      document.body.replaceChildren();
      location.replace("/sign-in");
    }
  });
}

// Keeps the ticks for a whole page or search in step with those of the rows, and counts them.
function tickTogether(form) {
  const rows = [...form.querySelectorAll("[name=records]")];
  const [page, every] = ["whole-page", "every"].map((name) => form.elements[name] ?? {});
  const update = ({ target }) => {
    if (target === page || target === every) rows.forEach((row) => (row.checked = target.checked));
    const ticked = rows.filter((row) => row.checked).length;
    page.checked = ticked === rows.length;
    every.checked &&= page.checked;
    const count = every.checked ? Number(every.value) : ticked;
    form.querySelector("[data-selected]").textContent = `${count.toLocaleString("en")} selected`;
  };
  form.addEventListener("change", update);
  addEventListener("pageshow", update);
}

// In a search box inside a larger form, Enter searches and does not save.
function pressOnEnter(box) {
  box.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    document.getElementById(box.dataset.enter).click();
  });
}

document.querySelectorAll("form.selecting").forEach(tickTogether);
document.querySelectorAll("[data-enter]").forEach(pressOnEnter);
document.querySelectorAll("form.me").forEach(forgetOnSigningOut);
document.querySelectorAll("form.editor, form[data-unsaved]").forEach(guard);
document.querySelectorAll(".drop").forEach(acceptDrops);
document.querySelectorAll("[data-progress]").forEach((panel) => follow(panel));
