// Loads Flet's client in the offline app: from whatever folder the site lies in, and the one of its two
// clients that is on the device.
const flutterClient = (() => {
  // Flutter picks its WebAssembly client on these terms, and otherwise one that is not shipped.
  const WASM_WITH_GC = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 120, 0);
  const suitsWasm = () =>
    navigator.vendor === "Google Inc." && "ImageDecoder" in window && "v8BreakIterator" in Intl &&
    WebAssembly.validate(WASM_WITH_GC);
  let hasWebGl;

  function probeWebGl() {
    const context = document.createElement("canvas").getContext("webgl");
    context?.getExtension("WEBGL_lose_context")?.loseContext();
    return context !== null;
  }

  return {
    // The client that this browser should keep, as sw.js names it.
    own: () => (suitsWasm() && (hasWebGl ??= probeWebGl()) ? "wasm" : "js"),

    // Resolves at the first frame. Flutter reports no failure, so any error before that calls `failed`.
    async load(failed) {
      const savedJs = await caches.match("main.dart.js", { ignoreSearch: true }).catch(() => null);
      // Relative, as Flutter would escape the % of a folder's name a second time.
      Object.assign(flet, {
        assetBase: "./",
        entrypointBaseUrl: "./",
        canvasKitBaseUrl: "./canvaskit/",
        webRenderer: suitsWasm() && !savedJs ? "auto" : "canvaskit",
      });
      const loading = new AbortController();
      const until = { signal: loading.signal, capture: true };
      addEventListener("error", ({ target }) => target.src?.startsWith(document.baseURI) && failed(target), until);
      addEventListener("unhandledrejection", ({ reason }) => failed(reason), until);
      document.body.append(Object.assign(document.createElement("script"), { src: "flutter_bootstrap.js" }));
      await new Promise((drawn) => addEventListener("flutter-first-frame", drawn, until));
      loading.abort();
    },

    // Until Python answers, Flet turns a spinner under the loading screen, with time that Python needs.
    async holdFrames(until) {
      const onNextFrame = requestAnimationFrame, held = [];
      window.requestAnimationFrame = (draw) => {
        held.push(draw);
        return 0;
      };
      await Promise.allSettled([until]);
      window.requestAnimationFrame = onNextFrame;
      for (const draw of held) requestAnimationFrame(draw);
    },
  };
})();
