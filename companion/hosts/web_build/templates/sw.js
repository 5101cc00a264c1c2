// BUILD, FILES, CLIENTS and LATE_FOLDER are written above by the build.
const FAMILY = `palace ${registration.scope} `;
const CACHE = FAMILY + BUILD;
const TRIES = 3;
const STALL_MS = 30_000;
const pause = (ms) => new Promise((over) => setTimeout(over, ms));

// The content's hash is in the key, so a new build takes unchanged files from the old one's cache.
const keyOf = (name) => `${registration.scope}${name}?${encodeURIComponent(FILES[name].integrity)}`;

// The fonts of other scripts, which are kept from when a page first asks for them.
const LATE = Object.keys(FILES).filter((name) => name.startsWith(LATE_FOLDER));

// All that a browser needs to run one of the clients.
function filesFor(client) {
  const notForAll = [...Object.values(CLIENTS).flat(), ...LATE];
  return [...Object.keys(FILES).filter((name) => !notForAll.includes(name)), ...CLIENTS[client]];
}

// Those that this or an earlier build has fetched. An update must not leave a table without them.
async function lateInUse() {
  const kept = await Promise.all(LATE.map((name) => caches.match(name, { ignoreSearch: true })));
  return LATE.filter((_, place) => kept[place]);
}

async function download(name, count = () => {}, options = {}) {
  const response = await fetch(name, { cache: "no-cache", ...options });
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  const chunks = [];
  for (const reader = response.body.getReader(); ;) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    count(value.length);
  }
  // A host in the middle of a deployment may serve files of two builds. Such a mix is never kept.
  const content = await new Blob(chunks).arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", content));
  if (`sha256-${btoa(String.fromCharCode(...digest))}` !== FILES[name].integrity) {
    throw new Error(`${name} is not the file of build ${BUILD}`);
  }
  return new Response(content, { headers: { "Content-Type": typeOf(name, response) } });
}

// Browsers refuse these under any other type, and not every host knows them.
function typeOf(name, response) {
  if (name.endsWith(".wasm")) return "application/wasm";
  if (/\.m?js$/.test(name)) return "text/javascript";
  return response.headers.get("Content-Type") ?? "application/octet-stream";
}

// What arrives is kept even if the rest does not, so the next try fetches only what is missing.
async function saveOnce(client, options) {
  const cache = await caches.open(CACHE);
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const names = [...filesFor(client), ...await lateInUse()];
  const total = names.reduce((sum, name) => sum + FILES[name].size, 0);
  const stall = new AbortController();
  let received = 0, watchdog;
  const count = (bytes) => {
    received += bytes;
    for (const page of pages) page.postMessage({ downloaded: received / total });
    clearTimeout(watchdog);
    watchdog = setTimeout(() => stall.abort(), STALL_MS);
  };
  count(0);
  const outcomes = await Promise.allSettled(names.map(async (name) => {
    if (await cache.match(keyOf(name))) return count(FILES[name].size);
    const kept = await caches.match(keyOf(name));
    if (kept) count(FILES[name].size);
    await cache.put(keyOf(name), kept ?? await download(name, count, { ...options, signal: stall.signal }));
  }));
  clearTimeout(watchdog);
  const failure = outcomes.find(({ status }) => status === "rejected");
  if (failure) throw failure.reason;
}

async function save(client, tried = 0) {
  try {
    // The browser's own cache may hold the very copy that was refused.
    await saveOnce(client, tried ? { cache: "reload" } : {});
  } catch (error) {
    if (tried + 1 === TRIES) throw error;
    await pause(500 * 3 ** tried);
    await save(client, tried + 1);
  }
}

// Only a page can tell which client its browser runs. An update keeps the one that is in use.
let tellClient;
const toldClient = new Promise((told) => { tellClient = told; });

async function install() {
  const holds = (client) => caches.match(CLIENTS[client][0], { ignoreSearch: true });
  const inUse = await holds("js") ? "js" : await holds("wasm") ? "wasm" : null;
  await save(inUse ?? await Promise.race([toldClient, pause(10_000).then(() => "js")]));
}

// Tells a page whether the app would open offline, and mends that: another app on the same host may
// have emptied the caches. Leaves the page's own client on the device, and no other.
let mending;

async function checkFor(page, client) {
  const cache = await caches.open(CACHE);
  const keys = new Set((await cache.keys()).map(({ url }) => url));
  const isWhole = (kind) => filesFor(kind).every((name) => keys.has(keyOf(name)));
  // Every browser can run the JavaScript client.
  page.postMessage({ saved: isWhole(client) || isWhole("js") });
  if (!isWhole(client)) {
    await (mending ??= save(client).finally(() => { mending = null; }));
    page.postMessage({ saved: true });
  }
  await Promise.all(CLIENTS[client === "js" ? "wasm" : "js"].map((name) => cache.delete(keyOf(name))));
}

async function activate() {
  // The old build may have fetched a font while this one waited.
  const cache = await caches.open(CACHE);
  await Promise.allSettled(LATE.map(async (name) => {
    const kept = await cache.match(keyOf(name)) ? null : await caches.match(keyOf(name));
    if (kept) await cache.put(keyOf(name), kept);
  }));
  // Caches are listed oldest first. One that is newer than ours belongs to a build on its way in.
  const names = await caches.keys();
  const older = names.slice(0, Math.max(names.indexOf(CACHE), 0)).filter((name) => name.startsWith(FAMILY));
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

// On a slow link a page asks again for a font that is still on its way.
const underWay = new Map();

async function fetchAndKeep(name) {
  const stall = new AbortController();
  let watchdog;
  const alive = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(() => stall.abort(), STALL_MS);
  };
  alive();
  try {
    const fresh = await download(name, alive, { signal: stall.signal });
    await (await caches.open(CACHE)).put(keyOf(name), fresh.clone());
    return fresh;
  } finally {
    clearTimeout(watchdog);
    underWay.delete(name);
  }
}

async function answer(name) {
  const kept = await caches.match(keyOf(name));
  if (kept) return kept;
  try {
    if (!underWay.has(name)) underWay.set(name, fetchAndKeep(name));
    return (await underWay.get(name)).clone();
  } catch {
    return fetch(name);
  }
}

// Safari plays a sound only if its request for a range of bytes is answered as one.
async function answerRange(name, range) {
  const whole = await (await answer(name)).blob();
  const [first, last] = [Number(range[1]), Math.min(Number(range[2] || Infinity), whole.size - 1)];
  const headers = { "Content-Type": whole.type, "Content-Range": `bytes ${first}-${last}/${whole.size}` };
  return new Response(whole.slice(first, last + 1), { status: 206, headers });
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => {
  const { data, source } = event;
  if (data === "take-over") skipWaiting();
  if (data.install) tellClient(data.install);
  if (data.check) event.waitUntil(checkFor(source, data.check).catch(console.warn));
});
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !address.startsWith(registration.scope)) return;
  const name = address.slice(registration.scope.length) || "index.html";
  const range = /^bytes=(\d+)-(\d*)$/.exec(event.request.headers.get("Range") ?? "");
  if (Object.hasOwn(FILES, name)) event.respondWith(range ? answerRange(name, range) : answer(name));
  // For a letter that none of a text's fonts has, Flutter asks for Noto fonts without end until it gets some font.
  else if (name.startsWith("assets/fonts/")) event.respondWith(answer("assets/fonts/roboto.woff2"));
});
