import { formatClock } from "../../../../src/report/scripts/time.js";
import { button, card, choice, el, field, fill } from "../element.js";
import { onSubmit } from "../submit.js";
import { parseClock } from "../words.js";

/** @import { Study, View } from "../types.js" */
/** @import { OpenRecording } from "./open_recording.js" */

/** @type {[string, string][]} */
const TURNS = [
  ["", "Let Kinfant find it"],
  ["0", "Head at the top"],
  ["90", "Head at the left"],
  ["180", "Head at the bottom"],
  ["270", "Head at the right"],
];

/** @type {Record<string, [number, number]>} To the right, and down. */
const ARROW_STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * A time that is typed, or taken from the player.
 * @param {OpenRecording} open
 * @param {string} label
 * @param {number | null} timeS
 */
function trimField(open, label, timeS) {
  const shown = timeS === null ? "" : formatClock(timeS, 3);
  const input = el("input", { value: shown, placeholder: "m:ss" });
  const here = button("Here", () => {
    // Rounded down, so that the frame on show is the first that is kept, or the first that is not.
    input.value = formatClock(Math.floor(1000 * (open.screen?.player.timeS ?? 0) + 1e-6) / 1000, 3);
  });
  Object.assign(here, { ariaLabel: `${label} here`, disabled: !open.screen });
  return {
    element: el("div", "beside", field(label, input), here),
    read: () => (input.value === shown ? timeS : parseClock(input.value)),
  };
}

/**
 * Lets the user point at the infant in the picture, until `signal`.
 * @param {OpenRecording} open
 * @param {AbortSignal} signal
 */
function subjectField(open, signal) {
  const stage = open.screen?.player.video ? open.screen.stage : null;
  let { subject } = open.recording.view;
  const state = el("p", { className: "note", role: "status" });
  const clear = button("Clear", () => point(null));
  /** @param {View["subject"]} pixel */
  function point(pixel) {
    subject = pixel;
    stage?.update({ subject });
    clear.hidden = !subject;
    state.textContent = subject
      ? "Kinfant will follow the body at the ring."
      : "If the wrong body was followed, go to the start and click or tap the infant's trunk.";
  }
  point(subject);
  if (stage) {
    const { canvas, box } = stage;
    canvas.classList.add("pointing");
    canvas.tabIndex = 0;
    canvas.addEventListener("click", (event) => point(stage.pixelAt(event) ?? subject), { signal });
    /** @param {KeyboardEvent} event */
    const nudge = (event) => {
      const step = ARROW_STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      event.stopPropagation();
      const middle = { x: Math.round(box.width / 2), y: Math.round(box.height / 2) };
      point(stage.pixelBeside(subject ?? middle, ...step) ?? subject);
    };
    canvas.addEventListener("keydown", nudge, { signal });
    signal.addEventListener("abort", () => {
      canvas.classList.remove("pointing");
      canvas.removeAttribute("tabindex");
      stage.update({ subject: null });
    });
  }
  return { element: stage && el("div", "beside", state, clear), read: () => subject };
}

/**
 * @param {OpenRecording} open
 * @param {View} view
 */
function analyseAgain(open, view) {
  const { durationS } = open;
  if ((view.startS ?? 0) >= Math.min(view.endS ?? durationS, durationS)) {
    throw new Error("The start must come before the end.");
  }
  return open.change("correction", {}, view);
}

/**
 * The form that says which body, which way up and which part to analyse.
 * @param {Study} study
 * @param {OpenRecording} open
 * @param {() => void} onClose
 */
export function adjustCard({ trackerNotice }, open, onClose) {
  const { view, isVideo } = open.recording;
  const closing = new AbortController();
  const close = () => {
    closing.abort();
    open.screen?.stage.orient(open.recording.view);
    onClose();
  };
  const subject = subjectField(open, closing.signal);
  const stored = String(view.rotateDeg ?? "");
  const known = TURNS.some(([value]) => value === stored);
  const turn = choice(known ? TURNS : [...TURNS, [stored, `Turn by ${stored}°`]], stored);
  const mirror = el("input", { type: "checkbox", checked: view.mirror });
  const [start, end] = [trimField(open, "Start", view.startS), trimField(open, "End", view.endS)];
  const orientation = () => ({
    rotateDeg: turn.value === "" ? null : Number(turn.value),
    mirror: mirror.checked,
  });
  const form = el("form", { onchange: () => open.screen?.stage.orient(orientation()) });
  const problem = onSubmit(form, async () => {
    const entered = { subject: subject.read(), startS: start.read(), endS: end.read() };
    await analyseAgain(open, { ...orientation(), ...entered });
    close();
  });
  const fields = el(
    "div",
    "fields",
    subject.element,
    isVideo && field("Rotation: the infant as filmed", turn),
    el("label", "option", mirror, "It is a mirror image"),
    start.element,
    end.element,
    el("p", "note", "Ratings and marks stay as they are."),
    isVideo && trackerNotice !== "" && el("p", "warning", trackerNotice),
  );
  const actions = [el("button", "primary", "Analyse again"), button("Cancel", close)];
  fill(form, fields, problem, el("div", "actions saving", ...actions));
  return card("Adjust the analysis", form);
}
