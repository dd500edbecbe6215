// Every number comes from `widget`. This code only looks them up and turns them into pixels.
let tables;
const PLOT = { left: 130, right: 1270, top: 20, bottom: 545 };
const DIAL_SWEEP = 270;
const across = (step) => PLOT.left + (step / tables.steps) * (PLOT.right - PLOT.left);
const up = (fraction) => PLOT.bottom - fraction * (PLOT.bottom - PLOT.top);
const points = (cell) => cell.x.map((step, index) => `${across(step)},${up(cell.y[index])}`).join(" ");
const grouped = (number) => number.toLocaleString(words.locale, { maximumSignificantDigits: 15 });
const lastChoice = () => tables.rounds.length - 1;
const angleOf = (choice) => (choice / lastChoice() - 0.5) * DIAL_SWEEP;

function draw(parent, tag, attributes, text = "") {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  parent.append(element);
}

function drawScales() {
  $("axes").replaceChildren();
  $("dial-marks").replaceChildren();
  for (const percent of [0, 25, 50, 75, 100]) {
    const y = up(percent / 100);
    draw($("axes"), "line", { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y });
    draw($("axes"), "text", { x: PLOT.left - 16, y: y + 10, "text-anchor": "end" }, `${percent}%`);
  }
  const power = 10 ** Math.max(0, Math.floor(Math.log10(tables.steps / 6)));
  const stride = [1, 2, 5, 10].map((n) => n * power).find((n) => tables.steps / n <= 6);
  for (let step = 0; step <= tables.steps; step += stride) {
    const x = across(step);
    draw($("axes"), "line", { x1: x, x2: x, y1: PLOT.bottom, y2: PLOT.bottom + 12 });
    draw($("axes"), "text", { x, y: PLOT.bottom + 44, "text-anchor": "middle" }, grouped(step));
  }
  tables.rounds.forEach((rounds, choice) => {
    const turn = `rotate(${angleOf(choice)})`;
    const upright = `${turn} translate(0 -182) rotate(${-angleOf(choice)})`;
    draw($("dial-marks"), "line", { y1: -132, y2: -146, transform: turn });
    draw($("dial-marks"), "text", { transform: upright }, rounds);
  });
}

function showChoice() {
  const choice = $("rounds").valueAsNumber;
  const row = tables.cells[$("distance").valueAsNumber];
  const cell = row[choice];
  $("rounds").ariaValueText = $("rounds-value").textContent = tables.rounds[choice];
  $("distance").ariaValueText = $("distance-value").value = tables.distances[$("distance").valueAsNumber];
  $("needle").style.rotate = `${angleOf(choice)}deg`;
  $("sawtooth").setAttribute("points", points(cell));
  $("area").setAttribute("points", `${across(0)},${up(0)} ${points(cell)} ${across(tables.steps)},${up(0)}`);
  $("offline-curve").setAttribute("points", points(row[tables.rounds.indexOf(1)]));
  $("lowest").setAttribute("transform", `translate(${across(cell.worst_step)} ${up(cell.worst_fraction)})`);
  $("worst").value = cell.worst_text;
  $("last").value = cell.last_text;
  $("offline").value = cell.offline_text;
  $("worst-samples").textContent = say.samples
    .replace("{count}", cell.worst_samples_text)
    .replace("{samples}", grouped(tables.samples));
}

function useTables(chosen) {
  tables = chosen;
  $("rounds").max = lastChoice();
  $("rounds").value = tables.rounds.indexOf(tables.current.rounds);
  $("distance").max = tables.distances.length - 1;
  $("distance").value = tables.distances.indexOf(tables.current.distance);
  drawScales();
  showChoice();
}

function turnDial(event) {
  if (!event.buttons) return;
  $("dial").setPointerCapture(event.pointerId);
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform($("dial").getScreenCTM().inverse());
  const angle = (Math.atan2(x, -y) * 180) / Math.PI;
  $("rounds").value = Math.round((angle / DIAL_SWEEP + 0.5) * lastChoice());
  showChoice();
}

root.addEventListener("input", showChoice);
$("dial").addEventListener("pointerdown", turnDial);
$("dial").addEventListener("pointermove", turnDial);
$("problem-values").addEventListener("click", () => useTables(widget.problem ?? widget.lecture));
$("current-values")?.addEventListener("click", () => useTables(widget.lecture));
useTables(widget.lecture);
