import { addShape, explain } from "./dom.js";
import { penOf } from "./evaluation_data.js";
import { Figure, INK, nthPen, scoreScale, shortened, textWidth } from "./figure.js";

/** @import { Canvas, Predictor, ScoredInfant, ScoreGroup } from "./evaluation_data.js" */

// More shapes than a plot has pixels would only slow the page.
const MAX_MARKS = 2000;

/**
 * @template T
 * @param {T[]} items
 */
function evenlyThinned(items) {
  const step = Math.ceil(items.length / MAX_MARKS);
  return items.filter((_, i) => i % step === 0);
}

/**
 * Bars rise and fall from each infant's threshold, which differs between folds if it was learned.
 * @param {Figure} figure
 * @param {ScoredInfant[]} infants
 * @param {string[]} classes
 */
function drawBars(figure, infants, classes) {
  const slot = (figure.right - figure.left) / infants.length;
  const gap = slot > 4 ? 0.2 * slot : 0;
  infants.forEach(({ name, label, predicted, score, threshold }, i) => {
    const [top, bottom] = [figure.y(score), figure.y(threshold)].sort((a, b) => a - b);
    const bar = addShape(figure.svg, "rect", {
      class: "bar",
      x: (figure.left + i * slot + gap / 2).toFixed(2),
      y: top,
      width: (slot - gap).toFixed(2),
      height: Math.max(bottom - top, 1.5).toFixed(2),
      fill: nthPen(label).colour,
      "fill-opacity": classes.length > 2 && predicted !== label ? 0.35 : 1,
    });
    const answer = `labelled ${classes[label]}, predicted ${classes[predicted]}`;
    explain(bar, `${name}: ${score.toPrecision(3)}, ${answer}`);
  });
  const steps = infants.map(({ threshold }) => `V${figure.y(threshold)}h${slot}`);
  figure.stroke(`M${figure.left},${figure.y(infants[0].threshold)}${steps.join("")}`, {
    colour: INK,
  });
}

/**
 * @param {Canvas} canvas
 * @param {Predictor} predictor
 */
export function drawInfants(canvas, predictor) {
  const { classes } = canvas.data;
  const several = classes.length > 2;
  const infants = [...predictor.infants].sort(
    (a, b) => (several ? a.label - b.label : 0) || a.threshold - b.threshold || a.score - b.score,
  );
  const y = scoreScale(infants.flatMap(({ score, threshold }) => [score, threshold]));
  const figure = new Figure(canvas, `Each infant's score: ${predictor.name}`, { height: 190, y });
  drawBars(figure, evenlyThinned(infants), classes);
  if (several) figure.axisTitles("Infants; pale if given another class", "Score for its own class");
  else figure.axisTitles("Infants; above the line is predicted positive", "Score");
  figure.right = Math.min(figure.right, figure.left + 380);
  classes.forEach((name, label) => {
    const own = infants.filter((infant) => infant.label === label);
    const right = own.filter((infant) => infant.predicted === label).length;
    figure.key({ colour: nthPen(label).colour }, name, `${right} of ${own.length} right`, 10);
  });
}

/**
 * A box from quartile to quartile, with every infant as a dot.
 * @param {Figure} figure
 * @param {ScoreGroup} group
 * @param {number} y
 * @param {string} colour
 */
function drawBox(figure, group, y, colour) {
  const goldenRatio = 0.618; // Its multiples scatter evenly.
  const x = figure.x(group.lower_quartile);
  const width = Math.max(figure.x(group.upper_quartile) - x, 1).toFixed(2);
  const box = { x, y: y - 13, width, height: 26, rx: 2 };
  addShape(figure.svg, "rect", { ...box, fill: colour, "fill-opacity": 0.15, stroke: colour });
  evenlyThinned(group.scores).forEach((score, i) => {
    const cy = (y + 18 * (((0.5 + i * goldenRatio) % 1) - 0.5)).toFixed(1);
    addShape(figure.svg, "circle", { cx: figure.x(score), cy, r: 2.2, fill: colour, opacity: 0.6 });
  });
  figure.stroke(`M${figure.x(group.median)},${y - 15}v30`, { colour: INK }, 2);
}

/**
 * @param {Canvas} canvas
 * @param {Predictor} predictor
 * @param {number} item
 */
export function drawGroups(canvas, predictor, item) {
  const rowPx = 42;
  const { column, within, groups } = predictor.groupings[item];
  const left = Math.min(
    Math.max(...groups.map((g) => textWidth(g.name))) + 18,
    0.35 * canvas.width,
  );
  const area = {
    height: rowPx * groups.length,
    x: scoreScale(groups.flatMap((g) => g.scores)),
    left,
  };
  const among = within === null ? "" : `, within ${canvas.data.classes[within]}`;
  const figure = new Figure(canvas, `${predictor.name} by ${column}${among}`, area);
  figure.axisTitles("Score, with median and quartiles");
  groups.forEach((group, row) => {
    const y = figure.top + rowPx * (row + 0.5);
    figure.text(shortened(group.name, left - 10), left - 10, y + 4, {
      fill: INK,
      "text-anchor": "end",
    });
    drawBox(figure, group, y, penOf(canvas.data, predictor).colour);
  });
}
