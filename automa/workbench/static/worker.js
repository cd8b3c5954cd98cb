// The engine's thread. It answers in order, and its first answer says that it runs.
import { downloadAll } from "./download.js";
import { startPython } from "./python.js";

const started = downloadAll((progress) => postMessage({ progress }))
  .then(startPython)
  .then((python) => python.pyimport("automa.workbench.main").start());

/** @param {Error} error */
function fail(error) {
  console.error(error);
  postMessage({ failure: String(error.message).trim().split("\n").at(-1) });
}

started.then(() => postMessage({ message: "{}", blobs: [] }), fail);

self.onmessage = async ({ data }) => {
  const workbench = await started;
  try {
    const result = workbench.handle(data.message, data.blobs);
    const [message, blobs] = result.toJs();
    result.destroy();
    postMessage({ message, blobs });
  } catch (error) {
    fail(/** @type {Error} */ (error));
  }
};
