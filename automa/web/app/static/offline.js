// Installs the service worker, and follows how that goes.
import { setOffline } from "./notices.js";

let registration;

/** Asks the service worker whether it still has every file. */
export const checkOffline = () => registration?.active?.postMessage("check");

export async function keepOffline() {
  try {
    const workers = navigator.serviceWorker;
    registration = await workers.register("sw.js", { updateViaCache: "none" }).catch((error) => {
      if (workers.controller) return workers.ready;
      throw error;
    });
  } catch {
    // Plain HTTP has no service workers, and a frame or a private window may be refused them.
    return setOffline("unsupported");
  }
  // This page has loaded all that it needs, so a new version changes nothing until the next start.
  const follow = () => {
    const [worker, isUpdate] = [registration.installing, Boolean(registration.active)];
    worker?.addEventListener("statechange", () => {
      if (worker.state === "redundant" && !registration.active) setOffline("failed");
    });
    if (!isUpdate) setOffline("pending");
  };
  registration.addEventListener("updatefound", follow);
  follow();

  navigator.serviceWorker.onmessage = ({ data: { version, state } }) =>
    setOffline(state === "ready" && !import.meta.url.includes(version) ? "updated" : state);
  navigator.serviceWorker.addEventListener("controllerchange", checkOffline);

  // An installed app may stay open for weeks.
  const update = () => {
    if (document.hidden) return;
    checkOffline();
    registration.update().catch(() => {});
  };
  document.addEventListener("visibilitychange", update);
  addEventListener("online", update);
  update();
}
