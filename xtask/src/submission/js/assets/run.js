// Runs the solver's `main` on the bytes of `input`, in a new instance each time.
function rust$run(input) {
  if (!rust$run.module) {
    const bytes = rust$builtin("zlib").inflateRawSync(Buffer.from(rust$module(), "base64"));
    rust$run.module = new WebAssembly.Module(bytes);
  }
  let run = rust$attempt(rust$run.module, input, 0);
  if (run.mayNeedStack) {
    try {
      run = rust$attemptOnLargeStack(rust$run.module, input);
    } catch (error) {
      run.stderr.push(Buffer.from(`no worker with a larger stack could be started: ${error.message}\n`));
    }
  }
  return { status: run.status, stdout: Buffer.concat(run.stdout), stderr: Buffer.concat(run.stderr) };
}

// Rust keeps some locals on a stack in its own memory, which `stackPages` of 64 KB can replace.
// A worker is given the text of this function, so it must call no other.
function rust$attempt(module, input, stackPages) {
  const run = { status: 101, stdout: [], stderr: [], mayNeedStack: false };
  const view = (at, length) => new Uint8Array(solver.memory.buffer, at >>> 0, length >>> 0);
  const exit = new Error("process::exit");
  const host = {
    read(at, capacity) {
      const chunk = input.subarray(0, capacity >>> 0);
      input = input.subarray(chunk.length);
      view(at, chunk.length).set(chunk);
      return chunk.length;
    },
    write(stream, at, length) {
      (stream === 1 ? run.stdout : run.stderr).push(view(at, length).slice());
    },
    exit(code) {
      run.status = code;
      throw exit;
    },
    milliseconds: Date.now,
  };
  const solver = new WebAssembly.Instance(module, { host }).exports;
  const stackEnd = stackPages && solver.memory.grow(stackPages) * 65536;
  const stackStart = stackPages ? stackEnd + stackPages * 65536 : solver.__stack_pointer.value;
  let cause = null;
  try {
    solver.__stack_pointer.value = stackStart;
    solver.show_panics();
    run.status = solver.main(0, 0);
  } catch (trap) {
    // A panic has explained itself by now.
    if (trap !== exit && !Buffer.concat(run.stderr).includes("the solver panicked")) {
      cause = trap.message === "unreachable" ? "it aborted, or no memory is left" : trap.message;
      run.mayNeedStack = trap.name === "RangeError" || /out of bounds/.test(cause);
    }
  }
  // Nothing traps at the end of a stack that was added, so look whether it was reached.
  if (stackPages && view(stackEnd, 1 << 20).some(Boolean)) [run.status, cause] = [101, "its stack overflowed"];
  if (cause) run.stderr.push(Buffer.from(`the solver was stopped: ${cause}\n`));
  solver.__stack_pointer.value = stackStart;
  solver.flush_output();
  return run;
}

// Node's stack holds some thousands of calls, and only a worker can have a larger one. A judge may
// forbid workers, so this is a second try. It waits for the worker, as the judge awaits nothing.
function rust$attemptOnLargeStack(module, input) {
  const [stackMegabytes, starting, running, done] = [512, 0, 1, 2];
  const { MessageChannel, Worker, receiveMessageOnPort } = rust$builtin("worker_threads");
  const { port1, port2 } = new MessageChannel();
  const state = new Int32Array(new SharedArrayBuffer(4));
  const code = `
    const { module: compiled, input, port, state } = require("worker_threads").workerData;
    const announce = (news) => (Atomics.store(state, 0, news), Atomics.notify(state, 0));
    announce(${running});
    try {
      port.postMessage((${rust$attempt})(compiled, input, ${stackMegabytes * 16}));
    } catch (error) {
      port.postMessage(error.message);
    } finally {
      announce(${done});
    }`;
  const worker = new Worker(code, {
    eval: true,
    execArgv: [],
    workerData: { module, input, port: port2, state },
    transferList: [port2],
    resourceLimits: { stackSizeMb: stackMegabytes },
  });
  // A worker that fails to start says so only after this function has returned.
  worker.on("error", () => {}).unref();
  if (Atomics.wait(state, 0, starting, 10000) === "timed-out") throw new Error("it did not answer");
  Atomics.wait(state, 0, running);
  const { message } = receiveMessageOnPort(port1);
  port1.close();
  if (typeof message === "string") throw new Error(message);
  return message;
}

// A judge may run this as an ES module or through `eval`, where there is no `require`.
function rust$builtin(name) {
  return typeof require === "function" ? require(name) : process.getBuiltinModule(name);
}
