// Installs the service worker. It keeps the version before an update too, so an open page goes on working.
import { find, h } from "./dom.js";
import { on } from "./events.js";

/** @param {HTMLElement} state Says whether the workbench works offline. */
export function startOffline(state) {
  const reload = h("button", { onclick: () => location.reload() }, "Reload");
  const news = h("p", {}, "A new version of the workbench is ready. Reload when it suits you.");
  const update = h("div", { class: "notice row", id: "update", role: "status" }, news, reload);
  // By then the large files are in the cache, and are not fetched twice.
  on("started", async () => {
    try {
      const workers = navigator.serviceWorker;
      workers.onmessage = ({ data }) => {
        state.textContent = data.state === "ready" ? "The workbench works offline." : "";
        if (data.state === "ready" && !import.meta.url.includes(data.version))
          find("#notices").append(update);
      };
      workers.oncontrollerchange = () => workers.controller?.postMessage("check");
      workers.controller?.postMessage("check");
      await workers.register("sw.js", { updateViaCache: "none" });
    } catch {
      // Plain HTTP has no service workers, and a private window may be refused them.
    }
  });
}
