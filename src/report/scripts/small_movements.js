import { leftOut, SIDES, unpack } from "./data.js";
import { addTitledFigure, byId } from "./dom.js";
import { Plot } from "./plot.js";
import { timeAxis } from "./time.js";

const VARIETY_PLOTS = { hip: "Hips", hand: "Hands", foot: "Feet" };

/**
 * @param {import("./data.js").ReportData} data
 * @param {import("./playhead.js").Playhead} playhead
 */
export function showSmallMovements(data, playhead) {
  const { timesS, variety } = data.smallMovements;
  const xs = unpack(timesS);
  const y = { low: 0, high: 1, ticks: [0, 0.5, 1].map((value) => ({ value, label: `${value}` })) };
  for (const [region, label] of Object.entries(VARIETY_PLOTS)) {
    const { figure } = addTitledFigure(byId("variety-plots", HTMLElement), label);
    const plot = new Plot(figure, `${label}: variety over time`, timeAxis(0, data.durationS), y);
    for (const side of SIDES) plot.line({ xs, ys: unpack(variety[`${side}_${region}`]) }, side);
    plot.hatch(leftOut(data));
    plot.onPoint((timeS) => playhead.seek(timeS));
  }
}
