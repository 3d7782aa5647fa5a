/**
 * Minutes and seconds, such as "2:41.5".
 * @param {number} timeS
 * @param {number} decimals
 */
export function formatClock(timeS, decimals) {
  const rounded = Number(timeS.toFixed(decimals));
  const seconds = (rounded % 60).toFixed(decimals);
  return `${Math.floor(rounded / 60)}:${rounded % 60 < 10 ? "0" : ""}${seconds}`;
}

/**
 * An axis of time with few enough round ticks to fit a phone.
 * @param {number} startS
 * @param {number} endS
 * @returns {import("./plot.js").Axis}
 */
export function timeAxis(startS, endS) {
  const maxSteps = 7;
  const stepsS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600];
  const stepS = stepsS.find((step) => (endS - startS) / step <= maxSteps) ?? 1800;
  const ticks = [];
  for (let timeS = Math.ceil(startS / stepS) * stepS; timeS <= endS; timeS += stepS) {
    ticks.push({ value: timeS, label: formatClock(timeS, 0) });
  }
  return { low: startS, high: endS, ticks };
}

/**
 * The axis of a plot that is zoomed in to `spanS`, and turns the page as `timeS` goes on. The last
 * page ends with the recording.
 * @param {number} timeS
 * @param {number} spanS
 * @param {number} durationS
 */
export function pagedTimeAxis(timeS, spanS, durationS) {
  const startS = Math.min(spanS * Math.floor(timeS / spanS), durationS - spanS);
  return timeAxis(startS, startS + spanS);
}
