// What people have approved and added.

import { announce, button, byId, element, reporting, written } from "./dom.js";
import { download, request } from "./server.js";

const KINDS = { sentence: "Sentence", word: "Word", term: "Binding term" };

export function startMemory({ language, pivot }) {
  byId("language-heading").textContent = language;
  byId("pivot-heading").textContent = pivot;
  byId("word").placeholder = byId("word").ariaLabel = `${language} word`;
  byId("meaning").placeholder = byId("meaning").ariaLabel = `Meaning in ${pivot}`;
  byId("word-form").onsubmit = reporting(() => addWord(pivot));
  for (const link of document.querySelectorAll("[data-export]")) {
    link.onclick = reporting(() => download(`${language}-${pivot}.${link.dataset.export}`, `lessons.${link.dataset.export}`));
  }
}

export async function refreshMemory() {
  const rows = (await request("lessons")).lessons.reverse().map(rowOf);
  const none = element("tr", {}, element("td.quiet", { colSpan: 5 }, "Nothing has been approved or added yet."));
  byId("lessons").replaceChildren(...(rows.length ? rows : [none]));
}

async function addWord(to) {
  const [source, text, part_of_speech] = ["word", "meaning", "part-of-speech"].map((id) => byId(id).value);
  await request("words", { source, text, to, part_of_speech, binding: byId("binding").checked });
  byId("word-form").reset();
  byId("word").focus();
  announce("Added");
  await refreshMemory();
}

function rowOf({ number, kind, text, translation, part_of_speech }) {
  const undo = button("Undo", () => request("undo", { number }).then(refreshMemory), "link");
  const cells = [written("p.text", text), written("p.text", translation), [KINDS[kind], part_of_speech].filter(Boolean).join(", "), undo];
  return element("tr", {}, element("td.number", {}, String(number)), cells.map((cell) => element("td", {}, cell)));
}
