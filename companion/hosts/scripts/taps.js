// Fingers bounce: a quick second tap on the same spot never reaches Flutter, whatever lies there by then.
// Only the page knows where and when a tap really fell. views/runtime/bounce.py does this without a page.
(() => {
  const { seconds, radius, repeats } = document.currentScript.dataset;
  const ID = "flt-semantics-identifier";
  const presses = new Map();
  let latestPress = null;
  let lastTap = null;

  // The name of what may be tapped again at once: a key that repeats, or text to be selected.
  function repeatable(target) {
    const node = target.closest?.(`[role=button], [${ID}]`);
    const once = node?.getAttribute("role") === "button" && !node.closest(`[${ID}="${repeats}"]`);
    return once ? null : node?.getAttribute(ID);
  }

  const near = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) <= radius;

  function pressAt({ x, y }, { target, timeStamp }) {
    const key = repeatable(target);
    const soon = lastTap !== null && timeStamp - lastTap.time < seconds * 1000;
    return { x, y, key, bounced: soon && near(lastTap, { x, y }) && !(key && key === lastTap.key) };
  }

  function lift(press, event) {
    if (!press.bounced) lastTap = { ...press, time: event.timeStamp };
  }

  // `pressOf` gives the press that an event belongs to.
  function watch(type, pressOf) {
    const dropIfBounced = (event) => {
      if (!pressOf(event)?.bounced) return;
      event.stopImmediatePropagation();
      if (event.cancelable) event.preventDefault();
    };
    addEventListener(type, dropIfBounced, { capture: true, passive: false });
  }

  watch("pointerdown", (event) => {
    presses.set(event.pointerId, (latestPress = pressAt(event, event)));
    return latestPress;
  });
  watch("pointermove", (event) => presses.get(event.pointerId));
  for (const type of ["pointerup", "pointercancel"]) {
    watch(type, (event) => {
      const press = presses.get(event.pointerId);
      presses.delete(event.pointerId);
      if (press && type === "pointerup" && near(press, event)) lift(press, event);
      return press;
    });
  }
  for (const type of ["mousedown", "mouseup", "touchend", "dblclick"]) watch(type, () => latestPress);
  watch("click", (event) => {
    let press = event.isTrusted && event.detail ? latestPress : null;
    // A screen reader's click follows no press, and counts as one in the middle of its button.
    if (!press && event.target.closest?.("flt-semantics")) {
      const { left, top, width, height } = event.target.getBoundingClientRect();
      press = pressAt({ x: left + width / 2, y: top + height / 2 }, event);
      lift(press, event);
    }
    return press;
  });
  // Whoever has typed since the last tap has moved on. The keys that our own scripts press are no typing.
  addEventListener("keydown", ({ isTrusted }) => isTrusted && (lastTap = latestPress = null), { capture: true });
})();
