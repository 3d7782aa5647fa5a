import { extent, holding, leftOut, nearestIndex, SIDES, unpack } from "./data.js";
import { addShape, byId } from "./dom.js";

/** @import { ReportData } from "./data.js" */
/** @import { Playhead } from "./playhead.js" */
/** @typedef {Record<string, { x: number[], y: number[] }>} JointPaths In trunk lengths. */

const LIMB_CHAINS = [
  ["shoulder", "elbow", "wrist"],
  ["hip", "knee", "ankle"],
];
const TRUNK_OUTLINE = ["left_shoulder", "right_shoulder", "right_hip", "left_hip"];
const LIMB_PARTS = SIDES.flatMap((side) => [`${side}_arm`, `${side}_leg`]);
const HEAD_RADIUS = 0.27;
const TRAIL_S = 1;

/**
 * An SVG path through the points, broken where one is missing.
 * @param {[number, number][]} points
 */
function pathThrough(points) {
  let command = "M";
  let path = "";
  for (const [x, y] of points) {
    if (!Number.isNaN(x)) path += `${command}${x.toFixed(3)} ${y.toFixed(3)}`;
    command = Number.isNaN(x) ? "M" : "L";
  }
  return path;
}

/**
 * A square that holds every pose of the recording, centred on the infant's midline.
 * @param {JointPaths} joints
 */
function viewOf(joints) {
  const margin = 0.45;
  const paths = Object.values(joints);
  const [left, right] = extent([0, ...paths.flatMap(({ x }) => extent(x)).filter(Number.isFinite)]);
  const [top, bottom] = extent([0, ...paths.flatMap(({ y }) => extent(y)).filter(Number.isFinite)]);
  const side = Math.max(-2 * left, 2 * right, bottom - top) + 2 * margin;
  return `${-side / 2} ${(top + bottom - side - HEAD_RADIUS) / 2} ${side} ${side}`;
}

/**
 * @param {{ shape: SVGElement, path: JointPaths[string] }[]} dots
 * @param {number} frame
 */
function moveDots(dots, frame) {
  for (const { shape, path } of dots) {
    const seen = Number.isFinite(path?.x[frame]);
    shape.style.display = seen ? "" : "none";
    if (seen) {
      shape.setAttribute("cx", path.x[frame].toFixed(3));
      shape.setAttribute("cy", path.y[frame].toFixed(3));
    }
  }
}

/**
 * Adds the figure's shapes, and returns what moves them to a frame.
 * @param {SVGSVGElement} svg
 * @param {JointPaths} joints
 * @returns {(frame: number) => void}
 */
function addFigure(svg, joints) {
  const head = addShape(svg, "circle", { class: "head", r: HEAD_RADIUS });
  const trunk = addShape(svg, "path", { class: "trunk" });
  const limbs = SIDES.flatMap((side) =>
    LIMB_CHAINS.map((chain) => ({
      names: chain.map((joint) => `${side}_${joint}`),
      shape: addShape(svg, "path", { class: `limb ${side}` }),
    })),
  );
  const dots = limbs
    .flatMap(({ names }) => names)
    .map((name) => {
      const side = name.split("_")[0];
      const shape = addShape(svg, "circle", {
        class: `joint ${side}`,
        r: 0.05,
        "data-joint": name,
      });
      return { shape, path: joints[name] };
    });
  dots.push({ shape: head, path: joints.nose ?? joints.head });

  return (frame) => {
    /** @type {(name: string) => [number, number]} */
    const at = (name) => [joints[name].x[frame], joints[name].y[frame]];
    const corners = TRUNK_OUTLINE.map(at);
    trunk.setAttribute("d", corners.flat().some(Number.isNaN) ? "" : `${pathThrough(corners)}Z`);
    for (const { names, shape } of limbs) shape.setAttribute("d", pathThrough(names.map(at)));
    moveDots(dots, frame);
  };
}

/**
 * Like `addFigure`, for the centres of six body parts.
 * @param {SVGSVGElement} svg
 * @param {JointPaths} parts
 * @returns {(frame: number) => void}
 */
function addParts(svg, parts) {
  const dots = [
    { name: "head", class: "head", r: HEAD_RADIUS },
    { name: "trunk", class: "trunk", r: 0.34 },
    ...LIMB_PARTS.map((name) => ({ name, class: `joint ${name.split("_")[0]}`, r: 0.1 })),
  ].map(({ name, ...looks }) => ({
    shape: addShape(svg, "circle", { ...looks, "data-joint": name }),
    path: parts[name],
  }));
  return (frame) => moveDots(dots, frame);
}

/**
 * Adds the paths of the wrists and ankles or of the limbs' centres, and returns what draws them
 * over a range of frames.
 * @param {SVGSVGElement} svg
 * @param {JointPaths} joints
 * @param {string} className
 * @returns {(first: number, last: number) => void}
 */
function addTrails(svg, joints, className) {
  const trails = SIDES.flatMap((side) =>
    (joints.trunk ? ["arm", "leg"] : ["wrist", "ankle"]).map((joint) => ({
      ...joints[`${side}_${joint}`],
      shape: addShape(svg, "path", { class: `trail ${side} ${className}` }),
    })),
  );
  return (first, last) => {
    for (const { x, y, shape } of trails) {
      shape.setAttribute(
        "d",
        pathThrough(x.slice(first, last + 1).map((v, i) => [v, y[first + i]])),
      );
    }
  };
}

/**
 * Says over the figure why the moment is not, or not wholly, trusted.
 * @param {ReportData} data
 * @param {JointPaths} joints
 * @param {Playhead} playhead
 */
function showTrust(data, joints, playhead) {
  const limbJoints = joints.trunk
    ? LIMB_PARTS
    : SIDES.flatMap((side) => LIMB_CHAINS.flat().map((joint) => `${side}_${joint}`));
  const stage = byId("stage", HTMLElement);
  const note = byId("stage-note", HTMLElement);
  const partialNote = `${joints.trunk ? "Parts" : "Joints"} that are not drawn were left out`;
  const gaps = leftOut(data);
  // Frame times are rounded to milliseconds, and stretches begin on a frame.
  const roundingS = 0.001;
  playhead.watch(() => {
    const isNow = holding(playhead.timeS + roundingS);
    const untrusted = gaps.some(isNow);
    const reasons = new Set(data.findings.filter(isNow).map(({ label }) => label));
    const partial = limbJoints.some((name) => Number.isNaN(joints[name].x[playhead.frame]));
    stage.classList.toggle("hatched", untrusted);
    const leftOutNote = ["Left out", ...reasons].join(" · ");
    note.textContent = untrusted ? leftOutNote : partialNote;
    note.hidden = !untrusted && !partial;
  });
}

/**
 * @param {ReportData} data
 * @param {Playhead} playhead
 */
export function showSkeleton(data, playhead) {
  /** @type {JointPaths} */
  const joints = {};
  for (const [name, { x, y }] of Object.entries(data.poses.joints)) {
    joints[name] = { x: unpack(x), y: unpack(y) };
  }
  const svg = byId("skeleton", SVGSVGElement);
  svg.setAttribute("viewBox", viewOf(joints));
  const drawWholePaths = addTrails(svg, joints, "print-only");
  addEventListener("beforeprint", () => drawWholePaths(0, playhead.timesS.length - 1));
  const drawTrails = addTrails(svg, joints, "screen-only");
  const drawFigure = (joints.trunk ? addParts : addFigure)(svg, joints);
  playhead.watch(() => {
    drawTrails(nearestIndex(playhead.timesS, playhead.timeS - TRAIL_S), playhead.frame);
    drawFigure(playhead.frame);
  });
  showTrust(data, joints, playhead);
  byId("thinned", HTMLElement).hidden = !data.poses.thinned;
}
