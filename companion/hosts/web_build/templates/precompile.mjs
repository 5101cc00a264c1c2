// node precompile.mjs PYODIDE STAGE SCRIPT: runs SCRIPT in Pyodide, with STAGE as /stage.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, stage, script] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  // Tracebacks keep their lines but lose their columns, which are a fifth of the download of app.zip.
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/stage", stage);
  pyodide.runPython(await readFile(script, "utf8"));
} catch (error) {
  console.error(String(error));
  // bundle.py tells a fault in the app from a Node that cannot run Pyodide by this status.
  process.exit(error.name === "PythonError" ? 86 : 1);
}
