// The server's routes; docs/routes.md describes them.

import { $, element } from "./dom.js";

export class Refusal extends Error {
  constructor(message, status, code) {
    super(message);
    Object.assign(this, { status, code });
  }
}

/** For a request that got no answer: returns once the player asks for another try. */
async function awaitRetry(error, signal) {
  if (error.name === "AbortError") throw error;
  const dialog = $("stopped-dialog");
  if (!dialog.open) {
    dialog.returnValue = "";
    dialog.showModal();
  }
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  signal?.throwIfAborted();
  if (!dialog.returnValue) throw new Refusal("The table does not answer. Is shrine-ai play still running?", 0);
}

async function request(url, options = {}) {
  let response;
  while (!response) response = await fetch(url, options).catch((error) => awaitRetry(error, options.signal));
  if (response.ok) return response;
  const body = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(body.error, response.status, body.code);
}

export const get = async (path, query = {}) =>
  (await request(`/api/${path}?${new URLSearchParams(query)}`)).json();

export const post = async (path, body, signal) =>
  (await request(`/api/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  })).json();

export const upload = async (path, file) =>
  (await request(`/api/${path}`, { method: "POST", body: file })).json();

/** Posts a file, and yields each line of the JSON Lines answer as it comes. One that breaks off starts again. */
export async function* stream(path, file, signal) {
  const response = await request(`/api/${path}`, { method: "POST", body: file, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ;) {
    const chunk = await reader.read().catch((error) => awaitRetry(error, signal));
    if (!chunk) return yield* stream(path, file, signal);
    if (chunk.done) return;
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

export const recordPath = (id) => `games/${encodeURIComponent(id)}/record`;
export const file = async (path, signal) => (await request(`/api/${path}`, { signal })).blob();

export async function download(id, name) {
  const href = URL.createObjectURL(await file(recordPath(id)));
  element("a", { href, download: `shrine-${name || id}.jsonl` }).click();
}

/** The nodes of one of our own pages of text. */
export async function page(name) {
  const text = await (await request(`/static/${name}.html`)).text();
  return [...new DOMParser().parseFromString(text, "text/html").body.children];
}
