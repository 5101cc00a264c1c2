// Starts the offline app, and does for hosts/browser.py what only a page can do.
(() => {
  const WORDS = {
    insecure: {
      en: "Palace needs an https address and an up-to-date browser to keep your games safe.",
      nb: "Palace trenger en https-adresse og en oppdatert nettleser for å ta vare på spillene dine.",
    },
    elsewhere: {
      en: "Palace is open in another tab or window. Only one can keep the games.",
      nb: "Palace er åpen i en annen fane eller et annet vindu. Bare ett sted kan ta vare på spillene.",
    },
    noStorage: {
      en: "This browser will not let Palace store anything. Allow site data, or leave private browsing.",
      nb: "Nettleseren lar ikke Palace lagre noe. Tillat nettstedsdata, eller gå ut av privat modus.",
    },
    useHere: { en: "Use it here", nb: "Bruk den her" },
    downloading: (percent) => ({
      en: `Saving Palace on this device: ${percent}%`,
      nb: `Lagrer Palace på denne enheten: ${percent} %`,
    }),
    starting: { en: "Shuffling the cards …", nb: "Stokker kortene …" },
    startingOffline: {
      en: "Ready for offline use. Shuffling the cards …",
      nb: "Klar til bruk uten nett. Stokker kortene …",
    },
  };
  const DOWNLOAD_SHARE = 0.7;
  const workers = navigator.serviceWorker;
  const tabs = new BroadcastChannel("palace-tabs");
  const app = new BroadcastChannel("palace-app");
  const facts = { ready_offline: false, update_waiting: false, persistent: null };
  let registration, listening = false, stuck = false;

  function tell(changes) {
    app.postMessage(JSON.stringify(Object.assign(facts, changes)));
  }

  // Python answers "saved" once nothing is left to write.
  function saveAndReload() {
    if (listening) app.postMessage("save");
    else location.reload();
  }

  function takeUpdate() {
    const next = registration?.waiting;
    next?.addEventListener("statechange", () => next.state === "activated" && saveAndReload());
    next?.postMessage("take-over");
  }

  function hearPython({ data }) {
    if (data === "hello") {
      listening = true;
      tell();
    }
    if (data === "update") takeUpdate();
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

  function followBuilds() {
    const look = () => tell({
      ready_offline: Boolean(registration.active),
      update_waiting: Boolean(registration.active && registration.waiting),
    });
    const follow = () => registration.installing?.addEventListener("statechange", look);
    registration.addEventListener("updatefound", follow);
    follow();
    look();
    // An installed app is seldom reloaded, so it looks for a new build when it is picked up.
    const check = () => document.hidden || registration.update().catch(() => {});
    document.addEventListener("visibilitychange", check);
    addEventListener("online", check);
  }

  // A first visit saves the whole app and then starts from that copy, so nothing is fetched twice.
  async function install() {
    registration = await workers.getRegistration(document.baseURI);
    if (registration?.scope !== document.baseURI || !registration.active) {
      workers.onmessage = ({ data: { downloaded } }) => {
        splash.advance(downloaded * DOWNLOAD_SHARE);
        splash.say(WORDS.downloading(Math.floor(downloaded * 100)));
      };
      registration = await workers.register("sw.js", { updateViaCache: "none" });
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (!["activated", "redundant"].includes(worker.state)) {
        await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
      }
      workers.onmessage = null;
    }
    followBuilds();
  }

  async function askToKeepData() {
    tell({ persistent: await navigator.storage?.persist?.().catch(() => false) ?? false });
  }

  function loadClient() {
    return new Promise((resolve, reject) => {
      addEventListener("flutter-first-frame", resolve);
      addEventListener("error", ({ target }) => target.src?.startsWith(document.baseURI) && reject(target), true);
      document.body.append(Object.assign(document.createElement("script"), { src: "flutter_bootstrap.js" }));
    });
  }

  // The time limit uncovers whatever else is drawn, such as Flet's report of an error.
  async function firstScreen() {
    const limit = performance.now() + 5000;
    while (!document.querySelector("[flt-semantics-identifier]") && performance.now() < limit) {
      await new Promise((resolve) => setTimeout(resolve, 30));
    }
  }

  async function start() {
    if (!navigator.locks) return splash.say(WORDS.insecure, { busy: false });
    await ownData();
    // Without a service worker, as in some private windows, the app still runs while online.
    await install().catch(console.warn);
    splash.say(facts.ready_offline ? WORDS.startingOffline : WORDS.starting);
    const steps = [python.start(), loadClient()];
    await Promise.all(steps.map((step) => step.then(() => splash.step())));
    await firstScreen();
    if (stuck) return;
    splash.close();
    await askToKeepData();
  }

  start().catch((error) => {
    console.error(error);
    splash.fail();
    // A build that cannot start must not stand in the way of the one that mends it.
    takeUpdate();
  });
})();
