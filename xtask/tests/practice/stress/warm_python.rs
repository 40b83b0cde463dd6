//! Python that is forked from a warm interpreter behaves as Python that has just started.

use super::problem;

/// Each prints the sum of its input, in a way that accepted solutions use.
const SCRIPTS: [&str; 6] = [
    "import math\nmath.runs = getattr(math, 'runs', 0) + 1\nprint(math.runs * sum(map(int, input().split())))",
    "open(1, 'w').write(str(sum(map(int, open(0).read().split()))))",
    "import sys\nout = open(1, 'w')\nout.write(str(sum(map(int, sys.stdin.buffer.read().split()))))",
    "import threading, time
def main():\n    time.sleep(0.01)\n    print(sum(map(int, input().split())))
if __name__ == '__main__':\n    threading.Thread(target=main).start()",
    "import atexit, io, os, sys
words = io.BytesIO(os.read(0, os.fstat(0).st_size)).read().split()
atexit.register(lambda: print(sum(map(int, words))))\nexit()",
    "from beside import total\nprint(total(input()))",
];

#[test]
fn each_run_starts_afresh_and_ends_as_a_program_does() {
    let project = problem("");
    project.write("py/beside.py", "total = lambda line: sum(map(int, line.split()))");
    let stress = |script: &str| {
        project.write("py/a.py", script);
        project.run(&["stress", "app", "--against", "py/a.py", "--cases", "6", "--time-limit", "1"])
    };
    for script in SCRIPTS {
        stress(script).success().says("6 cases passed");
    }
    stress("print(1 // 0)").failure().says("nothing was compared").says("ZeroDivisionError");
    stress("print(").failure().says("nothing was compared").says("SyntaxError");
    stress("import sys\nsys.exit(4)").failure().says("exit code 4");
}
