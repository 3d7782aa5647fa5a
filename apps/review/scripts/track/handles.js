import { colourOf, OUTLINE } from "../player/skeleton.js";

/** @import { Stage } from "../player/stage.js" */
/** @import { Point } from "../types.js" */
/** @import { OpenTrack } from "./open_track.js" */

/** How near to a joint a pointer takes hold of it, and how far it must go to move it. */
const REACH_PX = { mouse: 16, touch: 30 };
const SLOP_PX = 3;

/** @type {Record<string, [number, number]>} To the right, and down. */
export const NUDGES = { A: [-1, 0], D: [1, 0], W: [0, -1], S: [0, 1] };

/** @type {(a: Point, b: Point) => number} */
const between = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @param {string} name The face's points are seldom worth correcting, and would be in the way. */
export function isOfBody(name) {
  return !/nose|eye|ear|head|neck/.test(name);
}

/**
 * The joints that can be taken hold of, on the canvas. The chosen one comes first.
 * @param {OpenTrack} open
 * @param {Stage} stage
 */
function handlesOf(open, stage) {
  const names = open.track.poses.joints.map(({ name }) => name);
  return [open.joint, ...names.filter((name) => isOfBody(name) && name !== open.joint)].map(
    (name) => {
      const place = open.placeOf(name);
      const { x, y } = stage.posesToCanvas.transformPoint(place);
      return { name, x, y, missing: place.missing };
    },
  );
}

/**
 * A missing joint is a cross where it was last seen, and the chosen one has a square.
 * @param {CanvasRenderingContext2D} context
 * @param {OpenTrack} open
 * @param {Stage} stage
 */
export function drawHandles(context, open, stage) {
  if (open.player.playing) return;
  context.globalAlpha = 1;
  for (const { name, x, y, missing } of handlesOf(open, stage)) {
    const arm = 5 * devicePixelRatio;
    const path = new Path2D();
    if (missing || open.held?.joint === name) {
      path.addPath(
        new Path2D(
          `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`,
        ),
      );
    }
    if (name === open.joint) path.rect(x - 3 * arm, y - 3 * arm, 6 * arm, 6 * arm);
    for (const [strokeStyle, width] of Object.entries({ [OUTLINE]: 4, [colourOf(name)]: 2 })) {
      Object.assign(context, { strokeStyle, lineWidth: width * devicePixelRatio });
      context.stroke(path);
    }
  }
}

/**
 * Holds the chosen joint at a point of the canvas, or as near as the picture reaches.
 * @param {OpenTrack} open
 * @param {Stage} stage
 * @param {Point} onCanvas
 */
function hold(open, stage, onCanvas) {
  const { x, y } = stage.posesToCanvas.inverse().transformPoint(onCanvas);
  const within = {
    x: Math.min(Math.max(x, 0), stage.box.width - 1),
    y: Math.min(Math.max(y, 0), stage.box.height - 1),
  };
  open.update({ held: { ...within, joint: open.joint, frame: open.player.frame } });
}

/**
 * Moves the chosen joint on the screen, without dropping it.
 * @param {OpenTrack} open
 * @param {Stage} stage
 * @param {number[]} step To the right and down, in the screen's pixels.
 */
export function nudge(open, stage, [right, down]) {
  open.player.run(false);
  const { x, y } = stage.posesToCanvas.transformPoint(open.placeOf(open.joint));
  hold(open, stage, { x: x + right * devicePixelRatio, y: y + down * devicePixelRatio });
}

/**
 * One pointer drags a joint or else the picture. Two pinch it, and the wheel zooms.
 * @param {OpenTrack} open
 * @param {Stage} stage
 */
export function listenForPointers(open, stage) {
  const { canvas } = stage;
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** @type {{ handle: Point, start: Point, moved: boolean } | null} */
  let drag = null;
  const letGo = () => {
    if (drag?.moved) open.update({ held: null });
    drag = null;
  };
  const grip = () => {
    const [a, b = a] = [...pointers.values()];
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, span: between(a, b) };
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    const start = stage.onCanvas(event);
    pointers.set(event.pointerId, start);
    canvas.setPointerCapture(event.pointerId);
    if (pointers.size > 1) return letGo();
    if (open.player.playing) return open.player.run(false);
    open.drop();
    const reach = REACH_PX[event.pointerType === "touch" ? "touch" : "mouse"] * devicePixelRatio;
    // Of two joints in one place, the chosen one is taken.
    const away = (/** @type {Point & { name: string }} */ joint) =>
      between(joint, start) - (joint.name === open.joint ? reach / 3 : 0);
    const [handle] = handlesOf(open, stage).sort((a, b) => away(a) - away(b));
    if (between(handle, start) > reach) return;
    drag = { handle, start, moved: false };
    open.update({ joint: handle.name });
  };
  canvas.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [before, now] = [grip(), stage.onCanvas(event)];
    pointers.set(event.pointerId, now);
    if (!drag) return stage.zoomBy(before.span > 0 ? grip().span / before.span : 1, before, grip());
    // The joint keeps its place beside the pointer, so that a finger need not hide it.
    const { handle, start } = drag;
    drag.moved ||= between(now, start) > SLOP_PX * devicePixelRatio;
    if (drag.moved)
      hold(open, stage, { x: handle.x + now.x - start.x, y: handle.y + now.y - start.y });
  };
  canvas.onpointerup = (event) => {
    pointers.delete(event.pointerId);
    if (drag?.moved) open.drop();
    drag = null;
  };
  canvas.onpointercancel = (event) => {
    pointers.delete(event.pointerId);
    letGo();
  };
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    event.preventDefault();
    stage.zoomBy(2 ** (-Math.sign(event.deltaY) / 4), stage.onCanvas(event));
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
  return letGo;
}
