import { leftOut, SIDES } from "./data.js";
import { add, addShape, byId, explain } from "./dom.js";
import { drawSteps, followPlayhead } from "./models.js";
import { Plot } from "./plot.js";
import { timeAxis } from "./time.js";

/** @import { Attention, ReportData } from "./data.js" */
/** @import { Playhead } from "./playhead.js" */

// A diagram of the body, head up and with the infant's left at +x, as in the player. It is no pose
// of this recording, in which joints could hide each other.
/** @type {Record<string, [number, number]>} */
const PLACES = {
  head: [0, -128],
  nose: [0, -82],
  neck: [0, -46],
  eye: [24, -126],
  ear: [56, -102],
  shoulder: [44, -46],
  elbow: [86, -10],
  wrist: [120, -52],
  hip: [30, 40],
  knee: [62, 88],
  ankle: [46, 140],
};
const BODY_LINES = [
  ["shoulder", "elbow", "wrist"],
  ["shoulder", "hip", "knee", "ankle"],
];
const LARGEST_RADIUS = 20;

// No scale ends below this many even shares, so that attention which is nearly even looks so.
const LEAST_TOP = 3;

/** @param {number[]} timesEven */
function scaleTop(timesEven) {
  return Math.ceil(timesEven.reduce((a, b) => Math.max(a, b), LEAST_TOP));
}

/** @param {string} name */
function placeOf(name) {
  const [x, y] = PLACES[name.replace(/^(left|right)_/, "")];
  return [name.startsWith("right") ? -x : x, y];
}

/**
 * @param {Element} figure
 * @param {Attention["joints"]} joints
 */
function drawJointWeights(figure, joints) {
  const svg = addShape(figure, "svg", { viewBox: "-150 -152 300 328", role: "img" });
  svg.ariaLabel = "Each joint's weight, on a diagram of the body";
  /** @param {string[]} names */
  const connect = (names) => {
    addShape(svg, "path", { class: "bone", d: `M${names.map(placeOf).join(" ")}` });
  };
  addShape(svg, "ellipse", { class: "outline", cy: -104, rx: 48, ry: 42 });
  for (const joint of ["shoulder", "hip"]) connect([`left_${joint}`, `right_${joint}`]);
  for (const side of SIDES) {
    for (const line of BODY_LINES) connect(line.map((joint) => `${side}_${joint}`));
    const at = { class: `whose ${side}`, x: side === "left" ? 110 : -110, y: 50 };
    addShape(svg, "text", at).textContent = `Infant's ${side}`;
  }
  const top = scaleTop(joints.map(({ weight }) => weight * joints.length));
  for (const { name, label, weight } of joints) {
    const [cx, cy] = placeOf(name);
    const r = LARGEST_RADIUS * Math.sqrt((weight * joints.length) / top);
    const share = `${Math.round(100 * weight)}%`;
    const side = SIDES.find((own) => name.startsWith(own)) ?? "";
    const disc = addShape(svg, "circle", { class: `disc ${side}`, cx, cy, r, "data-joint": name });
    explain(disc, `${label}: ${share}`);
    addShape(svg, "text", { x: cx, y: cy + r + 10 }).textContent = share;
  }
}

/**
 * @param {number} lowHz
 * @param {number} highHz
 * @returns {import("./plot.js").Axis}
 */
function bandAxis(lowHz, highHz) {
  const stepHz = [0.5, 1, 2, 5].find((step) => highHz / step <= 7) ?? 10;
  const ticks = [];
  for (let hz = stepHz * Math.ceil(lowHz / stepHz); hz <= highHz; hz += stepHz) {
    ticks.push({ value: hz, label: `${hz} Hz` });
  }
  return { low: lowHz, high: highHz, ticks };
}

/**
 * @param {Element} figure
 * @param {Attention} attention
 */
function drawBandWeights(figure, { joints, bands }) {
  const top = scaleTop(joints.flatMap((joint) => joint.bandsTimesEven));
  const ticks = joints.map(({ label }, row) => ({ value: joints.length - row - 0.5, label }));
  const x = bandAxis(bands[0][0], bands[bands.length - 1][1]);
  const y = { low: 0, high: joints.length, ticks };
  const plot = new Plot(figure, "Attention over frequency, for each joint", x, y);
  plot.element.style.height = `${1.05 * joints.length}rem`;
  joints.forEach(({ name, bandsTimesEven }, row) => {
    const rowY = joints.length - row;
    bands.forEach(([lowHz, highHz], i) => {
      const cell = plot.box([lowHz, highHz], [rowY - 0.95, rowY - 0.05], "cell");
      cell.dataset.joint = name;
      cell.style.setProperty("--shade", (bandsTimesEven[i] / top).toFixed(3));
    });
  });
  const key = add(figure, "p", "shades note", "0");
  add(key, "i", "");
  key.append(`${top} times an even share`);
}

/**
 * A plot's y axis for the moments' weights, in even shares.
 * @param {Attention["moments"]} moments
 */
export function momentsTop(moments) {
  return scaleTop(moments.map(([, , timesEven]) => timesEven));
}

/**
 * @param {Plot} plot
 * @param {ReportData} data
 * @param {Attention["moments"]} moments
 */
export function drawMoments(plot, data, moments) {
  const steps = moments.map(([startS, endS, score]) => ({ startS, endS, score }));
  drawSteps(plot, data, steps, "attended");
  plot.line({ xs: [0, data.durationS], ys: [1, 1] }, "middle");
  plot.hatch(leftOut(data));
  return steps;
}

/**
 * @param {Element} figure
 * @param {ReportData} data
 * @param {Attention["moments"]} moments
 * @param {Playhead} playhead
 */
function showMoments(figure, data, moments, playhead) {
  const high = momentsTop(moments);
  const ticks = (high > 8 ? [0, high] : [0, 1, high]).map((value) => ({
    value,
    label: `${value}×`,
  }));
  const x = timeAxis(0, data.durationS);
  const plot = new Plot(figure, "Attention over time", x, { low: 0, high, ticks });
  const steps = drawMoments(plot, data, moments);
  followPlayhead(plot, data, steps, playhead, (timesEven) => `${timesEven.toFixed(1)}×`);
}

/**
 * @param {ReportData} data
 * @param {Playhead} playhead
 */
export function showAttention(data, playhead) {
  data.models.forEach(({ attention }, i) => {
    if (!attention) return;
    const card = byId(`model-${i + 1}`, HTMLElement);
    const [joints, bands, moments] = ["joint", "band", "moment"].map((kind) =>
      card.querySelector(`.${kind}-weights`),
    );
    if (joints) drawJointWeights(joints, attention.joints);
    if (bands) drawBandWeights(bands, attention);
    if (moments) showMoments(moments, data, attention.moments, playhead);
  });
}
