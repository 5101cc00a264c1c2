// Keeps its files under the names and keys that release 1.0.0 used. The test writes FILES above.
const keyOf = (name) => `${registration.scope}${name}?${encodeURIComponent(FILES[name])}`;

addEventListener("install", (event) => event.waitUntil((async () => {
  const cache = await caches.open(`palace ${registration.scope} 0123456789abcdef`);
  for (const name in FILES) await cache.put(keyOf(name), await fetch(name));
})()));
addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(caches.match(keyOf("index.html")));
});
