// Symptom: Flet shows a lost connection as "Working...", a stalled one as live, and retries a refused one
// for ever. This watches Flet's socket, and tells the visitor what is wrong.
(() => {
  const { ping } = document.currentScript.dataset;
  const [TICK, ASK_AFTER, STALLED_AFTER, BLIP] = [250, 1500, 4000, 1000];
  const STRIP =
    "inset:.25rem .5rem auto;padding:.5rem .75rem;border-radius:.75rem;background:#8c1d18;pointer-events:none";
  const COVER = "inset:0;padding:2rem;display:grid;place-content:center;gap:1rem;background:#0F4A32";
  let socket = null;
  let silence = 0;
  let asked = false;
  let notice = null;
  let lost = false;

  function show(style, id, kind) {
    const lines = kind ? palace.words(kind) : [];
    const box = Object.assign(document.createElement("div"), { id, role: "alert" });
    box.style.cssText = `position:fixed;z-index:9;color:#fff;font:1rem/1.4 system-ui,sans-serif;text-align:center;${style}`;
    for (const [place, textContent] of lines.entries()) {
      const line = Object.assign(document.createElement("div"), { textContent });
      line.style.cssText = `max-width:26rem;margin:auto;${place ? "" : "font-weight:700;font-size:1.25em"}`;
      box.append(line);
    }
    document.body.append(box);
    return box;
  }

  function tell(state) {
    if (state === notice?.state) return;
    notice?.box.remove();
    const covers = state === "blip" || state === "lost";
    notice = state && { state, box: show(covers ? COVER : STRIP, "connection", state !== "blip" && state) };
    // Or a screen reader would find Flet's own words under the cover.
    document.querySelector("flutter-view")?.style.setProperty("visibility", covers ? "hidden" : "");
  }

  // Ticks are counted in place of the time, which runs on while a locked phone sleeps.
  setInterval(() => {
    if (!socket || document.hidden) return;
    silence += TICK;
    if (lost) return tell(silence < BLIP ? "blip" : "lost");
    if (silence >= STALLED_AFTER) tell(socket.answered ? "stalled" : "lost");
    if (silence >= ASK_AFTER && !asked && socket.answered && socket.readyState === WebSocket.OPEN) {
      asked = true;
      socket.send(ping);
    }
  }, TICK);

  function heard(event) {
    if (event.data === ping) event.stopImmediatePropagation();
    event.target.answered = true;
    [silence, asked, lost] = [0, false, false];
    tell(undefined);
  }

  function closed({ code }) {
    if (!lost) {
      [silence, lost] = [notice ? BLIP : 0, true];
      tell(notice ? "lost" : "blip");
    }
    if (code === 1009) {
      const box = show(`${STRIP};z-index:10`, "too-large", "too_large");
      setTimeout(() => box.remove(), 8000);
    }
    palace.checkAdmission({ needsRoom: true });
  }

  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      socket = this;
      this.addEventListener("message", heard);
      this.addEventListener("close", closed);
    }
  };
})();
