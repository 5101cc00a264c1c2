// Starts the offline app, and does for hosts/browser.py what only a page can do.
function start() {
  const DOWNLOAD_SHARE = 0.7;
  if (!isSecureContext) return splash.say("insecure", { busy: false });
  if (!isRecentBrowser()) return splash.say("outdated", { busy: false });

  const workers = navigator.serviceWorker;
  const tab = soleTab({ leave: saveAndReload, robbed });
  // The fields of InstallState, in app/host.py.
  const state = { address: document.baseURI };
  let listening = false, stuck = false, reading = false, keeping = Promise.resolve();
  const copy = offlineCopy(tell, saveAndReload);
  const home = homeScreen(tell);

  function tell(changes) {
    const before = JSON.stringify(state);
    const after = JSON.stringify(Object.assign(state, changes));
    if (after !== before && listening) python.tell("state", state);
  }

  // Python answers "saved" once nothing is left to write.
  function saveAndReload() {
    if (listening) python.tell("save");
    else location.reload();
  }

  // Whatever this tab still holds is older than what the other has, so none of it may be saved.
  function robbed() {
    python.end();
    location.reload();
  }

  async function keep(text) {
    if (await tab.stillOwns()) python.tell("kept", stash.keep(text));
  }

  function hearPython(data, facts) {
    if (data === "hello") {
      listening = true;
      python.tell("state", state);
    }
    if (data === "reading" || data === "read") reading = data === "reading";
    if (data === "install") home.install();
    if (data === "save-for-offline") copy.keep();
    if (data === "update") copy.takeUpdate();
    if (data === "saved") location.reload();
    if (data === "keep") keeping = keeping.then(() => keep(facts));
    if (data === "storage-broke" && listening) stash.storageBroke();
    if (data === "no-storage") {
      stuck = true;
      // With something in the stash, the browser has let Palace store before.
      splash.fail(stash.read() ? "storage_stalled" : "no_storage");
    }
  }

  async function ownData() {
    const slow = setTimeout(() => {
      splash.say("elsewhere", { busy: false });
      splash.offer("use_here", tab.askForIt);
    }, 700);
    // The other tab may take a new build, of which this page is no part.
    const renew = () => location.reload();
    if (workers?.controller) workers.addEventListener("controllerchange", renew);
    await tab.own();
    clearTimeout(slow);
    workers?.removeEventListener("controllerchange", renew);
    splash.say("starting");
  }

  // Firefox asks its user, and leaves persist() unanswered until then.
  async function askToKeepData() {
    const ask = async (question) => await navigator.storage?.[question]?.().catch(() => false) ?? false;
    tell({ persistent: await ask("persisted") });
    if (!state.persistent) tell({ persistent: await ask("persist") });
  }

  // The time limit uncovers whatever else is drawn, such as Flet's report of an error.
  async function firstScreen() {
    let limit = performance.now() + 5000;
    while (!document.querySelector("[flt-semantics-identifier]") && performance.now() < limit) {
      // WebKit's storage can hang, if the page before was closed in the middle of a save.
      if (reading && limit - performance.now() < 1000) {
        splash.say("storage_stalled");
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
      splash.say("downloading", { number: Math.floor(share * 100) });
    });
    splash.say(["saved", "unsaved"].includes(state.offline) ? state.offline : "starting");
    // Pyodide waits for ever, and says nothing, if the file that is missing is its own.
    if (state.offline === "unsaved") splash.offerRetry();
    const pythonUp = python.start(hearPython, stash.read()).then(splash.step);
    const clientUp = flutterClient.load(fail).then(splash.step);
    await Promise.all([pythonUp, clientUp.then(() => flutterClient.holdFrames(pythonUp))]);
    await firstScreen();
    if (stuck) return;
    splash.close();
    copy.keepFromNowOn();
    await askToKeepData();
  }

  palace.restart = saveAndReload;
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
