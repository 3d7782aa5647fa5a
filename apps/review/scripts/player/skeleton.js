import { extent } from "../../../../src/report/scripts/data.js";

/** @import { Box, Poses } from "../types.js" */

/** The report's blue and orange, lightened to stand out from a video. */
const COLOURS = { left: "#4da3ff", right: "#ff9d2e", middle: "#ffffff" };
export const OUTLINE = "#17262f";

/** @param {string[]} names */
export function colourOf(...names) {
  if (names.every((name) => name.startsWith("left_"))) return COLOURS.left;
  return names.every((name) => name.startsWith("right_")) ? COLOURS.right : COLOURS.middle;
}

/**
 * A rectangle around all the poses, for a recording without a picture.
 * @param {Poses} poses
 * @returns {Box}
 */
export function boxAround({ joints }) {
  const [[left, right], [top, bottom]] = /** @type {const} */ (["x", "y"]).map((axis) =>
    extent(joints.flatMap((joint) => joint[axis]).filter((value) => value !== null)),
  );
  const margin = 0.1 * Math.max(right - left, bottom - top);
  const [width, height] = [right - left + 2 * margin, bottom - top + 2 * margin];
  return { x: left - margin, y: top - margin, width, height };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Poses} poses
 * @param {number} frame
 * @param {DOMMatrix} toCanvas
 */
export function drawSkeleton(context, { joints, bones }, frame, toCanvas) {
  const points = joints.map(({ x, y }) =>
    typeof x[frame] === "number" && typeof y[frame] === "number"
      ? toCanvas.transformPoint({ x: x[frame], y: y[frame] })
      : null,
  );
  /** @type {(path: Path2D, colour: string, width: number) => void} */
  const stroke = (path, colour, width) => {
    Object.assign(context, { strokeStyle: colour, lineWidth: width * devicePixelRatio });
    context.stroke(path);
  };
  /** @param {number} index */
  const uncertain = (index) => joints[index].uncertain?.[frame] === "1";
  context.lineCap = "round";
  for (const [a, b] of bones) {
    const [from, to] = [points[a], points[b]];
    if (!from || !to) continue;
    const path = new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`);
    context.setLineDash(
      uncertain(a) || uncertain(b) ? [3, 7].map((px) => px * devicePixelRatio) : [],
    );
    stroke(path, OUTLINE, 4);
    stroke(path, colourOf(joints[a].name, joints[b].name), 2.5);
  }
  context.setLineDash([]);
  for (const [index, point] of points.entries()) {
    if (!point) continue;
    const { name } = joints[index];
    const path = new Path2D();
    const radius = /nose|eye|ear/.test(name) ? 2.5 : 4.5;
    path.arc(
      point.x,
      point.y,
      (uncertain(index) ? 1.6 : 1) * radius * devicePixelRatio,
      0,
      2 * Math.PI,
    );
    if (uncertain(index)) {
      stroke(path, OUTLINE, 4);
      stroke(path, colourOf(name), 2);
    } else {
      stroke(path, OUTLINE, 2);
      context.fillStyle = colourOf(name);
      context.fill(path);
    }
  }
}
