// The review table. It is kept in the tab's own storage, so a reload loses no edit.

import { byId, directionOptions, element, reporting } from "./dom.js";
import { standing, translationOf, wordsOf } from "./sentence.js";
import { download, events, request } from "./server.js";

const SENTENCE_INSIDE_A_LINE = /[.!?؟।。]["”»’]? +\S/;

let storageKey, job, running, saving, isLayoutChosen;

export function startReview(pack) {
  storageKey = `review ${pack.id}`;
  job = JSON.parse(sessionStorage.getItem(storageKey));
  directionOptions(byId("review-to"), pack);
  byId("text").oninput = guessLayout;
  byId("running").onchange = () => (isLayoutChosen = true);
  byId("open-file").onclick = () => byId("file").click();
  byId("file").onchange = reporting(upload);
  byId("text-form").onsubmit = reporting(translate);
  byId("stop-review").onclick = () => running.abort();
  byId("least-first").onchange = drawRows;
  byId("change-text").onclick = changeText;
  for (const link of document.querySelectorAll("[data-format]")) link.onclick = reporting(() => save(link.dataset.format));
  addEventListener("pagehide", store);
}

/** Draw the table again, without the approvals that have been withdrawn since. */
export async function refreshReview() {
  if (!job) return byId("text").focus();
  const held = new Set((await request("lessons")).lessons.map(({ number }) => number));
  for (const sentence of job.sentences) if (!held.has(sentence.lesson)) sentence.lesson = null;
  showTable(true);
  drawRows();
}

function guessLayout() {
  if (!isLayoutChosen) byId("running").checked = SENTENCE_INSIDE_A_LINE.test(byId("text").value);
}

async function upload() {
  const form = new FormData();
  form.append("file", byId("file").files[0]);
  byId("file").value = "";
  byId("text").value = (await request("upload", form)).text;
  guessLayout();
}

async function translate() {
  if (running) return;
  const given = { text: byId("text").value, to: byId("review-to").value, is_running: byId("running").checked };
  running = new AbortController();
  try {
    for await (const { sentence, to, total } of events("review", given, running.signal)) {
      if (sentence) {
        job.sentences.push(sentence);
        if (job.sentences.length === 1) drawRows();
        else byId("rows").append(rowOf(sentence, job.sentences.length));
      } else {
        job = { given: { ...given, to }, total, sentences: [] };
        showTable(true);
        drawRows();
      }
      showProgress();
    }
  } finally {
    running = null;
    if (job && byId("least-first").checked) drawRows();
    if (job) changed();
  }
}

function changeText() {
  const hasEdits = job.sentences.some(({ edit }) => edit !== undefined);
  if (hasEdits && !confirm("Some edits are not approved, and will be lost. Change the text anyway?")) return;
  running?.abort();
  byId("text").value = job.given.text;
  byId("running").checked = job.given.is_running;
  job = null;
  store();
  showTable(false);
  byId("text").focus();
}

function showTable(isShown) {
  byId("text-form").hidden = isShown;
  byId("table").hidden = byId("table-tools").hidden = !isShown;
}

function drawRows() {
  const rows = job.sentences.map((sentence, place) => [sentence, place + 1]);
  const sureness = ([sentence]) => (sentence.lesson ? 2 : sentence.confidence);
  if (byId("least-first").checked) rows.sort((one, other) => sureness(one) - sureness(other));
  byId("source-heading").textContent = job.sentences[0]?.from ?? "";
  byId("target-heading").textContent = job.given.to;
  byId("rows").replaceChildren(...rows.map((row) => rowOf(...row)));
  showProgress();
}

function rowOf(sentence, number) {
  const redraw = (fresh) => {
    Object.assign(sentence, fresh);
    delete sentence.edit;
    const replacement = rowOf(sentence, number);
    row.replaceWith(replacement);
    replacement.querySelector(".actions button").focus();
    changed();
  };
  const translation = translationOf(sentence, {
    approve: async (text) => redraw({ ...(await request("approve", { source: sentence.source, text, to: sentence.to })), evidence: sentence.evidence }),
    undo: () => request("undo", { number: sentence.lesson }).then(() => redraw({ lesson: null })),
    changed,
  });
  const cells = [element("td.number", {}, String(number)), element("td", {}, wordsOf(sentence, "source")), element("td", {}, translation)];
  const row = element("tr", {}, cells);
  return row;
}

function showProgress() {
  const { sentences, total } = job;
  const approved = sentences.filter(({ lesson }) => lesson).length;
  const done = sentences.filter(({ text }) => text).length;
  byId("progress").textContent = done < total ? `${done} of ${total} translated` : `${approved} of ${total} approved`;
  byId("stop-review").hidden = !running;
}

function changed() {
  showProgress();
  clearTimeout(saving);
  saving = setTimeout(store, 1000);
}

function store() {
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(job));
  } catch {
    // A long text's evidence does not fit, and matters less than the edits.
    sessionStorage.setItem(storageKey, JSON.stringify(job, (key, value) => (key === "evidence" ? [] : value)));
  }
}

function save(format) {
  const rows = job.sentences.map((sentence) => [sentence.edit ?? sentence.text, standing(sentence).toLowerCase()]);
  return download(`${job.given.to}.${format}`, "download", { ...job.given, format, rows });
}
