// Start the page, and switch between its three views.

import { refreshChat, startChat } from "./chat.js";
import { byId, reporting, showError } from "./dom.js";
import { startEvidence } from "./evidence.js";
import { refreshMemory, startMemory } from "./memory.js";
import { refreshReview, startReview } from "./review.js";
import { request } from "./server.js";

const VIEWS = { chat: refreshChat, review: refreshReview, memory: refreshMemory };
const tabs = document.querySelectorAll("[data-view]");

function showView(name) {
  for (const tab of tabs) {
    tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
    byId(tab.dataset.view).hidden = tab.dataset.view !== name;
  }
  byId("evidence").hidden = name === "memory";
  history.replaceState(null, "", `/${location.search}${name === "chat" ? "" : `#${name}`}`);
  return VIEWS[name]();
}

function showPack({ language, pivot, model, destination }) {
  document.title = `${language} · Glossator`;
  byId("languages").textContent = `${language} and ${pivot}`;
  byId("model").textContent = byId("model").title = model;
  byId("privacy").textContent = destination ? `Text is sent to ${destination}` : "Text stays on this computer";
  byId("privacy").className = `badge ${destination ? "caution" : "good"}`;
}

async function start() {
  byId("error").lastChild.onclick = () => showError("");
  const pack = await request("pack");
  for (const startPart of [showPack, startEvidence, startReview, startMemory]) startPart(pack);
  // Glossator may have been started again with another model while this tab stayed open.
  addEventListener("focus", () => request("pack").then(showPack, (error) => showError(error.message)));
  await startChat(pack);
  for (const tab of tabs) tab.onclick = reporting(() => showView(tab.dataset.view));
  const wanted = location.hash.slice(1);
  await showView(Object.hasOwn(VIEWS, wanted) ? wanted : "chat");
}

reporting(start)();
