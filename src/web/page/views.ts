import { capitalised } from "../../stats/wording.js";
import { goTo, readEntry, writeEntry } from "./address.js";
import { CheckView } from "./check-view.js";
import { byId } from "./elements.js";
import { ExperimentView } from "./experiment/experiment-view.js";
import { isOnePattern } from "./files.js";
import { LandscapeView } from "./landscape/landscape-view.js";
import { clearMessages } from "./messages.js";
import { ResultsView } from "./results/results-view.js";
import { EXPORTED } from "./shelves/exported.js";
import { hideSecretPath } from "./shelves/server-shelf.js";

if (!EXPORTED) hideSecretPath();

const views = {
  landscape: new LandscapeView(),
  experiment: new ExperimentView(),
  results: new ResultsView(),
  check: new CheckView(),
};
const NAMES = Object.keys(views) as (keyof typeof views)[];

function showEntry(): void {
  const entry = readEntry();
  const current = NAMES.find((name) => name === entry.address.view) ?? "landscape";
  clearMessages();
  for (const name of NAMES) {
    if (name === current && byId(name).hidden) scrollTo(0, 0);
    byId(name).hidden = name !== current;
    byId(`to-${name}`).ariaCurrent = name === current ? "page" : null;
    if (name !== current) views[name].leave();
  }
  document.title = `${capitalised(current)} · lifesweep`;
  views[current].show(entry);
}

// Each tab leads back to its view as it was left.
for (const name of NAMES) {
  byId(`to-${name}`).addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (byId(name).hidden) goTo(views[name].entry);
  });
}
byId("dismiss").addEventListener("click", clearMessages);
// Unlike hashchange, this comes also between two drawings that are too large for their addresses.
addEventListener("popstate", showEntry);

// Tables and pairs of boards are checked wherever they are dropped. One pattern goes to the Landscape, if that is on show.
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length === 0) return;
  event.preventDefault();
  void isOnePattern(files).then((isPattern) => {
    if (isPattern && !byId("landscape").hidden) return views.landscape.open(files[0]);
    if (byId("check").hidden) goTo(views.check.entry);
    return views.check.take(files);
  });
});

// An export opens on what it was sent for.
if (EXPORTED && !location.hash) {
  writeEntry({ address: { view: EXPORTED.length > 0 ? "results" : "experiment" } }, "replace");
}
showEntry();
