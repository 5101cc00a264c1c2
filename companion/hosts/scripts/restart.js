// What the page's other scripts share: a question that covers the app, and a way to start it afresh.
(() => {
  const COVER = `position:fixed;inset:0;width:auto;height:auto;max-width:none;max-height:none;margin:0;border:0;
    padding:2rem;display:grid;place-content:center;gap:1rem;background:#0F4A32;color:#FFFDF6;
    font:1.125rem/1.4 system-ui,sans-serif;text-align:center;overflow-wrap:anywhere`;
  const BUTTON = `min-height:48px;padding:0 24px;border:0;border-radius:14px;background:#F2C14E;color:#2A1E00;
    font:inherit;font-weight:600`;
  const covers = new Map();

  // `buttons` has an action for each name in wording/page.py. A cover takes the place of one with its id.
  palace.cover = (id, text, buttons = {}) => {
    palace.uncover(id);
    const box = Object.assign(document.createElement("dialog"), { id, style: COVER, ariaLabel: text });
    box.append(Object.assign(document.createElement("p"), { textContent: text, style: "max-width:24rem" }));
    for (const [words, onclick] of Object.entries(buttons)) {
      const textContent = palace.words(words);
      box.append(Object.assign(document.createElement("button"), { textContent, onclick, style: BUTTON }));
    }
    covers.set(id, box);
    document.body.append(box);
    box.showModal();
  };
  palace.uncover = (id) => {
    covers.get(id)?.remove();
    covers.delete(id);
  };
  // Flutter listens for keys on the window, and Escape would close the dialog.
  addEventListener("keydown", (event) => {
    if (!covers.size) return;
    event.stopImmediatePropagation();
    if (event.key === "Escape") event.preventDefault();
  }, true);

  // The offline app puts its own here, which saves first.
  palace.restart = () => location.reload();

  // Whether to restart unasked for this reason, which is allowed only so often: the trouble may outlast it.
  palace.mayRestart = (reason, everySeconds) => {
    try {
      const name = `palace.restarted.${reason}`;
      if (Math.abs(Date.now() - Number(sessionStorage.getItem(name))) < everySeconds * 1000) return false;
      sessionStorage.setItem(name, Date.now());
      return true;
    } catch {
      return false;
    }
  };
})();
