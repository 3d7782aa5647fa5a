import { get } from "../api.js";
import { card, el, emptyState, fill, iconButton, pageHeading } from "../element.js";
import { linkButton, recordingHash } from "../links.js";
import { playerControls, scrubber } from "../player/controls.js";
import { videoScreen } from "../player/footage.js";
import { listenForShortcuts, showShortcuts } from "../shortcuts.js";
import { drawHandles, listenForPointers } from "../track/handles.js";
import { OpenTrack } from "../track/open_track.js";
import { editsTool, jointTool, momentsTool, stretchTool, zoomTool } from "../track/tools.js";

/** @import { Page, Recording } from "../types.js" */

const HELP =
  "Drag a joint to where it is. A ring is an uncertain joint, and a cross a missing one. The " +
  "infant's left is blue.";
const NO_FLOW = "These poses have no optical flow, so a correction changes only its own frame.";

/**
 * @param {Page} page
 * @param {string} key
 */
export async function showTrack({ root, signal, unsaved }, key) {
  /** @type {Recording} */
  const recording = await get("recording", { recording: key });
  const back = linkButton("Back to the recording", recordingHash(key));
  if (recording.disclosure === "blind") {
    const why =
      "The track is part of the evidence. Rate the recording or skip that, and reveal it.";
    return fill(
      root,
      el("div", "card", emptyState("lock", "Reveal the recording first", why, back)),
    );
  }
  const theatre = el("section", { className: "card theatre", ariaLabel: "Player" });
  const aside = el("aside");
  const heading = pageHeading(`Track of ${recording.id}`, [HELP], back);
  root.className = "recording track";
  fill(root, el("div", "first-screen", heading, el("div", "workbench", theatre, aside)));
  const [track, { player, stage }] = await Promise.all([
    get("track", { recording: key }),
    videoScreen(key, theatre, signal),
  ]);

  const open = new OpenTrack(key, track, player);
  unsaved.push(() => open.saving > 0 || open.holding);
  stage.orient(recording.view);
  stage.update({
    usable: [{ startS: 0, endS: player.durationS }],
    decorate: (context) => drawHandles(context, open, stage),
  });
  open.watch(() => stage.update({ poses: open.track.poses }));
  // A joint that was moved by keys is dropped when its frame is left.
  player.watch(() => open.held?.frame !== player.frame && open.drop());
  const letGo = listenForPointers(open, stage);

  const controls = playerControls(player);
  const [moments, zoom] = [momentsTool(open, stage), zoomTool(open, stage)];
  const [joint, stretch] = [jointTool(open, stage), stretchTool(open)];
  const edits = editsTool(open, stage, `${recording.id}-corrections.csv`);
  const cancel = () => {
    letGo();
    if (open.holding) open.update({ held: null });
  };
  const shortcuts = [
    ...[controls, moments, zoom, joint, stretch, edits].flatMap((tool) => tool.shortcuts),
    { key: "Escape", label: "Leave the joint where it was", action: cancel },
    { key: "?", label: "This list", action: () => help.click() },
  ];
  const help = iconButton("keys", "Keyboard shortcuts", () => showShortcuts(shortcuts));
  listenForShortcuts(shortcuts, signal);
  /** @param {KeyboardEvent} event */
  const onUndoKey = (event) => {
    const once = !event.repeat && !event.shiftKey && !document.querySelector("dialog[open]");
    if ((event.ctrlKey || event.metaKey) && event.key === "z" && once) open.undo();
  };
  addEventListener("keydown", onUndoKey, { signal });

  const position = el("div", "position", scrubber(player));
  fill(
    theatre,
    stage.element,
    position,
    controls.element,
    el("div", "marking", moments.element, zoom.element, help),
  );
  const fields = el(
    "div",
    "fields",
    joint.element,
    stretch.element,
    !track.carries && el("p", "warning", NO_FLOW),
  );
  fill(aside, card("Correct", fields), edits.element);
}
