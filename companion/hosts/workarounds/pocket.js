// Symptom: once WebKit's network process has died, a worker can never open IndexedDB again (WebKit pull 65031),
// and a page that goes in the middle of a save can leave it hanging. localStorage works on, but only for a page.
// So this keeps there what browser_disk.py cannot store, and restarts the app if a new worker would fare better.
const pocket = (() => {
  const [NAME, LULL_MS, EVERY_SECONDS, SAVING_MS] = ["palace.unsaved", 2000, 600, 8000];
  let lastTouched = 0, probing = false;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (lastTouched = performance.now()), true);

  // Never answers where the storage hangs. A restart would then only swap the table for a loading screen.
  const answersThePage = () => new Promise((answer) => {
    const opening = indexedDB.open("/palace");
    opening.onerror = () => answer(false);
    opening.onupgradeneeded = () => opening.transaction.abort();
    opening.onsuccess = () => {
      const counting = opening.result.transaction("FILE_DATA").objectStore("FILE_DATA").count();
      counting.onsuccess = counting.onerror = ({ type }) => answer(type === "success");
      opening.result.close();
    };
  }).catch(() => false);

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

    async storageBroke() {
      if (probing) return;
      probing = true;
      if (await answersThePage() && palace.mayRestart("storage", EVERY_SECONDS)) restartInALull();
      probing = false;
    },
  };
})();
