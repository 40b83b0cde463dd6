// Runs the solver as a program, on standard input and output.
function rust$main() {
  const { status, stdout, stderr } = rust$run(rust$builtin("fs").readFileSync(0));
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = status;
}
