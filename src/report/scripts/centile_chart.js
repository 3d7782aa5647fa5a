import { add, byId } from "./dom.js";
import { Figure, MUTED, nthPen, roundScale, showFigure } from "./figure.js";

/**
 * What reference_report.cpp writes.
 *
 * @typedef {object} CentileChart
 * @property {string} name
 * @property {string} label
 * @property {string} unit
 * @property {{ agesDays: number[], curves: number[][] }[]} pieces
 *   For each range of ages that is covered: the 5th, 25th, 50th, 75th and 95th centiles.
 * @property {[number, number][]} [dots] The reference's recordings: age in days, and value.
 * @property {{ ageDays: number, value: number, low: number | null, high: number | null }} [own]
 */

const CENTILE_PENS = [
  { name: "50th centile", dash: "", thickness: 2.5 },
  { name: "25th and 75th", dash: "", thickness: 1 },
  { name: "5th and 95th", dash: "5 3", thickness: 1 },
];

/**
 * @param {import("./figure.js").Sheet} sheet
 * @param {CentileChart} chart
 */
function drawCentileChart(sheet, { label, unit, pieces, dots = [], own }) {
  const ownValues = own ? [own.value, own.low ?? own.value, own.high ?? own.value] : [];
  const figure = new Figure(sheet, `${label} by age`, {
    height: 300,
    x: roundScale(
      [...pieces.flatMap((p) => p.agesDays), ...dots.map(([d]) => d)].map((d) => d / 7),
    ),
    y: roundScale([
      ...pieces.flatMap((p) => p.curves.flat()),
      ...dots.map(([, v]) => v),
      ...ownValues,
    ]),
  });
  for (const [days, value] of dots) figure.dot(figure.x(days / 7), figure.y(value), MUTED, 2.5);
  const { colour } = nthPen(0);
  for (const { agesDays, curves } of pieces) {
    curves.forEach((values, curve) => {
      const { dash, thickness } = CENTILE_PENS[Math.abs(curve - 2)];
      figure.line(
        values.map((value, i) => [agesDays[i] / 7, value]),
        { colour, dash },
        thickness,
      );
    });
  }
  figure.axisTitles("Weeks after term", unit);
  for (const { name, dash, thickness } of CENTILE_PENS)
    figure.key({ colour, dash }, name, "", thickness);
  if (!own) return;
  const [weeks, pen] = [own.ageDays / 7, nthPen(1)];
  figure.line(
    [
      [weeks, ownValues[1]],
      [weeks, ownValues[2]],
    ],
    pen,
    2,
  );
  figure.dot(figure.x(weeks), figure.y(own.value), pen.colour, 6);
  figure.markKey({ r: 5, fill: pen.colour }, "This recording, with its 95% interval");
}

/** @param {{ simulated: boolean, charts: CentileChart[] }} data */
export function showCentileCharts(data) {
  const choice = byId("chart-measure", HTMLSelectElement);
  const parent = byId("centile-chart", HTMLElement);
  choice.append(...data.charts.map(({ name, label }) => new Option(label, name)));
  choice.selectedIndex = Math.max(
    data.charts.findIndex(({ name }) => name.endsWith("speed_mean")),
    0,
  );
  choice.onchange = showFigure(parent, (width) => {
    const chart = data.charts[choice.selectedIndex];
    if (chart) drawCentileChart({ parent, width, data }, chart);
    else add(parent, "p", "note", "No measure of this recording has a chart.");
  });
}
