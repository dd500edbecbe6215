const $ = (id) => document.getElementById(id);
const steps = chapters.flatMap((chapter) => chapter.steps.map((step) => ({ ...step, chapter })));
const notes = $("notes");
// Two videos take turns, so that one rests on its last frame until the other has its first.
let [front, back] = document.querySelectorAll("video");
let position = 0;
let presenter = null;

/** Go to a step, and play it unless it is to be shown at rest. */
function go(index, atRest = false) {
  const step = steps[index];
  if (!step) return;
  position = index;
  history.replaceState(null, "", `#${step.id}`);
  describe(step);
  back.onloadeddata = back.onerror = null;
  if (step.video) load(step, atRest);
  else reveal(null);
}

function load(step, atRest) {
  const video = back;
  const rest = () => {
    video.poster = step.still;
    reveal(video);
  };
  video.removeAttribute("poster");
  video.setAttribute("aria-label", step.alt);
  video.onerror = rest;
  video.onloadeddata = () => {
    if (atRest) return rest();
    reveal(video);
    const silently = (error) => {
      if (error.name !== "NotAllowedError") throw error;
      video.muted = true; // a browser allows sound only after a click or a key
      return video.play();
    };
    video.muted = false;
    video
      .play()
      .catch(silently)
      .catch((error) => error.name === "AbortError" || (video.poster = step.still));
  };
  if (atRest) video.poster = step.still;
  video.src = step.video;
}

/** Show a loaded video, or the step's widget. */
function reveal(video) {
  front.pause();
  front.hidden = true;
  for (const widget of document.querySelectorAll(".widget")) widget.hidden = widget.id !== steps[position].id;
  if (!video) return;
  video.onloadeddata = video.onerror = null;
  video.hidden = false;
  [front, back] = [video, front];
}

function describe(step) {
  const coming = steps[position + 1];
  const count = `${position + 1} / ${steps.length}`;
  $("chapter").textContent = step.chapter.title;
  $("counter").textContent = count;
  $("captions").textContent = step.script;
  $("previous-button").disabled = position === 0;
  $("next-button").disabled = !coming;
  fitCaptions();

  const texts = { ...step, place: `${count} · ${step.chapter.title}`, coming: coming?.title ?? words.page.end };
  for (const field of notes.querySelectorAll("[data-shows]")) field.textContent = texts[field.dataset.shows];
  const preview = notes.querySelector("img");
  preview.hidden = !coming?.still;
  if (coming?.still) preview.src = new URL(coming.still, location.href);

  for (const link of document.querySelectorAll("a")) {
    link.ariaCurrent = link.getAttribute("href") === `#${step.id}` ? "step" : null;
  }
  revealChapter();
  $("progress").querySelectorAll("a").forEach((link, index) => link.classList.toggle("seen", index < position));
}

function revealChapter() {
  $("chapters").querySelector("[aria-current]")?.parentElement.scrollIntoView({ block: "nearest" });
}

function fitCaptions() {
  const captions = $("captions");
  for (const shrink of [1, 0.9, 0.8, 0.7, 0.6]) {
    captions.style.setProperty("--shrink", shrink);
    if (captions.scrollHeight <= captions.clientHeight) break;
  }
}

function toggle(panel, shown = panel.hidden) {
  panel.hidden = !shown;
  $(`${panel.id}-button`).ariaPressed = shown;
  fitCaptions();
  revealChapter();
}

/** Move the notes to a window of their own, for the lecturer's screen. */
function openPresenter() {
  if (presenter) return presenter.focus();
  presenter = window.open("", "", "popup,width=720,height=820");
  if (!presenter) return;
  const page = presenter.document;
  page.title = words.page.notes;
  page.documentElement.lang = document.documentElement.lang;
  page.head.append(document.querySelector("style").cloneNode(true));
  page.body.className = "presenter";
  page.body.append(notes);
  toggle(notes, true);
  page.addEventListener("keydown", onKey);
  presenter.addEventListener("pagehide", () => {
    presenter = null;
    document.body.append(notes);
    toggle(notes, false);
  });
}

const actions = {
  next: () => go(position + 1),
  previous: () => go(position - 1, true),
  first: () => go(0),
  last: () => go(steps.length - 1),
  replay: () => go(position),
  chapters: () => toggle($("chapters")),
  captions: () => toggle($("captions")),
  notes: () => toggle(notes),
  presenter: openPresenter,
  blank: () => document.body.toggleAttribute("hidden"),
  fullscreen: () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen(),
};
// By the key's place, which a Korean input method does not change. Clickers send the page keys, F5 and a full stop.
const keys = {
  ArrowRight: "next", ArrowDown: "next", PageDown: "next", Space: "next", Enter: "next",
  ArrowLeft: "previous", ArrowUp: "previous", PageUp: "previous", Backspace: "previous",
  Home: "first", End: "last", KeyR: "replay", KeyM: "chapters", KeyC: "captions", KeyN: "notes",
  KeyP: "presenter", KeyB: "blank", Period: "blank", KeyF: "fullscreen", F5: "fullscreen",
};

function onKey(event) {
  const action = keys[event.code];
  const { target } = event;
  const belongsToControl = target.matches("input")
    ? /Arrow|Home|End/.test(event.code)
    : target.matches("a, button") && /Space|Enter/.test(event.code);
  if (!action || belongsToControl || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  actions[action]();
}

function followAddress() {
  go(Math.max(0, steps.findIndex((step) => new URL(`#${step.id}`, location.href).hash === location.hash)));
}

for (const [name, action] of Object.entries(actions)) $(`${name}-button`)?.addEventListener("click", action);
for (const video of [front, back]) video.addEventListener("click", actions.next);
// After a click, Space and Enter should step again, not press the same button.
document.addEventListener("click", (event) => event.detail && event.target.closest("a, button")?.blur());
document.addEventListener("keydown", onKey);
window.addEventListener("hashchange", followAddress);
window.addEventListener("resize", fitCaptions);
window.addEventListener("pagehide", () => presenter?.close());
document.fonts.ready.then(fitCaptions);
toggle($("captions"), true);
followAddress();
