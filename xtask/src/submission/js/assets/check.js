// Appended to a script of the function form, as a judge appends its tests. Calls the function, known
// here as `rust$solution`, on the JSON array on standard input. The argument names the answer's file.
(() => {
  const fs = require("fs");
  const { parameters, result } = rust$signature();
  const show = (value) => {
    if (Array.isArray(value)) return `[${value.map(show).join(",")}]`;
    return typeof value === "string" ? JSON.stringify(value) : String(value);
  };
  // JSON.parse would round an integer of more than 53 bits.
  const exact = (node) => {
    if (Array.isArray(node)) return node.map(exact);
    if (node.isQuoted) return node.text;
    const value = JSON.parse(node.text);
    return /^-?\d+$/.test(node.text) && !Number.isSafeInteger(value) ? BigInt(node.text) : value;
  };
  const means = (text, value) => {
    try {
      return show(rust$decode(text, result)) === show(value);
    } catch {
      return false;
    }
  };
  try {
    const values = exact(rust$parse(fs.readFileSync(0, "utf8")));
    if (values.length !== parameters.length) {
      throw new Error(`the case has ${values.length} arguments, but the signature has ${parameters.length}`);
    }
    const value = rust$solution(...values);
    // An answer may spell an array as `[1, 2]` or `1 2`, so values are compared and not text.
    const expected = fs.readFileSync(process.argv[2], "utf8");
    const isQuoted = expected.startsWith('"');
    console.log(means(expected, value) ? expected : typeof value === "string" && !isQuoted ? value : show(value));
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
})();
