// Symptom: Flet can only add to the browser's history, so Back replays old screens and never leaves.
// Here the app has three entries. It rests on the first where Back should leave, and elsewhere on the last,
// where Back is passed to Python as a key. The one between keeps two quick Backs from leaving.
(() => {
  const LAST = 2;
  const [push, replace] = [history.pushState.bind(history), history.replaceState.bind(history)];
  let depth = history.state?.depth ?? 0;
  let deepest = depth;
  let wanted = depth;
  let address = location.href;
  let addressLeft = address;
  let travel = null;

  function settle() {
    if (travel) return;
    replace({ ...history.state, depth }, "", address);
    if (wanted) addressLeft = address;
    if (wanted > deepest) {
      while (depth < wanted) push({ ...history.state, depth: (deepest = ++depth) }, "", address);
    } else if (depth !== wanted) {
      // Not a new entry: Chrome's Back skips those that a page has made without a tap.
      // Entries behind are never dropped, and a slow way back that was asked for twice would leave the app.
      travel = { to: wanted, timer: wanted > depth ? setTimeout(lostTheWay, 1000) : undefined };
      history.go(wanted - depth);
    }
  }

  // The browser has dropped the entries that were to be travelled to.
  function lostTheWay() {
    travel = null;
    deepest = depth;
    settle();
  }

  function pressBack() {
    for (const type of ["keydown", "keyup"]) {
      const key = { key: "BrowserBack", code: "BrowserBack", bubbles: true };
      document.querySelector("flutter-view")?.dispatchEvent(new KeyboardEvent(type, key));
    }
  }

  history.pushState = history.replaceState = (state, _, url) => {
    address = new URL(url ?? address, document.baseURI).href;
    if (!travel) replace({ ...state, depth }, "", address);
  };

  palace.answers.catch_back = (on) => {
    wanted = on ? LAST : 0;
    settle();
  };

  addEventListener("popstate", (event) => {
    const [from, ours] = [depth, travel];
    clearTimeout(travel?.timer);
    travel = null;
    if (event.state?.depth === undefined) {
      // An address typed after the # is a new entry, and news for Flutter.
      address = location.href;
      deepest = depth = from + 1;
      return settle();
    }
    depth = event.state.depth;
    deepest = Math.max(deepest, depth);
    if (depth > from && !ours && !wanted) {
      // Forward from Home leads to the place that was left, which Flutter reads from the address.
      address = addressLeft;
      return replace(event.state, "", address);
    }
    event.stopImmediatePropagation();
    if (depth < from && ours?.to !== depth) pressBack();
    settle();
  }, true);
})();
