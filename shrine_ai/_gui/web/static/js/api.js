// The server's routes; docs/routes.md describes them.

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

async function request(path, options) {
  let response;
  try {
    response = await fetch(`/api/${path}`, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    throw new Refusal("The table does not answer. Is shrine-ai play still running?", 0);
  }
  if (response.ok) return response;
  const body = await response.json().catch(() => ({ error: response.statusText }));
  throw new Refusal(body.error, response.status);
}

export const get = async (path, query = {}) =>
  (await request(`${path}?${new URLSearchParams(query)}`)).json();

export const post = async (path, body, signal) =>
  (await request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  })).json();

export const upload = async (path, file) =>
  (await request(path, { method: "POST", body: file })).json();

/** Posts a file, and yields each line of the JSON Lines answer as it comes. */
export async function* stream(path, file, signal) {
  const response = await request(path, { method: "POST", body: file, signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
}

export const recordPath = (id) => `games/${encodeURIComponent(id)}/record`;
export const file = async (path, signal) => (await request(path, { signal })).blob();
