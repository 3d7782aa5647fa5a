import { extent, leftOut, unpackSignal } from "./data.js";
import { add, byId } from "./dom.js";
import { drawScores } from "./models.js";
import { Plot } from "./plot.js";
import { timeAxis } from "./time.js";

/** @import { Curve, ReportData } from "./data.js" */
/** @import { Playhead } from "./playhead.js" */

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
 * @param {ReportData} data
 * @param {Playhead} playhead
 */
export function showTimeline(data, playhead) {
  const lanes = byId("lanes", HTMLElement);
  const curves = LIMB_LANES.map(({ name }) => unpackSignal(data.activity[name]));
  // A floor under the scale keeps a still infant's tracking noise from looking like movement.
  const topSpeed = Math.max(1, Math.ceil(2 * extent(curves.flatMap(({ ys }) => ys))[1]) / 2);
  byId("activity-scale", HTMLElement).textContent = String(topSpeed);
  const x = timeAxis(0, data.durationS);

  /** @type {(label: string, className: string, description: string, high?: number) => Plot} */
  const addLane = (label, className, description, high = topSpeed) => {
    const lane = add(lanes, "div", `lane ${className}`);
    add(lane, "span", "name", label);
    const plot = new Plot(lane, description, x, { low: 0, high, ticks: [] });
    plot.onPoint((timeS) => playhead.seek(timeS));
    return plot;
  };

  if (data.active.length > 0) {
    const active = addLane("Most active", "marks", "When the infant was most active");
    data.active.forEach((stretch, i) => {
      active.band(stretch, "active", `Most active stretch ${i + 1}`, String(i + 1));
    });
  }
  LIMB_LANES.forEach(({ label, side }, i) => {
    const plot = addLane(label, side, `${label}: speed over time`);
    plot.area(untracked(curves[i], topSpeed), "untracked");
    plot.area(curves[i], side);
    for (const gap of leftOut(data)) plot.band(gap, "hatched", "Left out");
  });
  data.models.forEach(({ simulated, windows }, i) => {
    if (windows.length === 0) return;
    const label = `Model ${i + 1}${simulated ? "\n(simulated)" : ""}`;
    drawScores(addLane(label, "scored", `${label}: window scores over time`, 1), data, windows);
  });
  const findings = addLane("Findings", "marks", "When the quality checks found something");
  for (const finding of data.findings) findings.band(finding, "finding", finding.label);

  const cursor = add(add(lanes, "div", "cursor-track"), "div", "cursor");
  playhead.watch(() => {
    cursor.style.left = findings.position(playhead.timeS);
  });
}
