// Keeps one whole version of the app. The export puts VERSION and FILES, each path with its hash, above this.
const PREFIX = `automa ${registration.scope} `; // `download.js` fills the same cache
const CACHE = PREFIX + VERSION;
let refill;

// If any file is missing or is of another version, the install fails and the old version stays.
addEventListener("install", (event) => event.waitUntil(fill().then(() => skipWaiting())));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(report(event.source)));
addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/)[0];
  const path = url.slice(registration.scope.length) || "index.html";
  const isOurs = url.startsWith(registration.scope) && (path in FILES || /^(play\/)?(app-\w+|engine)\/[^/]+$/.test(path));
  if (isOurs) event.respondWith(kept(path).then((response) => response ?? fetch(event.request)));
});

/** Any site on the same origin can empty the cache, so this looks each time, and fetches what is gone. */
async function report(page) {
  const tell = (state) => page.postMessage({ version: VERSION, state });
  try {
    if (!(await Promise.all(Object.keys(FILES).map(kept))).every(Boolean)) {
      tell("pending");
      await (refill ??= fill().finally(() => (refill = null)));
    }
    tell("ready");
  } catch {
    tell("failed");
  }
}

async function fill() {
  const cache = await caches.open(CACHE);
  const { "index.html": _, ...others } = FILES;
  await Promise.all(Object.entries(others).map(async ([path, integrity]) => {
    // A file with a hash has that in its path too, so any copy of it is the right one.
    if (integrity && (await cache.match(path))) return;
    await cache.put(path, (integrity && (await caches.match(path))) || (await fetched(path, integrity)));
  }));
  // Hosts add to the page, so it has no hash; and a redirected response may not answer a navigation.
  const page = await (await fetched("index.html")).text();
  if (!page.includes(VERSION)) throw new Error("index.html is of another version");
  await cache.put("index.html", new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } }));
}

async function fetched(path, integrity = "") {
  const afresh = () => fetch(path, { integrity, cache: "reload" });
  const response = await (integrity ? fetch(path, { integrity, cache: "force-cache" }).catch(afresh) : afresh());
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** The last whole version before this one stays too: a page may be halfway through loading it. */
async function activate() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const pages = await Promise.all(others.map((cacheName) => caches.match("index.html", { cacheName })));
  const previous = others.findLast((_, index) => pages[index]);
  await Promise.all(others.filter((name) => name !== previous).map((name) => caches.delete(name)));
  await clients.claim();
}

const kept = (path) => caches.match(path, path in FILES ? { cacheName: CACHE } : {}).catch(() => undefined);
