import { button, el, fill } from "./element.js";
import { onSubmit } from "./submit.js";

/** @import { Child } from "./element.js" */

/**
 * @typedef {object} DialogOptions
 * @property {string} [confirm] The main button's label.
 * @property {string} [dismiss] The other's.
 * @property {(signal: AbortSignal) => unknown} [action] What it throws keeps the dialog open.
 */

/**
 * @param {string} title
 * @param {Child[]} content
 * @param {DialogOptions} options
 * @returns {Promise<boolean>} Whether it was confirmed.
 */
export function openDialog(title, content, { confirm, dismiss = "Cancel", action }) {
  const closing = new AbortController();
  const submit = el("button", "primary", confirm);
  const cancel = button(dismiss, () => dialog.close());
  const form = el("form");
  const dialog = el("dialog", { ariaLabel: title }, form);
  const problem = onSubmit(form, async () => {
    submit.disabled = true;
    try {
      await action?.(closing.signal);
      dialog.close("confirmed");
    } finally {
      submit.disabled = false;
    }
  });
  const actions = el("div", "actions", cancel, confirm && submit);
  fill(form, el("h2", "", title), ...content, problem, actions);
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      closing.abort();
      dialog.remove();
      resolve(dialog.returnValue === "confirmed");
    };
  });
}
