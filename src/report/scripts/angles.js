import { extent, leftOut, nearestIndex, SIDES, unpackSignal } from "./data.js";
import { add, addTitledFigure, byId } from "./dom.js";
import { Plot } from "./plot.js";
import { pagedTimeAxis } from "./time.js";

/** @import { Curve, ReportData } from "./data.js" */
/** @import { Playhead } from "./playhead.js" */
/** @import { Axis } from "./plot.js" */

const ANGLE_PLOTS = [
  { joint: "shoulder", label: "Shoulder", hint: "0° is the arm at the side" },
  { joint: "elbow", label: "Elbow", hint: "180° is straight" },
  { joint: "hip", label: "Hip", hint: "180° is in line with the trunk" },
  { joint: "knee", label: "Knee", hint: "180° is straight" },
];

const ZOOM_WINDOWS = [
  { lengthS: 600, label: "10 minutes" },
  { lengthS: 120, label: "2 minutes" },
  { lengthS: 30, label: "30 seconds" },
  { lengthS: 10, label: "10 seconds" },
];

// A longer recording opens zoomed in, since its curves would run together.
const LONGEST_LEGIBLE_S = 600;
// A thinned curve is not zoomed in on so far that it turns angular.
const FEWEST_VALUES_IN_VIEW = 150;

/**
 * 0 to 180 degrees, or more if the curves need it.
 * @param {Curve[]} curves
 * @returns {Axis}
 */
function angleAxis(curves) {
  const [least, most] = extent([0, 180, ...curves.flatMap(({ ys }) => ys)]);
  const low = 45 * Math.floor(least / 45);
  const high = 45 * Math.ceil(most / 45);
  const ticks = [-180, -90, 0, 90, 180, 270, 360]
    .filter((value) => value >= low && value <= high)
    .map((value) => ({ value, label: `${value}°` }));
  return { low, high, ticks };
}

/**
 * Adds one joint's figure, and returns what shows the playhead in it, along an axis of time.
 * @param {ReportData} data
 * @param {Playhead} playhead
 * @param {typeof ANGLE_PLOTS[number]} subject
 * @returns {(x: Axis) => void}
 */
function addAngleFigure(data, playhead, { joint, label, hint }) {
  const { figure, caption } = addTitledFigure(byId("angle-plots", HTMLElement), label);
  add(caption, "span", "note hint", hint);
  const readouts = SIDES.map((side) => add(caption, "span", `readout screen-only ${side}`));
  const curves = SIDES.map((side) => unpackSignal(data.anglesDeg[`${side}_${joint}`]));
  const y = angleAxis(curves);
  const cursor = add(figure, "div", "cursor");

  /** @type {Plot | undefined} */
  let plot;
  return (x) => {
    if (plot?.x.low !== x.low || plot.x.high !== x.high) {
      plot?.element.remove();
      plot = new Plot(figure, `${label} angles over time`, x, y);
      plot.line(curves[1], "right");
      plot.line(curves[0], "left");
      plot.hatch(leftOut(data));
      plot.onPoint((timeS) => playhead.seek(timeS));
      plot.element.append(cursor);
    }
    cursor.style.left = plot.position(playhead.timeS);
    curves.forEach(({ xs, ys }, i) => {
      // A thinned curve holds extremes, not the angle of the moment.
      if (xs.length < playhead.timesS.length) return;
      const angleDeg = ys[nearestIndex(xs, playhead.timeS)];
      const value = Number.isNaN(angleDeg) ? "–" : `${Math.round(angleDeg)}°`;
      readouts[i].textContent = `${["L", "R"][i]} ${value}`;
    });
  };
}

/**
 * @param {ReportData} data
 * @param {Playhead} playhead
 */
export function showAngles(data, playhead) {
  const zoom = byId("zoom", HTMLSelectElement);
  const shortestS = FEWEST_VALUES_IN_VIEW * data.anglesDeg.left_elbow.stepS;
  zoom.add(new Option("Whole recording", String(data.durationS)));
  for (const { lengthS, label } of ZOOM_WINDOWS) {
    if (lengthS >= shortestS && 1.5 * lengthS < data.durationS) {
      zoom.add(new Option(label, String(lengthS)));
    }
  }
  byId("zoom-choice", HTMLElement).hidden = zoom.length === 1;
  if (data.durationS > LONGEST_LEGIBLE_S) zoom.selectedIndex = zoom.length - 1;

  const figures = ANGLE_PLOTS.map((subject) => addAngleFigure(data, playhead, subject));
  const shown = byId("zoom-shown", HTMLElement);
  const update = () => {
    const lengthS = Number(zoom.value);
    const x = pagedTimeAxis(playhead.timeS, lengthS, data.durationS);
    shown.textContent = lengthS < data.durationS ? "Only part of the recording is shown." : "";
    for (const show of figures) show(x);
  };
  zoom.addEventListener("change", update);
  playhead.watch(update);
}
