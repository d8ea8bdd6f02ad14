// The panel beside the work: what a sentence, a word or an answer rests on.

import { button, byId, element, written } from "./dom.js";
import { request } from "./server.js";

const HEADINGS = {
  term: "Required terms",
  analysis: "Analysis",
  entry: "Dictionary",
  induced: "Often translated as",
  sentence: "Examples",
  passage: "Grammar",
};

let language = "";
// A slow reply must not replace what was asked for after it.
let latest = 0;

export function startEvidence(pack) {
  language = pack.language;
  byId("evidence").addEventListener("keydown", (event) => event.key === "Escape" && document.querySelector(".chosen")?.focus());
  clearEvidence();
}

export function clearEvidence() {
  show("Evidence", null, element("p.quiet", {}, "The entries, examples and grammar behind a translation appear here. Click any word to look it up."));
}

export async function showSentence(sentence) {
  const asked = ++latest;
  const { columns } = await request("gloss", { text: sentence.to === language ? sentence.text : sentence.source });
  if (asked !== latest) return;
  const glossed = columns.map((column) => element("span", {}, column.map((cell) => element("bdi", {}, cell))));
  const interlinear = written("div.interlinear", columns[0] && element("span.unseen", {}, columns[0][0]), glossed);
  show("Evidence for", sentence.source, interlinear, grouped(sentence.evidence.filter((item) => item.kind !== "analysis")));
}

export async function showWord(word, name, sentence) {
  const asked = ++latest;
  const { evidence } = await request("word", { text: word, language: name });
  if (asked !== latest) return;
  const nothing = !evidence.length && element("p.quiet", {}, "The pack has nothing on this word. You can add it under Memory.");
  show(`${name} word`, word, nothing, grouped(evidence), button("Back to the sentence", () => showSentence(sentence)));
}

/** The sources of an answer, under the numbers that it cites them by. */
export function showSources(turn, cited) {
  if (turn.kind !== "answer") return show("Evidence for", turn.message, grouped(turn.evidence));
  const items = turn.evidence.map(item);
  show("Sources for", turn.message, element("ol", {}, items));
  items[cited - 1]?.classList.add("cited");
  items[cited - 1]?.scrollIntoView({ block: "nearest" });
}

function show(label, subject, ...parts) {
  latest++;
  const heading = element("h2", {}, element("small", {}, label), subject && written("span", subject));
  byId("evidence").replaceChildren(heading, ...parts.flat().filter(Boolean));
  byId("evidence").scrollTop = 0;
}

function grouped(evidence) {
  return Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const items = evidence.filter((each) => each.kind === kind).map(item);
    return items.length ? [element("h3", {}, heading), element("ul", {}, items)] : [];
  });
}

function item({ kind, source, target, note, origin }) {
  const place = element("cite", {}, origin);
  if (kind === "passage") return element("li.passage", {}, written("b", source), written("p", target), place);
  if (kind === "sentence") {
    return element("li.example", {}, written("b", source), note && written("p.gloss", note), written("p", target), place);
  }
  if (kind === "analysis") {
    // A word of one morpheme comes with its gloss alone.
    const [morphemes, ...gloss] = target.includes(" ") ? target.split(" ") : [source, target];
    return element("li.entry", {}, written("b", morphemes), note && written("i", note), written("p.glosses", gloss.join(" ")));
  }
  return element("li.entry", {}, written("b", source), note && written("i", note), written("span", target), kind !== "induced" && place);
}
