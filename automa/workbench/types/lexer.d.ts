// Written by site.py, from `plain_rules` in automa/highlighting.py.
export const RULES: Record<string, [pattern: string, kinds: string[], states: string[]][]>;
