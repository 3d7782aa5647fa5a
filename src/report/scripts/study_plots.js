import { add, explain } from "./dom.js";
import { Figure, INK, MUTED, nthPen, roundScale, shortened } from "./figure.js";
import { formatMeasure } from "./study_data.js";
import { dotsOf } from "./study_glance.js";

/** @import { Sheet } from "./figure.js" */
/** @import { Recording, Study } from "./study_data.js" */

/**
 * What the study's plots show.
 * @typedef {object} PlotChoice
 * @property {number} measure
 * @property {Study["groupings"][number] | undefined} grouping
 * @property {string} infant Its recordings stand out.
 * @property {(infant: string) => void} chooseInfant
 */

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} infantOf
 */
function byInfant(items, infantOf) {
  /** @type {Map<string, T[]>} */
  const infants = new Map();
  for (const item of items)
    infants.set(infantOf(item), [...(infants.get(infantOf(item)) ?? []), item]);
  return infants;
}

/**
 * @param {Sheet} sheet
 * @param {Study} study
 * @param {PlotChoice} choice
 */
export function drawByAge(
  sheet,
  { measures, recordings },
  { measure, grouping, infant, chooseInfant },
) {
  const { label, unit } = measures[measure];
  const { recordings: known, xs, ys } = dotsOf(recordings, measure);
  if (known.length === 0) {
    add(sheet.parent, "p", "note", "No recording has both an age and this measure.");
    return;
  }
  const groupOf = new Map(recordings.map((r, row) => [r, grouping ? grouping.groupOf[row] : 0]));
  const colourAt = (/** @type {number} */ i) => {
    const group = groupOf.get(known[i]) ?? null;
    return group === null ? MUTED : nthPen(group).colour;
  };
  const figure = new Figure(sheet, `${label} by age`, {
    height: 320,
    x: roundScale(xs),
    y: roundScale(ys),
  });
  const visits = byInfant([...known.keys()], (i) => known[i].infant);
  const pathOf = (/** @type {number[]} */ own) =>
    own.map((i) => /** @type {[number, number]} */ ([xs[i], ys[i]]));
  for (const own of visits.values()) {
    if (own.length > 1) figure.line(pathOf(own), { colour: colourAt(own[0]) }, 0.4);
  }
  const chosen = visits.get(infant) ?? [];
  if (chosen.length > 1) figure.line(pathOf(chosen), { colour: INK }, 2);
  for (const i of [...[...known.keys()].filter((i) => known[i].infant !== infant), ...chosen]) {
    const own = known[i].infant === infant;
    const dot = figure.dot(
      figure.x(xs[i]),
      figure.y(ys[i]),
      colourAt(i),
      own ? 5.5 : known.length > 500 ? 2.5 : 4,
    );
    if (own) dot.setAttribute("stroke", INK);
    explain(dot, known[i].id);
    dot.onclick = () => chooseInfant(known[i].infant);
  }
  figure.axisTitles("Weeks after term", unit);
  grouping?.groups.forEach((name, group) => {
    figure.markKey({ r: 4, fill: nthPen(group).colour }, `${grouping.name}: ${name}`);
  });
  if (chosen.length > 0) figure.markKey({ r: 5, fill: "none", stroke: INK }, `Infant ${infant}`);
}

/**
 * @param {number[]} sorted
 * @param {number} share
 */
function quantileOf(sorted, share) {
  const rank = share * (sorted.length - 1);
  const below = sorted[Math.floor(rank)];
  return below + (rank % 1) * (sorted[Math.ceil(rank)] - below);
}

/**
 * A row for each group, with a dot for each infant's mean, so that repeated visits count once.
 * @param {Sheet} sheet
 * @param {Study} study
 * @param {PlotChoice} choice
 */
export function drawByGroup(sheet, { measures, recordings }, { measure, grouping }) {
  if (!grouping) return;
  const { label, unit } = measures[measure];
  const means = grouping.groups.map((_, group) => {
    const own = recordings.filter(
      (r, row) => grouping.groupOf[row] === group && typeof r.measures[measure] === "number",
    );
    const meanOf = (/** @type {Recording[]} */ visits) =>
      visits.reduce((sum, r) => sum + Number(r.measures[measure]), 0) / visits.length;
    return [...byInfant(own, (r) => r.infant).values()].map(meanOf).sort((a, b) => a - b);
  });
  if (means.flat().length === 0) return;
  const [rowPx, left] = [44, Math.min(150, sheet.width / 3)];
  const figure = new Figure(sheet, `${label} by ${grouping.name}`, {
    height: rowPx * means.length,
    x: roundScale(means.flat()),
    left,
  });
  means.forEach((values, group) => {
    const y = figure.top + rowPx * (group + 0.5);
    figure.text(shortened(grouping.groups[group], left - 8), 0, y - 2, { fill: INK });
    figure.text(`${values.length} infant${values.length === 1 ? "" : "s"}`, 0, y + 12);
    values.forEach((value, i) => {
      const scatterPx = 26 * (((i * 0.618) % 1) - 0.5);
      figure.dot(figure.x(value), y + scatterPx, nthPen(group).colour, 3);
    });
    if (values.length === 0) return;
    const [low, median, high] = [0.25, 0.5, 0.75].map((share) => quantileOf(values, share));
    figure.stroke(
      `M${figure.x(low)},${y}H${figure.x(high)}M${figure.x(median)},${y - 16}v32`,
      { colour: INK },
      2,
    );
    explain(/** @type {Element} */ (figure.svg.lastChild), `Median ${formatMeasure(median)}`);
  });
  figure.axisTitles(`Each infant's mean over all ages${unit === "" ? "" : `, ${unit}`}`);
  figure.key({ colour: INK }, "Median and quartiles", "");
}
