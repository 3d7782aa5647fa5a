import { byId } from "../../../src/report/scripts/dom.js";
import { get } from "./api.js";
import { button, el, emptyState, fill, icon } from "./element.js";
import { linkButton } from "./links.js";
import { messageOf, warn } from "./notices.js";
import { showAgreement } from "./pages/agreement.js";
import { showInfant } from "./pages/infant.js";
import { showList } from "./pages/list.js";
import { showRecording } from "./pages/recording.js";
import { showSheet } from "./pages/sheet.js";
import { showTrack } from "./pages/track.js";
import { chooseRater, currentRater, signOut } from "./rater.js";
import { followWork } from "./work.js";

/** @import { Page } from "./types.js" */

/** @type {[RegExp, (page: Page, key: string) => Promise<void>][]} */
const ROUTES = [
  [/^#\/recording\/(\w+)$/, showRecording],
  [/^#\/recording\/(\w+)\/infant$/, showInfant],
  [/^#\/recording\/(\w+)\/print$/, showSheet],
  [/^#\/recording\/(\w+)\/track$/, showTrack],
  [/^#\/agreement$/, showAgreement],
];

const main = byId("page", HTMLElement);
const raterButton = byId("rater", HTMLButtonElement);
const signOutButton = byId("sign-out", HTMLButtonElement);
let leaving = new AbortController();
/** @type {Page["unsaved"]} */
let unsaved = [];

const wouldLoseWork = () => unsaved.some((check) => check());
const mayLeave = () => !wouldLoseWork() || confirm("Leave without saving your changes?");

function showMasthead() {
  fill(raterButton, icon("person"), el("span", "", currentRater() || "Enter your name"));
  raterButton.title = "Change the rater";
  raterButton.hidden = false;
  signOutButton.hidden = !currentRater();
  const section = location.hash === "#/agreement" ? location.hash : "#/";
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === section ? "page" : null;
  }
}

async function changeRater() {
  if (mayLeave() && (await chooseRater(await get("study")))) showPage();
}

/** Without it, the list would read as if this rater had rated nothing. */
function askForName() {
  const text = el(
    "p",
    "",
    el("strong", "", "Who are you?"),
    " Your own ratings show once you say.",
  );
  return el("div", "banner waiting", text, button("Say who you are", changeRater, "primary"));
}

async function showPage() {
  leaving.abort();
  leaving = new AbortController();
  unsaved = [];
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const { signal } = leaving;
  const root = el("div");
  fill(main, root);
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
  showMasthead();
  try {
    const study = await get("study");
    signal.throwIfAborted();
    byId("study-name", HTMLElement).textContent = study.name;
    const route = ROUTES.find(([pattern]) => pattern.test(location.hash));
    if (route && !currentRater() && !(await chooseRater(study))) {
      if (!signal.aborted) location.replace("#/");
      return;
    }
    showMasthead();
    if (!currentRater() && study.raters.length > 0) root.before(askForName());
    const page = { root, study, signal, unsaved };
    await (route ? route[1](page, route[0].exec(location.hash)?.[1] ?? "") : showList(page));
  } catch (error) {
    const back = linkButton("Back to the recordings", "#/");
    const failure = emptyState("alert", "This page cannot be shown", messageOf(error), back);
    fill(root, el("div", "card", failure));
  }
}

raterButton.onclick = changeRater;
signOutButton.onclick = () => {
  if (!mayLeave()) return;
  signOut();
  history.replaceState(null, "", "#/");
  showPage();
};
addEventListener("hashchange", ({ oldURL }) => {
  if (mayLeave()) showPage();
  else history.pushState(null, "", oldURL);
});
addEventListener("beforeunload", (event) => wouldLoseWork() && event.preventDefault());
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  warn(event.reason);
});
// A file that is dropped where it is not wanted would replace the page.
for (const name of ["dragover", "drop"]) addEventListener(name, (event) => event.preventDefault());

await followWork();
showPage();
