// Not a module, so that it can say why the modules did not load.
"use strict";

// The language that was last picked from the menu. A browser may refuse its store.
const remembered = {
  key: `automa language ${new URL(".", location).pathname}`,
  get() {
    try {
      return this.code ?? localStorage.getItem(this.key);
    } catch {
      return null;
    }
  },
  set(code) {
    this.code = code;
    try {
      localStorage.setItem(this.key, code);
    } catch {}
  },
};

function takeLanguageOf({ lang, dir, dataset: { words } }) {
  Object.assign(document.documentElement, { lang, dir }).dataset.words = words;
}

/** The first screen is in the document already, for a browser without scripts. */
function showLoadingScreen() {
  const screens = [...document.querySelectorAll("template")];
  const wishes = [remembered.get(), document.documentElement.dataset.start, ...navigator.languages].filter(Boolean);
  const likely = (code) => {
    try {
      const { language, script } = new Intl.Locale(code).maximize();
      return [language === "no" ? "nb" : language, script];
    } catch {
      return [code];
    }
  };
  // The same code, or else the same language in the same script, or else in any.
  const ways = [(code) => code, (code) => likely(code).join(), (code) => likely(code)[0]];
  const fitting = (wish) => ways.map((way) => screens.find(({ lang }) => way(lang) === way(wish))).find(Boolean);
  const screen = wishes.map(fitting).find(Boolean) ?? screens[0];
  takeLanguageOf(screen);
  if (screen !== screens[0]) document.body.replaceChildren(document.importNode(screen.content, true));
}

function showFailure(heading, cause) {
  document.body.removeAttribute("aria-busy");
  document.body.innerHTML = `<header class="bar"><h1></h1></header>
    <main class="narrow" id="failure"><p class="notice bad" role="alert"></p><button class="primary"></button></main>`;
  document.querySelector("h1").textContent = heading;
  document.querySelector("[role=alert]").textContent = cause;
  document.querySelector("button").textContent = say("tryAgain");
  document.querySelector("button").addEventListener("click", () => location.reload());
  enhancePage();
}

function whyItCannotRun() {
  if (location.protocol === "file:") return say("fromFolder");
  if (!self.WebAssembly || !self.DecompressionStream) return say("tooOld");
}

const notLoaded = (cause) => showFailure(say("notLoaded"), cause);
showLoadingScreen();
if (whyItCannotRun()) notLoaded(whyItCannotRun());
else {
  import(document.currentScript.dataset.main ?? "./main.js").then(
    ({ main }) => main().catch((error) => notLoaded(error.message)),
    () => notLoaded(say("noScripts")),
  );
}
