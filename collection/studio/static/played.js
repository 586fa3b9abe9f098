// Sends a film, a recording or subtitles as soon as they are chosen, and follows the conversion.
// Without this file they go with the form.
"use strict";

function sendWhenChosen(chooser) {
  const field = chooser.closest(".field");
  const held = () => field.querySelector(".held");
  const value = () => held().querySelector("input").value;
  let request, timer;

  function say(message) {
    field.querySelectorAll(".error").forEach((each) => each.remove());
    if (message) held().prepend(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent: message }));
  }

  // Gives false for any other answer, such as the page for signing in.
  function show(html) {
    const fresh = new DOMParser().parseFromString(html, "text/html").querySelector(".held");
    if (!fresh) return false;
    fresh.querySelector("noscript")?.remove();
    if (fresh.querySelector("input").value === value() && "converting" in fresh.dataset) {
      held().querySelector("progress").replaceWith(fresh.querySelector("progress")); // Cancel keeps the focus
    } else {
      say("");
      held().replaceWith(document.importNode(fresh, true));
      addTracks();
    }
    return true;
  }

  function follow() {
    clearTimeout(timer);
    if (!("converting" in held().dataset)) return;
    timer = setTimeout(async () => {
      const asked = value();
      const answer = await fetch(`/conversions?${new URLSearchParams({ name: chooser.id, held: asked })}`).catch(() => null);
      const html = answer?.ok ? await answer.text() : "";
      if (asked === value()) show(html);
      follow();
    }, 700);
  }

  function sending() {
    const panel = Object.assign(document.createElement("div"), { className: "converting" });
    panel.innerHTML = '<label><span>Uploading. You can carry on writing meanwhile.</span><progress></progress></label><button type="button" class="button small">Cancel</button>';
    panel.querySelector("button").addEventListener("click", () => {
      request.abort();
      chooser.value = "";
      chooser.focus();
    });
    held().before(panel);
    return panel;
  }

  chooser.addEventListener("change", () => {
    request?.abort();
    say("");
    const [file] = chooser.files;
    if (!file) return;
    const most = Number(chooser.dataset.mostBytes);
    if (file.size > most) {
      chooser.value = "";
      return say(`The file “${file.name}” is over the limit of ${most >= 1e9 ? `${most / 1e9} GB` : `${most / 1e6} MB`}. Save a smaller copy.`);
    }
    const body = new FormData();
    const parts = { csrf: chooser.form.elements.csrf.value, name: chooser.id, kind: chooser.dataset.played, held: value(), ":played": file };
    Object.entries(parts).forEach(([name, part]) => body.append(name, part));
    const panel = sending();
    request = new XMLHttpRequest();
    request.upload.onprogress = (event) => Object.assign(panel.querySelector("progress"), { max: event.total, value: event.loaded });
    request.onloadend = () => panel.remove();
    request.onload = request.onerror = () => {
      if (!show(request.responseText)) return say("The file did not arrive. It will be sent again when you save.");
      chooser.value = "";
      follow();
    };
    request.open("POST", "/conversions");
    request.send(body);
  });
  follow();
}

// So that she can watch a film with each of its subtitle files.
function addTracks() {
  document.querySelectorAll(".row video").forEach((film) => {
    const tracks = [...film.closest(".row").querySelectorAll("[data-cues]")].map((link, position) => {
      const label = link.closest(".row").querySelector("select").selectedOptions[0].text;
      return Object.assign(document.createElement("track"), { src: link.href, label, default: position === 0 });
    });
    film.replaceChildren(...tracks);
  });
}

document.querySelectorAll("[data-played]").forEach(sendWhenChosen);
addTracks();
