// Runs inside the preview's phone, in place of the app's `main.js`. It hands the app's navigation to `phone.js`.

export async function main() {
  const { takeOver } = await import(
    new URL(`${document.body.dataset.app}/navigation.js`, location.href).href
  );
  session = {}; // the tab's own would bring one project's half-filled forms into the next
  frameElement?.dispatchEvent(new CustomEvent("started", { detail: { takeOver, site } }));
}
