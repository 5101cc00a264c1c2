// Symptom: a press of over 200 ms counts twice on an iPhone. Flutter takes its pointerup as a tap, and then
// drops the click only if that is stamped within 50 ms, which iOS does not do (flutter/flutter 172995, 160560).
// So a press's click is given its pointerup's time.
(() => {
  const LATEST_MS = 1000;
  let lifted = null;
  addEventListener("pointerdown", () => (lifted = null), true);
  addEventListener("pointerup", ({ timeStamp }) => (lifted = timeStamp), true);
  addEventListener("click", (event) => {
    // A click by a script, a key or a screen reader follows no press.
    if (!event.isTrusted || !event.detail || lifted === null) return;
    if (event.timeStamp - lifted < LATEST_MS) Object.defineProperty(event, "timeStamp", { value: lifted });
    lifted = null;
  }, true);
})();
