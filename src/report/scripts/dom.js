/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`The page has no ${type.name} "${id}".`);
  return element;
}

/**
 * Adds an HTML element to the end of `parent`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {string} className
 * @param {string} [text]
 */
export function add(parent, tag, className, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

/**
 * Adds an SVG element to the end of `parent`.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
export function addShape(parent, tag, attributes) {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return shape;
}

/**
 * Shows `text` while the pointer rests on a shape.
 * @param {Element} shape
 * @param {string} text
 */
export function explain(shape, text) {
  addShape(shape, "title", {}).textContent = text;
}

/**
 * Adds a figure whose caption is a title and, if there is one, a note.
 * @param {Element} parent
 * @param {string} title
 * @param {string} [note]
 */
export function addTitledFigure(parent, title, note) {
  const figure = add(parent, "figure", "");
  const caption = add(figure, "figcaption", "");
  add(caption, "strong", "", title);
  if (note) add(caption, "span", "note", note);
  return { figure, caption };
}

/** What `render_page` gave the page's scripts. */
export function pageData() {
  return JSON.parse(byId("data", HTMLScriptElement).text);
}
