import { address } from "../api.js";
import { button, card, choice, el, field, iconButton, refill } from "../element.js";
import { linkButton } from "../links.js";
import { tell } from "../notices.js";
import { countOf, labelOf } from "../words.js";
import { isOfBody, NUDGES, nudge } from "./handles.js";

/** @import { Stage } from "../player/stage.js" */
/** @import { Shortcut } from "../shortcuts.js" */
/** @import { TrackEdit } from "../types.js" */
/** @import { OpenTrack } from "./open_track.js" */
/** @typedef {{ element: HTMLElement, shortcuts: Shortcut[] }} Tool */

const NUDGE_PX = 3;

/** @type {Record<string, RegExp>} The left joints of what can be exchanged. */
const PARTS = { arms: /^left_(elbow|wrist)/, legs: /^left_(knee|ankle)/, all: /^left_/ };

/** @type {(first: number, last: number) => string} */
const framesText = (first, last) =>
  first === last ? `frame ${first}` : `frames ${first} to ${last}`;

/** @type {(label: string, ...children: HTMLElement[]) => HTMLElement} */
const group = (label, ...children) =>
  el("div", { className: "actions", role: "group", ariaLabel: label }, ...children);

/**
 * @param {OpenTrack} open
 * @param {Stage} stage
 * @param {{ frame: number, joint: string }} moment
 */
function goTo(open, stage, { frame, joint }) {
  open.player.run(false);
  open.player.seek(open.player.timesS[frame]);
  open.update({ joint });
  stage.centreOn(stage.unflip.transformPoint(open.placeOf(joint, frame)));
}

/**
 * Goes through the moments from the least certain on. Those that were seen are not offered again
 * until all have been.
 * @param {OpenTrack} open
 * @param {Stage} stage
 * @returns {Tool}
 */
export function momentsTool(open, stage) {
  /** @type {{ frame: number, joint: string }[]} */
  let seen = [];
  const { timesS } = open.player;
  const isNew = (/** @type {{ frame: number }} */ { frame }) =>
    seen.every((old) => Math.abs(timesS[old.frame] - timesS[frame]) > 0.5);
  const show = () => {
    const moment = seen[seen.length - 1];
    goTo(open, stage, moment);
    tell(`${labelOf(moment.joint)}, frame ${moment.frame}`);
  };
  const next = button("Least certain", () => {
    const { moments } = open.track;
    if (!moments.some(isNew)) seen = [];
    seen.push(moments.find(isNew) ?? moments[0]);
    show();
  });
  next.title = "Go to the least certain moment that you have not seen";
  const back = iconButton("left", "Back to the moment before", () => {
    seen.pop();
    show();
  });
  open.watch(() => {
    next.disabled = open.track.moments.length === 0;
    back.disabled = seen.length < 2;
  });
  return {
    element: group("Moments", back, next),
    shortcuts: [
      { key: "N", label: "Next least certain moment", action: () => next.click() },
      { key: "B", label: "Back to the one before", action: () => back.click() },
    ],
  };
}

/**
 * @param {OpenTrack} open
 * @param {Stage} stage
 * @returns {Tool}
 */
export function zoomTool(open, stage) {
  const zoomIn = button("Zoom in", () => {
    stage.zoomBy(1.6);
    stage.centreOn(stage.unflip.transformPoint(open.placeOf(open.joint)));
  });
  const zoomOut = button("Zoom out", () => stage.zoomBy(1 / 1.6));
  return {
    element: group("Zoom", zoomIn, zoomOut),
    shortcuts: [
      { key: "I", label: "Zoom in on the joint", action: () => zoomIn.click() },
      { key: "O", label: "Zoom out", action: () => zoomOut.click() },
    ],
  };
}

/**
 * @param {OpenTrack} open
 * @param {Stage} stage
 * @returns {Tool}
 */
export function jointTool(open, stage) {
  const all = open.track.poses.joints.map(({ name }) => name);
  const names = [...all.filter(isOfBody), ...all.filter((name) => !isOfBody(name))];
  const select = choice(
    names.map((name) => [name, labelOf(name)]),
    open.joint,
  );
  /** @param {string} joint */
  const choose = (joint) => {
    open.drop();
    goTo(open, stage, { frame: open.player.frame, joint });
  };
  select.onchange = () => choose(select.value);
  open.watch(() => {
    select.value = open.joint;
  });
  /** @param {number} steps */
  const shift = (steps) =>
    choose(names.at((names.indexOf(open.joint) + steps) % names.length) ?? "");
  const confirm = button("It is here", () => {
    nudge(open, stage, [0, 0]);
    open.drop();
  });
  confirm.title = "Keep the joint where its square is";
  const directions = { A: "left", D: "right", W: "up", S: "down" };
  return {
    element: el("div", "beside", field("Joint", select), confirm),
    shortcuts: [
      { key: "J", label: "Next joint", action: () => shift(1) },
      { key: "K", label: "Joint before", action: () => shift(-1) },
      ...Object.entries(directions).map(([key, direction]) => ({
        key,
        label: `Move the joint ${direction}`,
        action: () =>
          nudge(
            open,
            stage,
            NUDGES[key].map((step) => step * NUDGE_PX),
          ),
        repeats: true,
      })),
      { key: "E", label: "Put the joint where its square is", action: () => confirm.click() },
    ],
  };
}

/**
 * @param {OpenTrack} open
 * @returns {Tool}
 */
export function stretchTool(open) {
  /** @param {"first" | "last"} end */
  const setEnd = (end) => open.update({ stretch: { ...open.stretch, [end]: open.player.frame } });
  const from = button("From here", () => setEnd("first"));
  const to = button("To here", () => setEnd("last"));
  const clear = button(
    "Clear",
    () => open.update({ stretch: { first: null, last: null } }),
    "quiet",
  );
  const scope = el("p", "note");
  const show = () => {
    const { frame, lastFrame } = open.frames;
    scope.textContent = `Hide or exchange in ${framesText(frame, lastFrame)}:`;
    from.classList.toggle("on", open.stretch.first !== null);
    to.classList.toggle("on", open.stretch.last !== null);
    clear.hidden = open.stretch.first === null && open.stretch.last === null;
  };
  open.watch(show);
  open.player.watch(show);
  const names = open.track.poses.joints.map(({ name }) => name);
  const swaps = Object.entries(PARTS).map(([part, left]) =>
    button(`Exchange ${part}`, () => open.swap(names.filter((name) => left.test(name)))),
  );
  const hide = button("Joint is hidden", () => open.hide());
  return {
    element: el(
      "div",
      "fields",
      group("Stretch", from, to, clear),
      scope,
      group("Change", hide, ...swaps),
    ),
    shortcuts: [
      { key: "F", label: "The stretch starts here", action: () => from.click() },
      { key: "T", label: "The stretch ends here", action: () => to.click() },
      { key: "H", label: "The joint is hidden", action: () => hide.click() },
      ...Object.keys(PARTS).map((part, index) => ({
        key: String(index + 1),
        label: `Exchange left and right: ${part}`,
        action: () => swaps[index].click(),
      })),
    ],
  };
}

/** @param {TrackEdit} edit */
function editText({ corrections }) {
  const { kind, joint, frame, lastFrame = frame } = corrections[0];
  const joints =
    corrections.length > 2 ? "All" : labelOf(/elbow|wrist/.test(joint) ? "arms" : "legs");
  const what = {
    place: `${labelOf(joint)} placed`,
    hide: `${labelOf(joint)} hidden`,
    swap: `${joints} exchanged`,
  };
  return `${what[kind]}, ${framesText(frame, lastFrame)}`;
}

/**
 * @param {OpenTrack} open
 * @param {Stage} stage
 * @param {string} name Of the file to download.
 * @returns {Tool}
 */
export function editsTool(open, stage, name) {
  const undo = button("Undo", () => open.undo());
  const state = el("span", { className: "note", role: "status" });
  const list = el("ul", "edit-list");
  /** @param {TrackEdit} edit */
  const rowOf = (edit) => {
    const visit = button(editText(edit), () => goTo(open, stage, edit.corrections[0]), "quiet");
    visit.title = `By ${edit.rater}`;
    return el(
      "li",
      "",
      visit,
      iconButton("close", `Remove: ${editText(edit)}`, () => open.undo(edit.id)),
    );
  };
  /** @type {TrackEdit[] | null} */
  let listed = null;
  open.watch(() => {
    const { edits } = open.track;
    undo.disabled = !open.undoable && open.saving === 0;
    state.textContent = open.saving > 0 ? "Saving" : `${countOf(edits.length, "change")} saved`;
    if (edits !== listed) refill(list, ...edits.map(rowOf).reverse());
    listed = edits;
  });
  const download = linkButton("Download", address("corrections", open.query));
  Object.assign(download, { download: name, title: "As a file for kinfant analyze --corrections" });
  return {
    element: card("Corrections", group("Corrections", undo, download, state), list),
    shortcuts: [{ key: "U", label: "Undo, also with Ctrl+Z", action: () => undo.click() }],
  };
}
