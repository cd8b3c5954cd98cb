/** @param {HTMLElement} panel */
export function mount(panel) {
  panel.replaceChildren();
}
