// The page's side of sw.js: gets the app onto the device, keeps trying until it is there, and follows new builds.
function offlineCopy(tell, reload) {
  const FIRST_WAIT_MS = 5_000, LONGEST_WAIT_MS = 600_000;
  const workers = navigator.serviceWorker;
  let registration, installing, retry, onProgress;
  let wait = FIRST_WAIT_MS, saved = null;

  function report(isSaved) {
    saved = isSaved;
    if (saved) wait = FIRST_WAIT_MS;
    tell({ offline: saved ? "saved" : "unsaved" });
  }

  function follow(found) {
    registration = found;
    const look = () => tell({ update_waiting: Boolean(found.active && found.waiting) });
    found.onupdatefound = () => found.installing?.addEventListener("statechange", look);
    found.onupdatefound();
    look();
  }

  // A worker that fails to install is forgotten by the browser, so each try registers it anew.
  async function install() {
    try {
      const found = await workers.register("sw.js", { updateViaCache: "none" });
      const worker = found.installing ?? found.waiting ?? found.active;
      worker.postMessage({ install: flutterClient.own() });
      while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
      }
      if (worker.state === "activated") follow(found);
    } catch (error) {
      console.warn(error);
    }
    report(Boolean(registration));
  }

  function keepLater() {
    clearTimeout(retry);
    retry = setTimeout(() => saved || keep(), wait);
    wait = Math.min(2 * wait, LONGEST_WAIT_MS);
  }

  async function keep() {
    if (registration?.active) registration.active.postMessage({ check: flutterClient.own() });
    else await (installing ??= install().finally(() => { installing = null; }));
    keepLater();
  }

  // Some private windows have no service workers. The app still runs there while online.
  if (!workers) {
    const impossible = () => tell({ offline: "impossible" });
    return { saveFirst: impossible, keep: impossible, keepFromNowOn: impossible, takeUpdate() {} };
  }
  workers.onmessage = ({ data }) => ("saved" in data ? report(data.saved) : onProgress?.(data.downloaded));

  return {
    keep,

    // Resolves when a first visit has saved the app or failed to, and at once on any later one.
    async saveFirst(progress) {
      const found = await workers.getRegistration(document.baseURI).catch(console.warn);
      if (found?.scope === document.baseURI && found.active) return follow(found);
      onProgress = progress;
      await install();
      onProgress = null;
    },

    keepFromNowOn() {
      if (registration) keep();
      else keepLater();
      // An installed app is seldom reloaded, so it looks for a new build when it is picked up.
      const pickedUp = () => {
        if (document.hidden) return;
        registration?.update().catch(() => {});
        keep();
      };
      document.addEventListener("visibilitychange", pickedUp);
      addEventListener("online", pickedUp);
    },

    takeUpdate() {
      const next = registration?.waiting;
      next?.addEventListener("statechange", () => next.state === "activated" && reload());
      next?.postMessage("take-over");
    },
  };
}
