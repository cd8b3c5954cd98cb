// The app's script, in automa/web/app/static.
// biome-ignore lint/suspicious/noExplicitAny: a Python module has no declared shape
export function startPython(parts: Record<string, Uint8Array>): Promise<{ pyimport(name: string): any }>;
