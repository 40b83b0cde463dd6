// Runs the solver's `main` on the bytes of `input`, in a new instance each time.
function rust$run(input) {
  if (!rust$run.module) {
    const bytes = rust$builtin("zlib").inflateRawSync(Buffer.from(rust$module(), "base64"));
    rust$run.module = new WebAssembly.Module(bytes);
  }
  const streams = { 1: [], 2: [] };
  const view = (at, length) => new Uint8Array(solver.memory.buffer, at >>> 0, length >>> 0);
  const host = {
    read(at, capacity) {
      const chunk = input.subarray(0, capacity >>> 0);
      input = input.subarray(chunk.length);
      view(at, chunk.length).set(chunk);
      return chunk.length;
    },
    write(stream, at, length) {
      streams[stream].push(Buffer.from(view(at, length)));
    },
  };
  const solver = new WebAssembly.Instance(rust$run.module, { host }).exports;
  let status = 101;
  try {
    solver.show_panics();
    status = solver.main(0, 0);
  } catch (trap) {
    // A panic has explained itself by now.
    if (!Buffer.concat(streams[2]).includes("the solver panicked")) {
      const cause = trap.message === "unreachable" ? "process::exit, or no memory left" : trap.message;
      streams[2].push(Buffer.from(`the solver was stopped: ${cause}\n`));
    }
  }
  return { status, stdout: Buffer.concat(streams[1]), stderr: Buffer.concat(streams[2]) };
}

// A judge may run this as an ES module or through `eval`, where there is no `require`.
function rust$builtin(name) {
  return typeof require === "function" ? require(name) : process.getBuiltinModule(name);
}
