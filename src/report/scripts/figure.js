import { add, addShape } from "./dom.js";

/** @typedef {{ colour: string, dash?: string }} Pen */
/** @typedef {{ low: number, high: number, ticks: number[], label: (value: number) => string }} Scale */
/** @typedef {{ parent: Element, width: number, data: { simulated: boolean } }} Sheet */

export const INK = "#17262f";
export const MUTED = "#52626d";
const FONT = "Helvetica Neue, Arial, sans-serif";
const FONT_PX = 12;
const LINE_PX = 19;

// Neighbours differ in lightness as well as in hue.
const COLOURS = ["#14559f", "#e0821a", "#0c8a6a", "#c2478f", "#56b4e9", "#7a4b1e", "#6a45b0"];

/**
 * @param {number} index
 * @returns {Pen}
 */
export function nthPen(index) {
  return { colour: COLOURS[index % COLOURS.length], dash: index < COLOURS.length ? "" : "5 2" };
}

/** @type {Scale} */
export const PERCENT = {
  low: 0,
  high: 1,
  ticks: [0, 0.25, 0.5, 0.75, 1],
  label: (value) => `${Math.round(100 * value)}%`,
};

/** @param {number} value */
const plainNumber = (value) => String(Number(value.toPrecision(6)));

/**
 * From 0 to 1 if that holds all the values, and else over round numbers that do.
 * @param {number[]} values
 * @returns {Scale}
 */
export function scoreScale(values) {
  const fits = values.every((value) => value >= 0 && value <= 1);
  return fits ? { ...PERCENT, label: plainNumber } : roundScale(values);
}

/**
 * Over round numbers that hold all the values.
 * @param {number[]} values
 * @returns {Scale}
 */
export function roundScale(values) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  const rough = (most - least || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const length = Math.max(Math.ceil(most / step) - first, 1) + 1;
  const ticks = Array.from({ length }, (_, i) => (first + i) * step);
  return { low: ticks[0], high: ticks[length - 1], ticks, label: plainNumber };
}

const ruler = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d")
);

/**
 * @param {string} text
 * @param {string} [weight]
 */
export function textWidth(text, weight = "normal") {
  ruler.font = `${weight} ${FONT_PX}px ${FONT}`;
  return ruler.measureText(text).width;
}

/**
 * @param {string} text
 * @param {number} room In pixels.
 * @param {string} [weight]
 */
export function shortened(text, room, weight) {
  if (textWidth(text, weight) <= room) return text;
  const letters = [...text].slice(0, room / 2);
  while (letters.length > 1 && textWidth(`${letters.join("")}…`, weight) > room) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * A plot as one SVG that holds its own title, key and styles, so that a saved copy is complete.
 * It grows downwards: the axes first, then their titles, then the key.
 */
export class Figure {
  /**
   * @param {Sheet} sheet
   * @param {string} title
   * @param {{ height: number, x?: Scale, y?: Scale, left?: number, right?: number }} area
   */
  constructor({ parent, width, data }, title, { height, x, y, left = 56, right = 16 }) {
    const saveButtonPx = 80;
    this.svg = addShape(parent, "svg", { role: "img", "font-family": FONT, "font-size": FONT_PX });
    this.svg.ariaLabel = title;
    this.width = width;
    this.left = left;
    this.right = width - right;
    this.top = data.simulated ? 50 : 36;
    this.bottom = this.top + height;
    this.xScale = x ?? PERCENT;
    this.yScale = y ?? PERCENT;
    this.used = this.bottom;
    addShape(this.svg, "rect", { width: "100%", height: "100%", fill: "#fff" });
    const heading = shortened(title, width - saveButtonPx, "bold");
    this.text(heading, 0, 14, { fill: INK, "font-weight": "bold" });
    if (data.simulated) this.text("Simulated infants", 0, 31, { fill: "#5b3a94" });
    this.#axes(x, y);
    this.#grow(x ? 24 : 8);
  }

  /** @param {number} value */
  x(value) {
    const { low, high } = this.xScale;
    return Number(
      (this.left + ((value - low) / (high - low)) * (this.right - this.left)).toFixed(2),
    );
  }

  /** @param {number} value */
  y(value) {
    const { low, high } = this.yScale;
    return Number(
      (this.bottom - ((value - low) / (high - low)) * (this.bottom - this.top)).toFixed(2),
    );
  }

  /**
   * In pixels.
   * @param {string} content
   * @param {number} x
   * @param {number} y
   * @param {Record<string, string | number>} [attributes]
   */
  text(content, x, y, attributes = {}) {
    addShape(this.svg, "text", { x, y, fill: MUTED, ...attributes }).textContent = content;
  }

  /**
   * In pixels.
   * @param {string} d
   * @param {Pen} pen
   */
  stroke(d, { colour, dash }, thickness = 1) {
    const style = { fill: "none", stroke: colour, "stroke-width": thickness };
    addShape(this.svg, "path", { d, ...style, "stroke-dasharray": dash || "none" });
  }

  /**
   * In the axes' units.
   * @param {[number, number][]} points
   * @param {Pen} pen
   */
  line(points, pen, thickness = 1) {
    this.stroke(
      `M${points.map(([x, y]) => `${this.x(x)},${this.y(y)}`).join(" ")}`,
      pen,
      thickness,
    );
  }

  /**
   * In pixels.
   * @param {number} cx
   * @param {number} cy
   * @param {string} fill
   */
  dot(cx, cy, fill, r = 4.5) {
    return addShape(this.svg, "circle", { cx, cy, r, fill, stroke: "#fff" });
  }

  /**
   * @param {string} x
   * @param {string} [y]
   */
  axisTitles(x, y) {
    const centred = { "text-anchor": "middle" };
    this.text(x, (this.left + this.right) / 2, this.used + 12, centred);
    this.#grow(LINE_PX + 3);
    if (y)
      this.text(y, -(this.top + this.bottom) / 2, 11, { ...centred, transform: "rotate(-90)" });
  }

  /**
   * Adds a line to the key.
   * @param {Pen} pen
   * @param {string} name
   * @param {string} value
   */
  key(pen, name, value, thickness = 2) {
    const y = this.used + 12;
    const start = this.left + 32;
    this.stroke(`M${this.left},${y - 4}h24`, pen, thickness);
    this.text(shortened(name, this.right - start - textWidth(value) - 10), start, y, { fill: INK });
    this.text(value, this.right, y, { "text-anchor": "end" });
    this.#grow(LINE_PX);
  }

  /**
   * Adds a kind of circle to the key.
   * @param {Record<string, string | number>} looks
   * @param {string} name
   */
  markKey(looks, name) {
    const [start, y] = [this.left + 20, this.used + 12];
    addShape(this.svg, "circle", { cx: this.left + 7, cy: y - 4, ...looks });
    this.text(shortened(name, this.right - start), start, y, { fill: INK });
    this.#grow(LINE_PX);
  }

  /**
   * @param {Scale | undefined} x
   * @param {Scale | undefined} y
   */
  #axes(x, y) {
    const grid = { colour: "#e7ecef" };
    for (const tick of x?.ticks ?? []) {
      this.stroke(`M${this.x(tick)},${this.top}V${this.bottom}`, grid);
      this.text(this.xScale.label(tick), this.x(tick), this.bottom + 17, {
        "text-anchor": "middle",
      });
    }
    for (const tick of y?.ticks ?? []) {
      this.stroke(`M${this.left},${this.y(tick)}H${this.right}`, grid);
      this.text(this.yScale.label(tick), this.left - 7, this.y(tick) + 4, { "text-anchor": "end" });
    }
  }

  /** @param {number} pixels */
  #grow(pixels) {
    this.used += pixels;
    this.svg.setAttribute("viewBox", `0 0 ${this.width} ${this.used}`);
    this.svg.setAttribute("width", String(this.width));
    this.svg.setAttribute("height", String(this.used));
  }
}

// Plots are drawn at this width for an A4 sheet, and shrink a little to fit it.
const PRINT_WIDTH_PX = 800;

/** @param {SVGSVGElement} svg */
function saveSvg(svg) {
  const link = document.createElement("a");
  const content = new XMLSerializer().serializeToString(svg);
  link.href = URL.createObjectURL(new Blob([content], { type: "image/svg+xml" }));
  link.download = `${svg.ariaLabel?.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.svg`;
  link.click();
  URL.revokeObjectURL(link.href);
}

/**
 * Draws a plot, and again whenever its width changes, so that its type stays the same size.
 * @param {HTMLElement} parent
 * @param {(width: number) => void} drawAt Adds a `Figure` to `parent`, or a note in its place.
 * @returns {() => void} Draws it anew.
 */
export function showFigure(parent, drawAt) {
  parent.classList.add("savable");
  const button = add(parent, "button", "screen-only", "Save SVG");
  button.addEventListener("click", () => saveSvg(/** @type {SVGSVGElement} */ (parent.lastChild)));

  let drawnWidth = 0;
  /** @param {number} width */
  const draw = (width) => {
    if (width === 0 || width === drawnWidth) return;
    drawnWidth = width;
    parent.replaceChildren(button);
    drawAt(width);
    button.hidden = !(parent.lastChild instanceof SVGSVGElement);
  };
  const fit = () => draw(parent.clientWidth);
  fit();
  window.addEventListener("resize", fit);
  window.addEventListener("afterprint", fit);
  parent.closest("details")?.addEventListener("toggle", fit);
  window.addEventListener("beforeprint", () =>
    draw(parent.closest(".paired, .side-by-side") ? PRINT_WIDTH_PX / 2 - 20 : PRINT_WIDTH_PX),
  );
  return () => {
    drawnWidth = 0;
    fit();
  };
}
