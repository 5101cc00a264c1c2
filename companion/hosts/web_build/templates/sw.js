// BUILD and FILES are written above by the build.
const FAMILY = `palace ${registration.scope} `;
const CACHE = FAMILY + BUILD;

// The content's hash is in the key, so a new build takes unchanged files from the old one's cache.
const keyOf = (name) => `${registration.scope}${name}?${encodeURIComponent(FILES[name].integrity)}`;

async function download(name, count) {
  const response = await fetch(name, { cache: "no-cache" });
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

async function install() {
  const cache = await caches.open(CACHE);
  const pages = await clients.matchAll({ includeUncontrolled: true });
  const total = Object.values(FILES).reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  const count = (bytes) => {
    received += bytes;
    for (const page of pages) page.postMessage({ downloaded: received / total });
  };
  await Promise.all(Object.keys(FILES).map(async (name) => {
    const kept = await caches.match(keyOf(name));
    if (kept) count(FILES[name].size);
    await cache.put(keyOf(name), kept ?? await download(name, count));
  }));
}

async function activate() {
  // Caches are listed oldest first. One that is newer than ours belongs to a build on its way in.
  const names = await caches.keys();
  const older = names.slice(0, Math.max(names.indexOf(CACHE), 0)).filter((name) => name.startsWith(FAMILY));
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(name) {
  const cache = await caches.open(CACHE);
  const kept = await cache.match(keyOf(name));
  if (kept) return kept;
  // Another app on the same host may have emptied the caches.
  try {
    const fresh = await download(name, () => {});
    await cache.put(keyOf(name), fresh.clone());
    return fresh;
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
addEventListener("message", ({ data }) => data === "take-over" && skipWaiting());
addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !address.startsWith(registration.scope)) return;
  const name = address.slice(registration.scope.length) || "index.html";
  const range = /^bytes=(\d+)-(\d*)$/.exec(event.request.headers.get("Range") ?? "");
  if (Object.hasOwn(FILES, name)) event.respondWith(range ? answerRange(name, range) : answer(name));
  // For a letter that no bundled font has, Flutter asks for Noto fonts without end until it gets some font.
  else if (name.startsWith("assets/fonts/")) event.respondWith(answer("assets/fonts/roboto.woff2"));
});
