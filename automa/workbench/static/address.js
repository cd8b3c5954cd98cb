// The page's address names the open project and file, so that a reload returns to them.

/** @param {"project" | "file" | "tool"} name */
export const inAddress = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** An empty value is left out. @param {Record<string, string>} values */
export function setAddress(values) {
  const address = new URL(location.href);
  for (const [name, value] of Object.entries(values))
    value ? address.searchParams.set(name, value) : address.searchParams.delete(name);
  if (address.href !== location.href) history.replaceState(null, "", address);
}
