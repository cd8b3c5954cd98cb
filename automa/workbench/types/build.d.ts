// Written by `build_script` in automa/export/site.py. Paths are from the site's root.
export const PARTS: Record<string, { path: string; size: number }>;
export const LOADERS: Record<string, string>;
