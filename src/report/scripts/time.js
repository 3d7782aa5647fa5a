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
