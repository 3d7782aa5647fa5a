/**
 * What recording_report.cpp writes into the page.
 *
 * @typedef {{ unit: number, steps: (number | null)[] }} Packed
 * @typedef {{ startS: number, endS: number }} Stretch
 * @typedef {{ startS: number, stepS: number, values: Packed }} PackedSignal
 * @typedef {object} ReportData
 * @property {number} durationS
 * @property {Stretch[]} usable In order of time.
 * @property {Stretch[]} active The most active first.
 * @property {(Stretch & { label: string })[]} findings
 * @property {{ thinned: boolean, timesS: Packed,
 *   joints: Record<string, { x: Packed, y: Packed }> }} poses
 * @property {Record<string, PackedSignal>} anglesDeg
 * @property {Record<string, PackedSignal>} activity
 * @property {{ simulated: boolean, windows: [number, number, number][],
 *   attention?: Attention }[]} models
 *   Each window's start, end and score. Review also reads older reports, which have no attention.
 * @property {{ frequenciesHz: number[], logNoise: Packed,
 *   logPower: Record<string, Packed> }} spectra
 * @property {{ timesS: Packed, variety: Record<string, Packed> }} smallMovements
 * @property {boolean} simulated
 * @property {import("./centile_chart.js").CentileChart[]} charts
 */

/**
 * What model_section.cpp writes. Bands and moments are weighed in even shares: 1 is what each
 * would get if all got the same.
 *
 * @typedef {object} Attention
 * @property {{ name: string, label: string, weight: number, bandsTimesEven: number[] }[]} joints
 * @property {[number, number][]} bands From and to, in hertz.
 * @property {[number, number, number][]} moments Start, end and weight.
 */

/** @typedef {{ xs: number[], ys: number[] }} Curve NaN in `ys` breaks the line. */

export const SIDES = ["left", "right"];

/**
 * @param {Packed} packed
 * @returns {number[]} NaN where a value is missing.
 */
export function unpack({ unit, steps }) {
  let units = 0;
  return steps.map((step) => {
    if (step === null) return Number.NaN;
    units += step;
    return units * unit;
  });
}

/**
 * @param {PackedSignal} signal
 * @returns {Curve}
 */
export function unpackSignal({ startS, stepS, values }) {
  const ys = unpack(values);
  return { xs: ys.map((_, i) => startS + i * stepS), ys };
}

/**
 * The lowest and highest of the values that are present.
 * @param {number[]} values
 * @returns {[number, number]}
 */
export function extent(values) {
  let low = Number.POSITIVE_INFINITY;
  let high = Number.NEGATIVE_INFINITY;
  for (const value of values) {
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return [low, high];
}

/**
 * @param {number[]} sorted
 * @param {number} value
 * @returns {number} The index of the last element that is not above `value`, or 0 if all are.
 */
export function lastIndexUpTo(sorted, value) {
  let low = 0;
  let high = sorted.length;
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}

/**
 * @param {number[]} sorted
 * @param {number} value
 * @returns {number} The index of the element closest to `value`.
 */
export function nearestIndex(sorted, value) {
  const low = lastIndexUpTo(sorted, value);
  const high = Math.min(low + 1, sorted.length - 1);
  return value - sorted[low] <= sorted[high] - value ? low : high;
}

/**
 * @param {number} timeS
 * @returns {(stretch: Stretch) => boolean} Whether a stretch holds that time.
 */
export function holding(timeS) {
  return ({ startS, endS }) => startS <= timeS && timeS < endS;
}

/**
 * The stretches between the usable ones.
 * @param {ReportData} data
 * @returns {Stretch[]}
 */
export function leftOut({ usable, durationS }) {
  const roundingS = 0.002;
  const starts = [0, ...usable.map((stretch) => stretch.endS)];
  return starts
    .map((startS, i) => ({ startS, endS: usable[i]?.startS ?? durationS }))
    .filter(({ startS, endS }) => endS - startS > roundingS);
}
