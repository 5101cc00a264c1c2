// Symptom: once WebKit's network process has died, IndexedDB cannot be opened until a reload (WebKit pull 65031),
// and a page that goes in the middle of a save can leave it hanging. localStorage works on, but only for a page.
// So this keeps there what browser_disk.py cannot store, and restarts the app.
const stash = (() => {
  const [NAME, LULL_MS, EVERY_SECONDS, SAVING_MS] = ["palace.unsaved", 2000, 600, 8000];
  let lastTouched = 0;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (lastTouched = performance.now()), true);

  function restartInALull() {
    if (performance.now() - lastTouched < LULL_MS) return void setTimeout(restartInALull, LULL_MS / 4);
    palace.cover(NAME, palace.words("storage_restart"));
    setTimeout(palace.uncover, SAVING_MS, NAME);
    palace.restart();
  }

  return {
    read() {
      try {
        return localStorage.getItem(NAME) ?? "";
      } catch {
        return "";
      }
    },

    keep(text) {
      try {
        if (text) localStorage.setItem(NAME, text);
        else localStorage.removeItem(NAME);
        return true;
      } catch {
        return false;
      }
    },

    // Not for storage that hangs: a restart would then only swap the table for a loading screen.
    storageBroke() {
      if (palace.mayRestart("storage", EVERY_SECONDS)) restartInALull();
    },
  };
})();
