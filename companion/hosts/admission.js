// Flet retries a closed socket for ever and never says why. This finds out, and tells the visitor.
(() => {
  const tooLarge = document.currentScript.dataset.tooLarge;

  function say(text) {
    const note = document.createElement("div");
    note.role = "alert";
    note.textContent = text;
    note.style.cssText =
      "position:fixed;inset:auto 1rem 1rem;z-index:9;padding:1rem;border-radius:.5rem;" +
      "background:#8c1d18;color:#fff;font:1rem system-ui,sans-serif;pointer-events:none";
    document.body.append(note);
    setTimeout(() => note.remove(), 8000);
  }

  async function closed(event) {
    if (event.code === 1009) say(tooLarge);
    // No answer means no network, and then Flet's retrying is right.
    const answer = await fetch("/admission").catch(() => null);
    if (answer?.status === 403 || answer?.status === 429) location.reload();
  }

  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("close", closed);
    }
  };
})();
