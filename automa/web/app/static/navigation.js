// Does what a browser does with links, forms and history. A page's path stands after the `#` of the address.
import { showNotices, showStoreFault } from "./notices.js";
import { checkOffline } from "./offline.js";

const PAGES = "https://pages.invalid"; // only to resolve paths against

let ask; // the engine
let latest = 0; // only the latest visit is shown
let isPreview = false; // in the workbench, whose history and focus it leaves alone

/** A preview's engine may give no response, and then the page stays as it is. */
export async function takeOver(engine, asPreview = false) {
  isPreview = asPreview;
  ask = (request) => engine({ ...request, languages: { remembered: remembered.get(), device: navigator.languages } });
  Object.assign(site, {
    fetch: async (url) => {
      const { status, body, storeFault } = (await ask({ method: "GET", url })) ?? { status: 503 };
      showStoreFault(storeFault);
      return new Response(body, { status });
    },
    replace: (url) => visit({ method: "GET", url }),
    rename: (url) => setAddress(url, "replaceState"),
  });
  // On the window, so that `app.js` has had its say on the document.
  addEventListener("click", followLink);
  addEventListener("submit", sendForm);
  addEventListener("change", ({ target }) => target.closest(".opener")?.requestSubmit());
  addEventListener("hashchange", arrive);
  // `app.js` puts parts of other pages into this one.
  new MutationObserver(() => keepLinksInside(document)).observe(document.body, { childList: true, subtree: true });
  await arrive();
}

/** An address may hold a whole ruleset. Its set-up then takes that address's place. */
function arrive() {
  const ruleset = here().match(/^\/link\/(.*)/)?.[1];
  if (ruleset === undefined) return site.replace(here());
  return visit({ method: "POST", url: "/link", form: String(new URLSearchParams({ ruleset })) });
}

const here = () => (location.hash.startsWith("#/") ? location.hash.slice(1) : "/");

function setAddress(url, how) {
  if (url !== here()) history[isPreview ? "replaceState" : how](null, "", `#${url}`);
}

function followLink(event) {
  const href = event.target.closest("a")?.getAttribute("href");
  if (event.defaultPrevented || !href?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (href.startsWith("#/")) visit({ method: "GET", url: href.slice(1) }, "pushState");
  else document.getElementById(href.slice(1))?.scrollIntoView();
}

function sendForm(event) {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const fields = [...new FormData(event.target, event.submitter)];
  const form = String(new URLSearchParams(fields.filter(([, value]) => typeof value === "string")));
  const files = fields.filter(([, value]) => value.name);
  const url = event.target.getAttribute("action");
  if (!url.startsWith("/game/")) navigator.storage?.persist?.().catch(() => {});
  visit({ method: "POST", url, form, files }, url.startsWith("/new/") || url === "/open" ? "pushState" : "replaceState");
}

async function visit(request, how = "replaceState") {
  const turn = ++latest;
  document.body.dataset.working = say("working");
  document.body.setAttribute("aria-busy", "true");
  const picked = new URLSearchParams(request.form ?? request.url.split("?")[1]).get("language");
  if (picked) remembered.set(picked);
  try {
    const response = await ask(request);
    if (turn !== latest) return;
    document.body.removeAttribute("aria-busy");
    if (!response) return;
    if (response.headers["content-disposition"]) return download(response);
    if (response.url) setAddress(response.url, how);
    show(new TextDecoder().decode(response.body));
    showStoreFault(response.storeFault);
    showNotices();
    if (document.getElementById("offline")) checkOffline();
    enhancePage();
  } catch (error) {
    showFailure(say("stopped"), `${error.message}\n${say("movesAreSafe")}`);
  }
}

function show(html) {
  const page = new DOMParser().parseFromString(html, "text/html");
  keepLinksInside(page);
  const focused = page.querySelector("[autofocus]"); // which a browser heeds only as it loads a document
  focused?.removeAttribute("autofocus");
  takeLanguageOf(page.documentElement);
  document.title = page.title;
  document.body.replaceChildren(...page.body.childNodes);
  scrollTo(0, 0);
  if (!isPreview || document.hasFocus()) focused?.focus({ preventScroll: true });
}

/** The host knows none of the pages' paths. */
function keepLinksInside(page) {
  for (const link of page.querySelectorAll("a[href^='/'], a[href^='?']")) {
    const { pathname, search } = new URL(link.getAttribute("href"), PAGES + here());
    link.setAttribute("href", `#${pathname}${search}`);
    link.removeAttribute("download");
  }
}

function download({ headers, body }) {
  const link = document.createElement("a");
  link.download = decodeURIComponent(headers["content-disposition"].split("''")[1]);
  link.href = URL.createObjectURL(new Blob([body], { type: headers["content-type"] }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
