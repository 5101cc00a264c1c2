// Symptom: once a WebGL context is lost, as on an iPhone in the background, Flutter draws nothing ever again
// but still takes taps (flutter/flutter 190192). This covers the app at once, and restarts it when it is seen.
(() => {
  const [COVER, EVERY_SECONDS, SAVING_MS] = ["screen-lost", 30, 8000];
  let lost = false;

  function restart() {
    palace.cover(COVER, palace.words("restarting"));
    palace.restart();
    // The offline app does not go while something is unsaved, and nobody can be left at a dead screen.
    if (!flet.pyodide) return;
    const ask = () => palace.cover(COVER, palace.words("restart_unsaved"), { restart: () => location.reload() });
    setTimeout(ask, SAVING_MS);
  }

  // A page that loads while it is hidden may lose its new context too.
  function restartOnceSeen() {
    if (document.hidden) document.addEventListener("visibilitychange", restartOnceSeen, { once: true });
    else if (palace.mayRestart(COVER, EVERY_SECONDS)) restart();
    else palace.cover(COVER, palace.words("screen_lost"), { restart });
  }

  function contextLost() {
    if (lost) return;
    lost = true;
    palace.cover(COVER, palace.words("restarting"));
    restartOnceSeen();
  }

  for (const Canvas of [HTMLCanvasElement, window.OffscreenCanvas].filter(Boolean)) {
    const { getContext } = Canvas.prototype;
    Canvas.prototype.getContext = function (kind, ...options) {
      // Not "webgl": Flutter probes with one of those, and loses it on purpose.
      if (kind === "webgl2") this.addEventListener("webglcontextlost", contextLost);
      return getContext.call(this, kind, ...options);
    };
  }
})();
