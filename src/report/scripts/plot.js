import { add, addShape } from "./dom.js";

/** @import { Curve, Stretch } from "./data.js" */
/** @typedef {{ low: number, high: number, ticks: { value: number, label: string }[] }} Axis */

const PLOT_UNITS = 10000;

/**
 * @param {Axis} axis
 * @param {number} value
 * @returns {number} 0 at the low end, 1 at the high end.
 */
function along(axis, value) {
  return (value - axis.low) / (axis.high - axis.low);
}

/**
 * A pair of axes. The lines stretch with the page and the labels are HTML, so that one drawing
 * serves every screen and the printer.
 */
export class Plot {
  /**
   * @param {Element} parent
   * @param {string} description For those who cannot see it.
   * @param {Axis} x
   * @param {Axis} y
   */
  constructor(parent, description, x, y) {
    this.x = x;
    this.y = y;
    this.element = add(parent, "div", "plot");
    this.element.role = "img";
    this.element.ariaLabel = description;
    this.svg = addShape(this.element, "svg", {
      viewBox: `0 0 ${PLOT_UNITS} ${PLOT_UNITS}`,
      preserveAspectRatio: "none",
    });
    for (const { value, label } of x.ticks) {
      addShape(this.svg, "path", { class: "grid", d: `M${this.#column(value)} 0V${PLOT_UNITS}` });
      add(this.element, "span", "tick x", label).style.left = this.position(value);
    }
    for (const { value, label } of y.ticks) {
      addShape(this.svg, "path", { class: "grid", d: `M0 ${this.#row(value)}H${PLOT_UNITS}` });
      add(this.element, "span", "tick y", label).style.bottom = `${100 * along(y, value)}%`;
    }
  }

  /** @param {number} x */
  position(x) {
    return `${100 * along(this.x, x)}%`;
  }

  /**
   * @param {Curve} curve
   * @param {string} className
   */
  line(curve, className) {
    const paths = this.#runs(curve).map((run) => `M${run.join(" ")}`);
    addShape(this.svg, "path", { class: `line ${className}`, d: paths.join("") });
  }

  /**
   * @param {Curve} points
   * @param {string} className
   */
  dots({ xs, ys }, className) {
    const dots = xs.map((x, i) => `M${this.#column(x)} ${this.#row(ys[i])}h0`);
    addShape(this.svg, "path", { class: `dots ${className}`, d: dots.join("") });
  }

  /**
   * Fills the space under a curve.
   * @param {Curve} curve
   * @param {string} className
   */
  area(curve, className) {
    const paths = this.#runs(curve).map((run) => `M${run.join(" ")}V${PLOT_UNITS}H${run[0][0]}Z`);
    addShape(this.svg, "path", { class: `area ${className}`, d: paths.join("") });
  }

  /**
   * @param {[number, number]} xs From and to.
   * @param {[number, number]} ys
   * @param {string} className
   */
  box([left, right], [bottom, top], className) {
    const [x, y] = [this.#column(left), this.#row(top)];
    const size = { width: this.#column(right) - x, height: this.#row(bottom) - y };
    return addShape(this.svg, "rect", { class: className, x, y, ...size });
  }

  /**
   * Marks a stretch of a time axis over the plot's whole height, as far as it is in view.
   * @param {Stretch} stretch
   * @param {string} className
   * @param {string} title
   * @param {string} [text]
   */
  band({ startS, endS }, className, title, text) {
    if (endS <= this.x.low || startS >= this.x.high) return;
    const band = add(this.element, "span", `band ${className}`, text);
    band.title = title;
    band.style.left = this.position(Math.max(startS, this.x.low));
    band.style.right = `calc(100% - ${this.position(Math.min(endS, this.x.high))})`;
  }

  /** @param {Stretch[]} stretches Those that were left out of the measures. */
  hatch(stretches) {
    for (const stretch of stretches) this.band(stretch, "hatched", "Left out");
  }

  /**
   * Tells `listener` the x under the pointer on a click or a drag.
   * @param {(x: number) => void} listener
   */
  onPoint(listener) {
    /** @param {MouseEvent} event */
    const tell = (event) => {
      const box = this.element.getBoundingClientRect();
      const share = Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1);
      listener(this.x.low + share * (this.x.high - this.x.low));
    };
    this.element.classList.add("pointable");
    this.element.addEventListener("click", tell);
    this.element.addEventListener("mousemove", (event) => event.buttons === 1 && tell(event));
  }

  /** @param {number} x */
  #column(x) {
    return Math.round(PLOT_UNITS * along(this.x, x));
  }

  /** @param {number} y */
  #row(y) {
    return Math.round(PLOT_UNITS * (1 - along(this.y, y)));
  }

  /**
   * The unbroken pieces of a curve that are in view.
   * @param {Curve} curve
   */
  #runs({ xs, ys }) {
    /** @type {[number, number][][]} */
    const runs = [[]];
    xs.forEach((x, i) => {
      if (xs[i + 1] < this.x.low || xs[i - 1] > this.x.high) return;
      const run = runs[runs.length - 1];
      if (Number.isFinite(x) && Number.isFinite(ys[i]))
        run.push([this.#column(x), this.#row(ys[i])]);
      else if (run.length > 0) runs.push([]);
    });
    return runs.filter((run) => run.length > 0);
  }
}
