// Run in a folder that holds Pyodide. In the folders named, it puts bytecode in place of each source file,
// and it adds the parser's tables to `engine`.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL("pyodide.mjs"));
const pyodide = await loadPyodide({
  indexURL: process.cwd(),
  lockFileContents: readFileSync("lock.json", "utf8"),
  env: { AUTOMA_CACHE: "/cache", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" },
});
pyodide.mountNodeFS("/build", process.cwd());
pyodide.globals.set("parts", process.argv.slice(2));
pyodide.runPython(`
import py_compile, shutil, sys
from pathlib import Path

folders = [Path("/build", part) for part in parts]
for folder in folders:
    for source in sorted(folder.rglob("*.py")):
        name = str(source.relative_to(folder))
        # Pyodide reads its own docstrings.
        level = 0 if name.startswith(("pyodide/", "_pyodide/")) else 2
        mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
        py_compile.compile(source, f"{source}c", name, doraise=True, optimize=level, invalidation_mode=mode)
        source.unlink()

if "engine" in parts:
    sys.path += "/build/library", "/build/engine"
    sys.dont_write_bytecode = True
    from dsl.syntax import lalr

    lalr.parser()
    shutil.copyfile("/cache/parser.cache", "/build/engine/parser.cache")
`);
