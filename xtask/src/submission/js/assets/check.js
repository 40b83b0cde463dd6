// Appended to a script of the function form, as a judge appends its tests. Calls the function, known
// here as `rust$solution`, on the JSON array on standard input, and prints what it returns. Input
// in another form goes to the module as it is.
(() => {
  const { parameters, isRustFunction } = rust$signature();
  const input = require("fs").readFileSync(0);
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
  const isArray = (text) => {
    try {
      return Array.isArray(JSON.parse(text));
    } catch {
      return false;
    }
  };
  const call = (values) => {
    if (values.length !== parameters.length) {
      throw new TypeError(`the case has ${values.length} arguments, but the signature has ${parameters.length}`);
    }
    return rust$solution(...values);
  };
  const callRustFunction = (values) => {
    try {
      if (values) return call(values);
    } catch (error) {
      // An array that is not the arguments may be the only argument.
      if (!(error instanceof TypeError)) throw error;
    }
    return rust$result(input);
  };
  try {
    const values = isArray(input.toString()) && exact(rust$parse(input.toString()));
    if (isRustFunction) {
      console.log(show(callRustFunction(values)));
    } else if (values) {
      // Such a solver's answers may be plain text.
      const value = call(values);
      console.log(typeof value === "string" && !value.startsWith('"') ? value : show(value));
    } else {
      rust$main(input);
    }
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
})();
