import { drawMoments, momentsTop } from "./attention.js";
import { extent, leftOut, unpackSignal } from "./data.js";
import { add, byId } from "./dom.js";
import { drawScores } from "./models.js";
import { Plot } from "./plot.js";
import { timeAxis } from "./time.js";

/** @import { Curve, ReportData, Stretch } from "./data.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Axis } from "./plot.js" */
/** @typedef {(label: string, className: string, description: string, high?: number) => Plot} NewLane */

const LIMB_LANES = [
  { name: "left_arm", label: "Left arm", side: "left" },
  { name: "right_arm", label: "Right arm", side: "right" },
  { name: "left_leg", label: "Left leg", side: "left" },
  { name: "right_leg", label: "Right leg", side: "right" },
];

/**
 * A curve at `height` across the gaps of another, which would otherwise pass for stillness.
 * @param {Curve} curve
 * @param {number} height
 * @returns {Curve}
 */
function untracked({ xs, ys }, height) {
  const besideGap = ys.map((y, i) => [ys[i - 1], y, ys[i + 1]].some(Number.isNaN));
  return { xs, ys: besideGap.map((gap) => (gap ? height : Number.NaN)) };
}

/**
 * @param {Element} lanes
 * @param {{ label: string, className: string, description: string, x: Axis, high: number }} lane
 */
export function addLane(lanes, { label, className, description, x, high }) {
  const lane = add(lanes, "div", `lane ${className}`);
  add(lane, "span", "name", label);
  return new Plot(lane, description, x, { low: 0, high, ticks: [] });
}

/**
 * Adds a lane for each limb and each model.
 * @param {ReportData} data
 * @param {NewLane} newLane
 * @returns {number} The speed at the top of the limbs' lanes.
 */
export function addMovementLanes(data, newLane) {
  const curves = LIMB_LANES.map(({ name }) => unpackSignal(data.activity[name]));
  // A floor under the scale keeps a still infant's tracking noise from looking like movement.
  const topSpeed = Math.max(1, Math.ceil(2 * extent(curves.flatMap(({ ys }) => ys))[1]) / 2);
  LIMB_LANES.forEach(({ label, side }, i) => {
    const plot = newLane(label, side, `${label}: speed over time`, topSpeed);
    plot.area(untracked(curves[i], topSpeed), "untracked");
    plot.area(curves[i], side);
    plot.hatch(leftOut(data));
  });
  data.models.forEach(({ simulated, windows, attention }, i) => {
    const moments = attention?.moments ?? [];
    const label = (/** @type {string} */ name) =>
      `${name} ${i + 1}${simulated ? "\n(simulated)" : ""}`;
    if (windows.length > 0) {
      const description = `${label("Model")}: window scores over time`;
      drawScores(newLane(label("Model"), "scored", description, 1), data, windows);
    }
    if (moments.length > 0) {
      const description = `${label("Model")}: attention over time`;
      const plot = newLane(label("Attention"), "attending", description, momentsTop(moments));
      drawMoments(plot, data, moments);
    }
  });
  return topSpeed;
}

/**
 * @param {Stretch[]} stretches The most active first.
 * @param {NewLane} newLane
 */
export function addActiveLane(stretches, newLane) {
  if (stretches.length === 0) return;
  const active = newLane("Most active", "marks", "When the infant was most active");
  stretches.forEach((stretch, i) => {
    active.band(stretch, "active", `Most active stretch ${i + 1}`, String(i + 1));
  });
}

/**
 * @param {ReportData} data
 * @param {Playhead} playhead
 */
export function showTimeline(data, playhead) {
  const lanes = byId("lanes", HTMLElement);
  const x = timeAxis(0, data.durationS);
  /** @type {NewLane} */
  const newLane = (label, className, description, high = 1) => {
    const plot = addLane(lanes, { label, className, description, x, high });
    plot.onPoint((timeS) => playhead.seek(timeS));
    return plot;
  };

  addActiveLane(data.active, newLane);
  byId("activity-scale", HTMLElement).textContent = String(addMovementLanes(data, newLane));
  const findings = newLane("Findings", "marks", "When the quality checks found something");
  for (const finding of data.findings) findings.band(finding, "finding", finding.label);

  const cursor = add(add(lanes, "div", "cursor-track"), "div", "cursor");
  playhead.watch(() => {
    cursor.style.left = findings.position(playhead.timeS);
  });
}
