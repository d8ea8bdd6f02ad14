// One translation: its clickable words, its doubts, and editing and approving it in place.

import { announce, button, element, onEnter, reporting, written } from "./dom.js";
import { showSentence, showWord } from "./evidence.js";

const STANDINGS = { translated: "Model’s translation", corrected: "Model’s revision", draft: "Draft", approved: "Not approved" };

/** A text whose words can be looked up. It is one stop for Tab, and the arrow keys move between its words. */
export function wordsOf(sentence, side) {
  const [pieces, name] = side === "source" ? [sentence.sourcePieces, sentence.from] : [sentence.pieces, sentence.to];
  const lookUp = reporting(({ target }) => {
    document.querySelector(".chosen")?.classList.remove("chosen");
    target.classList.add("chosen");
    return showWord(target.textContent, name, sentence);
  });
  const word = (text, mark) => {
    const doubt = mark === "doubtful" ? { title: "The pack does not back this word" } : {};
    return element(`span.word.${mark}`, { role: "button", tabIndex: -1, onclick: lookUp, ...doubt }, text);
  };
  const line = written(`p.text.${side}`, pieces.map(([text, mark]) => (mark ? word(text, mark) : text)));
  line.firstElementChild?.setAttribute("tabindex", 0);
  line.onkeydown = (event) => {
    const [back, on] = line.matches(":dir(rtl)") ? ["ArrowRight", "ArrowLeft"] : ["ArrowLeft", "ArrowRight"];
    if (event.key === back) event.target.previousElementSibling?.focus();
    else if (event.key === on) event.target.nextElementSibling?.focus();
    else if (event.key === "Enter" || event.key === " ") event.target.click();
    else return;
    event.preventDefault();
  };
  return line;
}

export function standing(sentence) {
  if (sentence.lesson) return "Approved";
  if (sentence.edit !== undefined || sentence.isOwn) return "Your edit, not approved";
  return STANDINGS[sentence.status] ?? "Not translated";
}

/** `sentence.edit` holds unapproved wording. `actions` has approve(text), undo() and changed(). */
export function translationOf(sentence, actions) {
  const box = element("div.translation");

  function view() {
    const isDone = Boolean(sentence.lesson);
    const bar = element(
      "div.actions",
      {},
      element(`span.badge.${isDone ? "good" : "neutral"}`, {}, standing(sentence)),
      !isDone && sentence.text && confidence(sentence.confidence),
      element("span.end"),
      button("Evidence", () => showSentence(sentence), "link"),
      button("Edit", edit, "link"),
      isDone ? button("Undo", actions.undo, "link") : sentence.text && button("Approve", () => approve(sentence.text), "approve"),
    );
    const doubts = isDone ? [] : sentence.doubts.map((doubt) => element("p.doubt", {}, doubt));
    box.replaceChildren(wordsOf(sentence, "target"), ...doubts, bar);
  }

  function edit(event) {
    const field = element("textarea.text", { dir: "auto", value: sentence.edit ?? sentence.text, ariaLabel: `Translation into ${sentence.to}` });
    const cancel = () => {
      delete sentence.edit;
      actions.changed();
      view();
      box.querySelector("button").focus();
    };
    const save = button("Approve", () => approve(field.value), "primary");
    field.oninput = () => {
      sentence.edit = field.value;
      actions.changed();
    };
    field.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
    onEnter(field, () => save.click());
    const hint = element("span.quiet", {}, "Enter approves, Esc cancels");
    box.replaceChildren(field, element("div.actions", {}, hint, element("span.end"), button("Cancel", cancel, "link"), save));
    if (event) field.focus();
  }

  async function approve(text) {
    if (box.ariaBusy) return;
    box.ariaBusy = "true";
    try {
      await actions.approve(text);
      announce("Approved");
    } finally {
      box.ariaBusy = null;
    }
  }

  if (sentence.edit === undefined) view();
  else edit();
  return box;
}

function confidence(value) {
  const title = "How well the pack backs this translation. It ranks sentences for review, and is not a probability.";
  return element("meter", { value, title, ariaLabel: "Confidence" });
}
