// Starts the offline app, and does for hosts/browser.py what only a page can do.
function start() {
  const WORDS = {
    insecure: {
      en: "Palace needs an https address to keep your games safe.",
      nb: "Palace trenger en https-adresse for å ta vare på spillene dine.",
    },
    elsewhere: {
      en: "Palace is open in another tab or window. Only one can keep the games.",
      nb: "Palace er åpen i en annen fane eller et annet vindu. Bare ett sted kan ta vare på spillene.",
    },
    noStorage: {
      en: "This browser will not let Palace store anything. Allow site data, or leave private browsing.",
      nb: "Nettleseren lar ikke Palace lagre noe. Tillat nettstedsdata, eller gå ut av privat modus.",
    },
    storageStalled: {
      en: "The browser’s storage does not answer. If this goes on, close the browser completely and open it again.",
      nb: "Nettleserens lagring svarer ikke. Hvis det fortsetter, lukk nettleseren helt og åpne den igjen.",
    },
    useHere: { en: "Use it here", nb: "Bruk den her" },
    downloading: (percent) => ({
      en: `Saving Palace on this device: ${percent}%`,
      nb: `Lagrer Palace på denne enheten: ${percent} %`,
    }),
    starting: { en: "Shuffling the cards …", nb: "Stokker kortene …" },
    startingUnsaved: {
      en: "A download failed, so Palace is not saved for offline use yet. Shuffling the cards …",
      nb: "En nedlasting mislyktes, så Palace er ikke lagret for bruk uten nett ennå. Stokker kortene …",
    },
    startingOffline: {
      en: "Ready for offline use. Shuffling the cards …",
      nb: "Klar til bruk uten nett. Stokker kortene …",
    },
  };
  const DOWNLOAD_SHARE = 0.7;
  if (!isSecureContext) return splash.say(WORDS.insecure, { busy: false });
  if (!isRecentBrowser()) return splash.outdated();

  const workers = navigator.serviceWorker;
  const tabs = new BroadcastChannel("palace-tabs");
  const app = new BroadcastChannel("palace-app");
  // The fields of Standing, in app/host.py.
  const standing = { address: document.baseURI };
  let listening = false, stuck = false, reading = false;
  const copy = offlineCopy(tell, saveAndReload);
  const home = homeScreen(tell);

  function tell(changes) {
    const before = JSON.stringify(standing);
    const after = JSON.stringify(Object.assign(standing, changes));
    if (after !== before && listening) app.postMessage(after);
  }

  // Python answers "saved" once nothing is left to write.
  function saveAndReload() {
    if (listening) app.postMessage("save");
    else location.reload();
  }

  function hearPython({ data }) {
    if (data === "hello") {
      listening = true;
      app.postMessage(JSON.stringify(standing));
    }
    if (data === "reading" || data === "read") reading = data === "reading";
    if (data === "install") home.install();
    if (data === "save-for-offline") copy.keep();
    if (data === "update") copy.takeUpdate();
    if (data === "saved") location.reload();
    if (data === "no-storage") {
      stuck = true;
      splash.fail(WORDS.noStorage);
    }
  }

  // The lock is held until the page goes. A second tab waits its turn, or asks the first to leave.
  async function ownData() {
    const slow = setTimeout(() => {
      splash.say(WORDS.elsewhere, { busy: false });
      splash.offer(WORDS.useHere, () => tabs.postMessage("hand-over"));
    }, 700);
    // The other tab may take a new build, of which this page is no part.
    const renew = () => location.reload();
    if (workers?.controller) workers.addEventListener("controllerchange", renew);
    await new Promise((granted, refused) => {
      navigator.locks.request("palace-data", () => new Promise(() => granted())).catch(refused);
    });
    clearTimeout(slow);
    workers?.removeEventListener("controllerchange", renew);
    splash.say(WORDS.starting);
    tabs.onmessage = saveAndReload;
    app.onmessage = hearPython;
  }

  // Firefox asks its user, and leaves persist() unanswered until then.
  async function askToKeepData() {
    const ask = async (question) => await navigator.storage?.[question]?.().catch(() => false) ?? false;
    tell({ persistent: await ask("persisted") });
    if (!standing.persistent) tell({ persistent: await ask("persist") });
  }

  // The time limit uncovers whatever else is drawn, such as Flet's report of an error.
  async function firstScreen() {
    let limit = performance.now() + 5000;
    while (!document.querySelector("[flt-semantics-identifier]") && performance.now() < limit) {
      // WebKit's storage can hang, if the page before was closed in the middle of a save.
      if (reading && limit - performance.now() < 1000) {
        splash.say(WORDS.storageStalled);
        limit += 5000;
      }
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
  }

  function fail(error) {
    console.error(error);
    splash.fail();
    // A build that cannot start must not stand in the way of the one that mends it.
    copy.takeUpdate();
  }

  async function open() {
    await ownData();
    // A first visit saves the whole app and then starts from that copy, so nothing is fetched twice.
    await copy.saveFirst((share) => {
      splash.advance(share * DOWNLOAD_SHARE);
      splash.say(WORDS.downloading(Math.floor(share * 100)));
    });
    splash.say({ saved: WORDS.startingOffline, unsaved: WORDS.startingUnsaved }[standing.offline] ?? WORDS.starting);
    // Pyodide waits for ever, and says nothing, if the file that is missing is its own.
    if (standing.offline === "unsaved") splash.offerRetry();
    const pythonUp = python.start().then(splash.step);
    const clientUp = flutterClient.load(fail).then(splash.step);
    await Promise.all([pythonUp, clientUp.then(() => flutterClient.holdFrames(pythonUp))]);
    await firstScreen();
    if (stuck) return;
    splash.close();
    copy.keepFromNowOn();
    await askToKeepData();
  }

  open().catch(fail);
}

// Safari learned to look behind in 16.4, which Pyodide needs. Firefox got module workers in 114, and
// an older one never reads `type`.
function isRecentBrowser() {
  let knowsModuleWorkers = false;
  try {
    new RegExp("(?<=.)");
    new Worker("http://", { get type() { knowsModuleWorkers = true; } });
  } catch {
    // That is no address, so no worker starts.
  }
  return knowsModuleWorkers && window.BroadcastChannel && window.WebAssembly && navigator.locks;
}

start();
