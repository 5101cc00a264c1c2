// node page_stand_in.mjs: runs the scripts on its input in just enough of a page, with a clock that `wait` moves.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const listeners = {}, stored = {};
let now = 1e9, timers = [];
const listen = (type, heard, options) => (listeners[type] ??= new Set()).add({ heard, once: options?.once });
Object.defineProperty(globalThis, "navigator", { value: { vendor: "", language: "en-US", onLine: true } });
Date.now = () => now;
Object.assign(globalThis, {
  assert,
  window: globalThis,
  flet: {},
  reloads: 0,
  shown: [],
  clicked: [],
  location: { reload: () => reloads++ },
  sessionStorage: { getItem: (name) => stored[name] ?? null, setItem: (name, value) => (stored[name] = `${value}`) },
  palace: { answers: {}, words: (name) => `${name} #`, languageOf: (tag) => /^(en|nb)\b/.exec(tag)?.[1] },
  addEventListener: listen,
  document: {
    addEventListener: listen,
    body: { append: (box) => shown.push(box) },
    createElement: () => ({
      children: [],
      append(child) { this.children.push(child); },
      showModal() {},
      remove() { shown.splice(shown.indexOf(this), 1); },
      click() { clicked.push(this); },
    }),
  },
  setTimeout(run, ms, ...facts) {
    timers.push({ at: now + ms, run: () => run(...facts) });
    return timers.at(-1);
  },
  clearTimeout: (timer) => (timers = timers.filter((other) => other !== timer)),
  async wait(ms = 0) {
    now += ms;
    for (const timer of timers.filter(({ at }) => at <= now)) clearTimeout(timer), timer.run();
    for (let turn = 0; turn < 5; turn++) await new Promise(setImmediate);
  },
  fire(type, facts = {}) {
    const event = { target: {}, ...facts };
    for (const one of [...listeners[type] ?? []]) one.once && listeners[type].delete(one), one.heard(event);
    return event;
  },
  // The names of the words on the cover, and a way to press its buttons.
  cover: () => shown.flatMap(({ children }) => children.map(({ textContent }) => textContent.replace(" #", ""))),
  press: (name) => shown[0].children.find(({ textContent }) => textContent === `${name} #`).onclick(),
});
const AsyncFunction = (async () => {}).constructor;
await new AsyncFunction(readFileSync(0, "utf8"))();
