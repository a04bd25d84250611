// The line to the gateway. It comes back by itself, and sends again what wasn't answered.

const RETRY_MS = 1_000;
const SILENCE_MS = 40_000;
const PATIENCE_MS = 30_000;
const ANSWER_MS = 12_000;
const PASSING = ["away", "busy", "impostor", "too-fast", "unseated"];

const pause = (ms) => new Promise((wake) => setTimeout(wake, ms));

const post = (path, body, signal) =>
  fetch(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    // Under the page's own policy, some browsers would give the origin as "null".
    referrerPolicy: "same-origin",
    signal,
  });

// `crypto.randomUUID` isn't there on plain HTTP.
const freshId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

async function* events(response, heard) {
  if (!response.headers.get("Content-Type").startsWith("text/event-stream")) {
    yield await response.json();
    return;
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    heard();
    const blocks = (unread + part.value).split("\n\n");
    unread = blocks.pop();
    yield* blocks.filter((block) => block.startsWith("data:")).map((block) => JSON.parse(block.slice(5)));
  }
}

export class Link {
  #code;
  #on;
  #screen = "";
  #attempt;
  #closed = false;

  /** `on` has `view(view)`, `away()` for the GM, `lost()` for the gateway, and `ended(refusal)`. */
  constructor(code, on) {
    this.#code = code;
    this.#on = on;
    this.#keepListening();
  }

  /** After a locked screen, a connection may be dead and not know it. */
  renew() {
    this.#attempt.abort("renewed");
  }

  close() {
    this.#closed = true;
    this.#attempt.abort();
  }

  async #keepListening() {
    while (!this.#closed) {
      this.#attempt = new AbortController();
      const refusal = await this.#listen(this.#attempt);
      this.#screen = "";
      if (this.#closed || this.#attempt.signal.reason === "renewed") continue;
      if (refusal && !PASSING.includes(refusal.code)) {
        this.#closed = true;
        this.#on.ended(refusal);
        return;
      }
      if (refusal && refusal.code !== "busy") this.#on.away();
      else this.#on.lost();
      await pause(RETRY_MS);
    }
  }

  /** The refusal that ended it, if one did. */
  async #listen(attempt) {
    let watchdog;
    const heard = () => {
      clearTimeout(watchdog);
      watchdog = setTimeout(() => attempt.abort(), SILENCE_MS);
    };
    heard();
    try {
      for await (const event of events(await post("seat", { code: this.#code }, attempt.signal), heard)) {
        // Apart from this loop, so that a fault in drawing isn't taken for a lost connection.
        if (event.view) queueMicrotask(() => this.#on.view(event.view));
        else if (event.screen) this.#screen = event.screen;
        else if (event.away) this.#on.away();
        else return event;
      }
    } catch {
      // The network failed, or a proxy answered in the gateway's place.
    } finally {
      clearTimeout(watchdog);
    }
    return null;
  }

  /** The table's answer. Every try has the same id, so the message counts once. */
  async send(fields) {
    const message = { ...fields, id: freshId() };
    const until = Date.now() + PATIENCE_MS;
    while (!this.#closed && Date.now() < until) {
      const reply = this.#screen && (await this.#try(message));
      if (reply && !PASSING.includes(reply.code)) return reply;
      await pause(RETRY_MS / 2);
    }
    return { ok: false, code: "away", error: "No answer came. The log will show whether that was played." };
  }

  async #try(message) {
    try {
      const response = await post("say", { screen: this.#screen, message }, AbortSignal.timeout(ANSWER_MS));
      return await response.json();
    } catch {
      return null;
    }
  }
}
