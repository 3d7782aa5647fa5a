import { upload } from "./api.js";
import { openDialog } from "./dialog.js";
import { el } from "./element.js";
import { infantFields } from "./infant_fields.js";
import { recordingHash } from "./links.js";

/** @import { Page } from "./types.js" */

/**
 * Asks whose each video is, and adds it. A single one is then opened.
 * @param {Page} page
 * @param {File[]} files
 * @param {string[]} infants Those of the study.
 */
export async function addVideos({ study, signal }, files, infants) {
  for (const [index, file] of files.entries()) {
    if (file.size > study.maxVideoBytes) {
      throw new Error(
        `${file.name} is too large: the limit is ${study.maxVideoBytes / 2 ** 30} GB.`,
      );
    }
    const fields = infantFields("", infants);
    const bar = el("progress", { ariaLabel: "Copying the video", hidden: true });
    let key = "";
    /** @param {AbortSignal} closing */
    const action = async (closing) => {
      bar.hidden = false;
      try {
        key = await upload(
          file,
          fields.query(),
          (share) => Object.assign(bar, { value: share }),
          closing,
        );
      } finally {
        bar.hidden = true;
      }
    };
    const several = files.length > 1;
    const about = `${file.name}, ${(file.size / 1e6).toFixed(1)} MB`;
    const notice = study.trackerNotice ? [el("p", "warning", study.trackerNotice)] : [];
    await openDialog(
      several ? `Add video ${index + 1} of ${files.length}` : "Add a video",
      [el("p", "lead", about), ...notice, fields.element, bar],
      { confirm: "Add and analyse", dismiss: several ? "Skip this one" : "Cancel", action },
    );
    if (signal.aborted) return;
    if (key && !several) location.hash = recordingHash(key);
  }
}

/**
 * Takes files that are dropped anywhere on the page.
 * @param {(files: File[]) => unknown} action
 * @param {Page} page
 */
export function acceptDrops(action, { root, signal }) {
  const free = () => !document.querySelector("dialog[open]");
  /** @param {DragEvent} event */
  const over = (event) =>
    root.classList.toggle(
      "dropping",
      free() && event.dataTransfer?.types.includes("Files") === true,
    );
  addEventListener("dragover", over, { signal });
  addEventListener("dragleave", () => root.classList.remove("dropping"), { signal });
  /** @param {DragEvent} event */
  const drop = (event) => {
    root.classList.remove("dropping");
    if (free()) action([...(event.dataTransfer?.files ?? [])]);
  };
  addEventListener("drop", drop, { signal });
}
