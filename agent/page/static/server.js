// Talking to Glossator.

import { element } from "./dom.js";

const GONE = "Glossator is not answering. Look at the window where it was started, and start it again if it has stopped.";

function unreachable(error) {
  throw error.name === "AbortError" ? error : new Error(GONE);
}

async function call(path, body, signal) {
  const json = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  const sent = body === undefined ? {} : { method: "POST", ...(body instanceof FormData ? { body } : json) };
  const response = await fetch(`/api/${path}`, { ...sent, signal }).catch(unreachable);
  if (!response.ok) throw new Error((await response.json().catch(unreachable)).error);
  return response;
}

export const request = async (path, body) => (await call(path, body)).json();

/** The events of a slow request, as they come. */
export async function* events(path, body, signal) {
  const reader = (await call(path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read().catch(unreachable);
    if (done) throw new Error(GONE);
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const event of lines.filter(Boolean).map((line) => JSON.parse(line))) {
      if (event.error) throw new Error(event.error);
      if (event.done) return;
      yield event;
    }
  }
}

export async function download(name, path, body) {
  const href = URL.createObjectURL(await (await call(path, body)).blob());
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
