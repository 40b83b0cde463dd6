// Runs the solver as a program, on standard input and output.
function rust$main(input = rust$builtin("fs").readFileSync(0)) {
  const { status, stdout, stderr } = rust$run(input);
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = status;
}
