// Boots Pyodide from bytes that are already here, and wraps `main.py`.
import { createPyodideModule, ENGINE_VERSION, loadPyodide, LOCK_FILE } from "./build.js";

const TAR_BLOCK = 512;

export async function startPython({ wasm, ...archives }) {
  // Pyodide fetches its WebAssembly and its library's zip. Ours is unpacked instead, and no host is asked.
  self.fetch = async (url) =>
    new Response(String(url).endsWith(".wasm") ? wasm : "", { headers: { "content-type": "application/wasm" } });
  const booted = loadPyodide({
    createPyodideModule,
    indexURL: import.meta.url,
    lockFileContents: LOCK_FILE,
    env: { PYTHONPATH: "/app" },
    fsInit: (FS) => Object.values(archives).forEach((archive) => untar(FS, archive, "/app")),
  });
  const pyodide = await Promise.race([booted, wasmFailure()]);
  // Loading makes many objects that last, and the collector would look at them all again and again.
  pyodide.pyimport("gc").set_threshold(100_000);
  return { FS: pyodide.FS, pyimport: pyodide.pyimport, startApp: () => startApp(pyodide) };
}

/** Pyodide only logs this, and then waits for ever. */
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (...given) =>
      instantiate(...given).catch((error) => {
        reject(new Error("noEngine", { cause: { cause: error.message } }));
        throw error;
      });
  });
}

/** Python's own `tarfile` is among the files. */
function untar(FS, tar, folder) {
  const text = (start, length) => new TextDecoder().decode(tar.subarray(start, start + length)).split("\0")[0];
  for (let at = 0; tar[at]; ) {
    const path = `${folder}/${text(at + 345, 155)}/${text(at, 100)}`;
    const size = parseInt(text(at + 124, 12), 8);
    at += TAR_BLOCK;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, tar.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

function startApp(pyodide) {
  const app = pyodide.pyimport("automa.web.app.main").App(ENGINE_VERSION);
  return {
    forget: () => app.forget(),
    handle(...request) {
      const result = app.handle(...request);
      const [status, headers, body] = result.toJs();
      result.destroy();
      return { status, headers: JSON.parse(headers), body };
    },
  };
}
