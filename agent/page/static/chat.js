// The conversation.

import { announce, button, byId, directionOptions, element, onEnter, reporting, written } from "./dom.js";
import { clearEvidence, showSentence, showSources } from "./evidence.js";
import { translationOf, wordsOf } from "./sentence.js";
import { download, events, request } from "./server.js";

let pack, chat, sending;
// Wording that is being edited, by turn and line, which outlives the drawing of new turns.
const edits = new Map();

export async function startChat(opened) {
  pack = opened;
  directionOptions(byId("to"), pack);
  byId("composer").onsubmit = reporting(sendTyped);
  onEnter(byId("message"), () => byId("composer").requestSubmit());
  byId("stop").onclick = () => sending.abort();
  byId("to").onchange = reporting(() => send(`/to ${byId("to").value || "auto"}`));
  byId("saved").onchange = reporting(() => open(byId("saved").value));
  byId("new").onclick = reporting(() => open(null).then(() => byId("message").focus()));
  byId("transcript").onclick = reporting(() => download(`conversation-${chat.number}.txt`, `conversations/${chat.number}/transcript`));
  const wanted = Number(new URLSearchParams(location.search).get("conversation"));
  await open(pack.chat.saved.some(({ number }) => number === wanted) ? wanted : null);
}

/** Draw the conversation again, as approvals may have changed elsewhere. */
export async function refreshChat() {
  if (chat.number && !sending) draw(await request(`conversations/${chat.number}`));
  byId("message").focus();
}

async function open(number) {
  draw(number ? await request(`conversations/${number}`) : (await request("pack")).chat);
  await reveal(chat.turns.at(-1));
}

async function sendTyped() {
  const field = byId("message");
  const message = field.value.trim();
  if (!message || sending) return;
  field.value = "";
  field.focus();
  try {
    await send(message);
  } catch (error) {
    field.value ||= message;
    throw error;
  }
}

async function send(message) {
  const reply = written("p.prose.pending");
  const pending = element("article.turn", {}, written("p.message", message), reply);
  byId("turns").querySelector(".welcome")?.remove();
  byId("turns").append(pending);
  pending.scrollIntoView();
  setSending(new AbortController());
  try {
    for await (const event of events("send", { message, conversation: chat.number }, sending.signal)) {
      if (event.piece) reply.append(event.piece);
      if (event.piece) pending.scrollIntoView({ block: "end" });
      if (!event.chat) continue;
      draw(event.chat, event.aside);
      setSending(null);
      await reveal(event.aside ?? chat.turns.at(-1));
    }
  } finally {
    pending.remove();
    setSending(null);
    byId("to").value = chat.to;
  }
}

function setSending(controller) {
  sending = controller;
  byId("send").hidden = Boolean(sending);
  byId("stop").hidden = !sending;
  for (const id of ["to", "saved", "new"]) byId(id).disabled = Boolean(sending);
}

async function reveal(turn) {
  byId("turns").lastElementChild.scrollIntoView();
  announce(turn?.text ?? "");
  if (turn?.sentences.length) await showSentence(turn.sentences[0]);
  else if (turn?.evidence.length) showSources(turn);
  else if (!turn || turn.kind === "answer") clearEvidence();
}

function draw(fresh, aside) {
  chat = fresh;
  history.replaceState(null, "", (chat.number ? `?conversation=${chat.number}` : "/") + location.hash);
  const saved = chat.saved.map(({ number, started, title }) => new Option(`${started.slice(0, 10)} · ${title}`, number));
  byId("saved").replaceChildren(new Option("New conversation", ""), ...saved.reverse());
  byId("saved").value = chat.number ?? "";
  byId("to").value = chat.to;
  byId("transcript").disabled = !chat.number;
  const turns = [...chat.turns, aside].filter(Boolean).map(turnOf);
  byId("turns").replaceChildren(...(turns.length ? turns : [welcome()]));
}

function turnOf(turn) {
  const repeatsSource = turn.sentences.map(({ source }) => source).join("\n") === turn.message;
  const isApproved = turn.sentences.some(({ lesson }) => lesson);
  return element(
    "article.turn",
    {},
    !repeatsSource && turn.kind !== "direction" && written("p.message", turn.message),
    turn.sentences.length ? turn.sentences.map((sentence) => cardOf(turn, sentence)) : replyOf(turn),
    !isApproved && turn.notes.map((note) => element("p.note", {}, note)),
  );
}

function cardOf(turn, sentence) {
  const id = `card-${turn.number}-${sentence.line}`;
  const redraw = (fresh) => {
    edits.delete(id);
    draw(fresh);
    byId(id).querySelector(".actions button").focus();
  };
  const path = `conversations/${chat.number}`;
  Object.assign(sentence, { edit: edits.get(id), isOwn: turn.kind === "edit" });
  const translation = translationOf(sentence, {
    approve: async (text) => redraw(await request(`${path}/approve`, { turn: turn.number, line: sentence.line, text })),
    undo: () => request("undo", { number: sentence.lesson }).then(() => request(path)).then(redraw),
    changed: () => edits.set(id, sentence.edit),
  });
  const label = (name) => element("span.language", {}, name);
  return element("div.card", { id }, label(sentence.from), wordsOf(sentence, "source"), label(sentence.to), translation);
}

function replyOf(turn) {
  if (turn.kind !== "answer") {
    const shown = written(["listing", "lookup"].includes(turn.kind) && !turn.evidence.length ? "pre" : "p.notice", turn.text);
    return [shown, turn.evidence.length && button("Show evidence", () => showSources(turn), "link")];
  }
  const cited = (digits) => (turn.evidence[digits - 1] ? button(digits, () => showSources(turn, Number(digits)), "citation") : `[${digits}]`);
  // Splitting on a captured group puts the citations at the odd places.
  const parts = turn.text.split(/ ?\[(\d+(?:\s*[,;]\s*\d+)*)\]/);
  return written("p.prose", parts.flatMap((part, place) => (place % 2 ? part.match(/\d+/g).map(cited) : part)));
}

function welcome() {
  const ways = [
    ["Translate", `Send a sentence in ${pack.language} or in ${pack.pivot}.`],
    ["Ask", "“Why this word order?” Answers cite the dictionary, the examples and the grammar."],
    ["Change", "“Make it plural”, or edit the translation yourself."],
    ["Approve", "What you approve comes back exactly, and guides other sentences."],
  ];
  return element("dl.welcome", {}, ways.flatMap(([name, how]) => [element("dt", {}, name), element("dd", {}, how)]));
}
