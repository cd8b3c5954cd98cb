// The app's script, in automa/web/app/static.
export function downloadAll(
  onProgress: (progress: { loaded: number; total: number }) => void,
): Promise<Record<string, Uint8Array>>;
