// A phone that lies in the middle is reached for by many hands, and turned on the table.
(() => {
  const { key } = document.currentScript.dataset;
  // A fingertip is some 40 px across. A finger that rests for longer than this is not tapping.
  const PALM_PX = 90;
  const RESTING_MS = 1500;
  const down = new Map();
  let flat = false;
  let spoiled = false;

  // Once a touch is spoiled, so is every other until all have lifted, and the click that follows.
  function spoil() {
    spoiled = true;
    for (const [pointerId, { target, pointerType, heard }] of down) {
      if (heard) target.dispatchEvent(new PointerEvent("pointercancel", { pointerId, pointerType, bubbles: true }));
      down.get(pointerId).heard = false;
    }
  }

  function watch(type, notice) {
    const listen = (event) => {
      if (!event.isTrusted) return;
      notice?.(event);
      if (!spoiled || (type === "click" && !event.detail)) return;
      event.stopImmediatePropagation();
      if (type === "click") event.preventDefault();
    };
    addEventListener(type, listen, { capture: true });
  }

  const isPalm = ({ width, height }) => Math.max(width, height) > PALM_PX;

  watch("pointerdown", (event) => {
    // The first finger of a touch is its primary one, so a lift that was never heard of is forgotten.
    if (event.isPrimary) down.clear();
    if (!down.size) spoiled = false;
    if (flat && (down.size || isPalm(event))) spoil();
    const { target, pointerType, timeStamp } = event;
    down.set(event.pointerId, { target, pointerType, timeStamp, heard: !spoiled });
  });
  watch("pointermove", (event) => {
    if (flat && down.has(event.pointerId) && isPalm(event)) spoil();
  });
  for (const type of ["pointerup", "pointercancel"]) {
    watch(type, (event) => {
      if (flat && event.timeStamp - down.get(event.pointerId)?.timeStamp > RESTING_MS) spoil();
      down.delete(event.pointerId);
    });
  }
  watch("click");

  function sayItTurned() {
    for (const type of flat ? ["keydown", "keyup"] : []) {
      document.querySelector("flutter-view")?.dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true }));
    }
  }

  // An older iPhone has only `window.orientation`.
  const angle = () => screen.orientation?.angle ?? window.orientation ?? 0;
  palace.answers.is_turned_by = (quarters) => (angle() + 360) % 360 === quarters * 90;
  palace.answers.lie_flat = (lies) => {
    flat = lies;
    setTimeout(sayItTurned);
  };
  if (screen.orientation) screen.orientation.addEventListener("change", sayItTurned);
  else addEventListener("orientationchange", sayItTurned);
})();
