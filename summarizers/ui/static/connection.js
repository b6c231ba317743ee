// Once Gradio sees a connection drop, it ignores every control and then reloads, which loses what was typed.
// So it never sees one: to it, the requests that were under way just fail. tests/ui/test_connection.py pins this.
(() => {
  const realFetch = window.fetch.bind(window);
  const LOST = "The connection to the server dropped. What you typed is still here.";
  // The server says something every 15 seconds.
  const SILENCE_MS = 50_000;
  const RETRY_MS = 2_000;
  const waiting = new Set();
  const finishedEarly = new Set();
  let line = new AbortController();
  // After a drop the page is a new visitor, or a stream that the server still holds would take its results.
  let suffix = "";

  function drop() {
    if (!document.body.classList.contains("mb-offline")) suffix = `-${Math.random().toString(36).slice(2)}`;
    document.body.classList.add("mb-offline");
    line.abort();
    line = new AbortController();
  }

  // Each event of a stream whose address ends with the visitor's id.
  async function* listen({ url, headers }) {
    const own = line;
    let timer = setTimeout(() => own.abort(), SILENCE_MS);
    try {
      const response = await realFetch(url + suffix, { headers, signal: own.signal });
      if (!response.ok) return;
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      for (let chunk; !(chunk = await reader.read()).done; ) {
        clearTimeout(timer);
        timer = setTimeout(() => own.abort(), SILENCE_MS);
        const [first, ...others] = chunk.value.split("\n");
        const lines = [rest + first, ...others];
        rest = lines.pop();
        yield* lines.filter((text) => text.startsWith("data: ")).map((text) => text.slice(6));
      }
    } catch {
      // A broken stream ends like any other, and the caller knows whether that was early.
    } finally {
      clearTimeout(timer);
    }
  }

  async function stayPresent(request) {
    for (;;) {
      for await (const _ of listen(request)) {
        if (!document.body.classList.contains("mb-offline")) continue;
        document.body.classList.remove("mb-offline");
        dispatchEvent(new Event("mb-online"));
      }
      if (!document.body.classList.contains("mb-offline") || line.signal.aborted) drop();
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  async function join(url, options) {
    try {
      // The visitor's id is the last thing in the body.
      const body = `${options.body.slice(0, -2)}${suffix}"}`;
      const response = await realFetch(url, { ...options, body, signal: line.signal });
      const { event_id } = await response.clone().json().catch(() => ({}));
      if (event_id && !finishedEarly.delete(event_id)) waiting.add(event_id);
      return response;
    } catch {
      drop();
      return Response.json({ error: LOST }, { status: 500 });
    }
  }

  // Whether the stream ended as it should.
  async function relay(request, say) {
    for await (const text of listen(request)) {
      const { msg, event_id } = JSON.parse(text);
      if (msg === "close_stream" || msg === "unexpected_error") return msg === "close_stream";
      if (msg === "process_completed" && !waiting.delete(event_id)) finishedEarly.add(event_id);
      say(text);
    }
    return false;
  }

  const results = (request) => new Response(new ReadableStream({
    async start(stream) {
      const say = (text) => stream.enqueue(new TextEncoder().encode(`data: ${text}\n\n`));
      // A request may have joined just as the server closed the stream.
      let isWhole;
      do isWhole = await relay(request, say);
      while (isWhole && waiting.size);
      if (!isWhole) drop();
      for (const event_id of waiting) say(JSON.stringify({ msg: "process_completed", event_id, output: { error: LOST } }));
      waiting.clear();
      say('{"msg": "close_stream"}');
      stream.close();
    },
  }));

  window.fetch = async (request, options) => {
    const url = request.url ?? String(request);
    if (/\/gradio_api\/(queue\/join|run\/)/.test(url)) return join(url, options);
    if (url.includes("/gradio_api/queue/data")) return results(request);
    return realFetch(request, options);
  };

  // In place of Gradio's own heartbeat, which is never opened again once it has dropped. See privacy.py.
  stayPresent({ url: `gradio_api/heartbeat/${window.__gradio_session_hash__}` });
})();
