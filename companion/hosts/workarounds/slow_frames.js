// Symptom: where frames are slow, as without a GPU, a card's flight takes all the processor, and the next
// tap waits for several of them. There, this rests between frames, and draws none from a touch on one of
// the table's keys until its answer has come. A device that keeps up is left alone.
(() => {
  const [SLOW_MS, REST_MS, LONGEST_HOLD_MS] = [20, 30, 200];
  const KEYS = ['^="key-"', '^="times-"', '="pickup"', '="undo"'].map((id) => `[flt-semantics-identifier${id}]`);
  const onNextFrame = requestAnimationFrame;
  const waiting = [];
  let [usualWait, drawing, holding, timer] = [0, false, false, 0];

  function draw(frame, now) {
    drawing = true;
    try {
      frame(now);
    } finally {
      drawing = false;
    }
  }

  function drawWaitingIn(milliseconds) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      holding = false;
      for (const frame of waiting.splice(0)) draw(frame, performance.now());
    }, milliseconds);
  }

  window.requestAnimationFrame = (frame) => {
    // Only a motion asks for a frame from within one.
    const [inMotion, asked] = [drawing, performance.now()];
    return onNextFrame((now) => {
      if (inMotion) usualWait += (Math.min(performance.now() - asked, 3 * SLOW_MS) - usualWait) / 8;
      if (!holding && !(inMotion && usualWait > SLOW_MS)) return draw(frame, now);
      waiting.push(frame);
      if (!holding) drawWaitingIn(REST_MS);
    });
  };

  const holdForAnswer = ({ target }) => {
    if (usualWait <= SLOW_MS || !target.closest?.(KEYS.join())) return;
    holding = true;
    drawWaitingIn(LONGEST_HOLD_MS);
  };
  addEventListener("pointerdown", holdForAnswer, { capture: true });

  // An answer comes by a socket or from a worker, and either way the client reads it here.
  const { get } = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  Object.defineProperty(MessageEvent.prototype, "data", {
    get() {
      if (holding || waiting.length) drawWaitingIn(0);
      holding = false;
      return get.call(this);
    },
  });
})();
