// Stands in for Flet's python.js, which starts Python only once the client is up. Here they start together.
window.python = (() => {
  let worker, ready, toClient;

  // What Flet's client calls.
  globalThis.jsConnect = async (_app, _arguments, onMessage) => {
    toClient = onMessage;
    await ready;
  };
  globalThis.jsSend = async (_app, packet) => worker.postMessage(packet, [packet.buffer]);
  globalThis.jsDisconnect = async () => worker.terminate();

  // Symptom: Flet's client needs 100 times a picked file's size in memory to put it in a message.
  // So it uploads the file, as to a server, and the upload is turned aside to picked_file.py.
  const fetchAny = window.fetch;
  window.fetch = async (address, options) => {
    if (!String(address).startsWith("palace://picked/")) return fetchAny(address, options);
    worker.postMessage({ address, file: options.body }, [options.body.buffer]);
    return new Response("");
  };

  return {
    // `tell` and `hear` are the other end of hosts/page_line.py.
    tell: (subject, facts = null) => worker.postMessage(JSON.stringify([subject, facts])),
    end: () => worker?.terminate(),

    // Resolves when the entry script has run.
    start(hear, inStash) {
      const here = (name) => new URL(name, document.baseURI).href;
      worker = new Worker(here("python-worker.js"), { type: "module" });
      ready = new Promise((resolve, reject) => {
        worker.onerror = (event) => reject(new Error(event.message ?? "Python's worker did not load"));
        worker.onmessage = ({ data }) => {
          if (Array.isArray(data)) hear(...data);
          else if (typeof data !== "string") toClient?.(data);
          else if (data === "initialized") resolve();
          else reject(new Error(data));
        };
      });
      worker.postMessage({
        inStash,
        maxTouchPoints: navigator.maxTouchPoints,
        args: {},
        pyodideUrl: here("pyodide/pyodide.mjs"),
        appPackageUrl: here("app.zip"),
        documentUrl: document.URL,
        pythonModuleName: "main",
        micropipIncludePre: false,
      });
      return ready;
    },
  };
})();
