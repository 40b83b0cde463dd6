// Gives the solver the arguments as one JSON array, and returns what it prints as a value.
// A type is [kind, depth]: ["long", 2] is an array of arrays of 64-bit integers.
function rust$call(values) {
  const texts = rust$signature().parameters.map(([name, type], i) => rust$encode(values[i], type, name));
  return rust$result(Buffer.from(`[${texts.join(",")}]\n`));
}

function rust$result(input) {
  const { result, isRustFunction } = rust$signature();
  const { status, stdout, stderr } = rust$run(input);
  let output = stdout.toString();
  if (isRustFunction) {
    // The last line is the result. The function itself has printed any others.
    const lines = output.replace(/\n$/, "").split("\n");
    if (status === 0) output = lines.pop();
    if (lines.some(Boolean)) console.log(lines.join("\n"));
  }
  if (status !== 0) throw new Error(stderr.toString().trim() || `the solver ended with code ${status}`);
  return rust$decode(output, result);
}

function rust$encode(value, [kind, depth], name) {
  const refuse = (expected, found) => {
    const shown = typeof found === "string" ? JSON.stringify(found) : Array.isArray(found) ? "an array" : found;
    throw new TypeError(`argument \`${name}\`: expected ${expected}, found ${shown}`);
  };
  const encode = (item, level) => {
    if (level > 0) {
      if (!Array.isArray(item) && !ArrayBuffer.isView(item)) refuse("an array", item);
      const texts = [];
      for (const inner of item) texts.push(encode(inner, level - 1));
      return `[${texts.join(",")}]`;
    }
    if (kind === "string") return typeof item === "string" ? JSON.stringify(item) : refuse("a string", item);
    if (kind === "bool") return typeof item === "boolean" ? item : refuse("true or false", item);
    if (typeof item === "bigint" || Number.isSafeInteger(item)) return item;
    if (kind === "float") return Number.isFinite(item) ? item : refuse("a number", item);
    // BigInt writes every digit, where a number would be rounded or get an exponent.
    if (Number.isInteger(item) || (typeof item === "string" && /^-?\d+$/.test(item))) return BigInt(item);
    return refuse("an integer", item);
  };
  return encode(value, depth);
}

// Reads JSON or Rust's `{:?}`; failing that, plain text with one row or one string a line.
function rust$decode(output, [kind, depth]) {
  const text = output.replace(/\n$/, "");
  const refuse = () => {
    const expected = "[".repeat(depth) + kind + "]".repeat(depth);
    throw new Error(`the solver printed ${JSON.stringify(text.slice(0, 80))}, which is no ${expected}`);
  };
  const scalar = (word) => {
    if (kind === "string") return word;
    if (kind === "bool") return /^(true|1)$/.test(word) || (/^(false|0)$/.test(word) ? false : refuse());
    if (kind === "float") return /\d/.test(word) && !Number.isNaN(Number(word)) ? Number(word) : refuse();
    if (!/^[-+]?\d+$/.test(word)) refuse();
    if (kind === "number") {
      if (BigInt(word) <= 2n ** 53n && BigInt(word) >= -(2n ** 53n)) return Number(word);
      throw new RangeError(`the result ${word} is past 2^53, where a number would be rounded; use js-integers = "bigint"`);
    }
    return kind === "int" && Number.isSafeInteger(Number(word)) ? Number(word) : BigInt(word);
  };
  // Among numbers, a tuple is a row. Among strings, only quotes tell an array from plain text.
  const tree = rust$parse(kind === "string" ? text : text.replace(/\(/g, "[").replace(/\)/g, "]"));
  const fits = (node, level) => {
    if (Array.isArray(node)) return level > 0 && node.every((inner) => fits(inner, level - 1));
    return level === 0 && node.isQuoted === (kind === "string");
  };
  const convert = (node) => (Array.isArray(node) ? node.map(convert) : scalar(node.text));
  if (kind === "string" && depth === 0 && !(tree && /^"[^\n]*"$/.test(text))) return text;
  if (tree && fits(tree, depth)) return convert(tree);
  if (tree && /^[[\s]+"/.test(text)) refuse();

  const lines = text === "" ? [] : text.split(/\r?\n/);
  const words = (line) => line.split(kind === "string" ? /\s+/ : /[\s,]+/).filter(Boolean).map(scalar);
  if (depth === 1) return kind === "string" ? lines : words(text);
  if (depth === 2) return lines.map(words);
  return refuse();
}

// One value as nested arrays of { text, isQuoted }, or null if `source` is anything else.
function rust$parse(source) {
  const controls = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", 0: "\0" };
  const unescape = (_, braced, plain, other) =>
    other ? controls[other] || other : String.fromCodePoint(parseInt(braced || plain, 16));
  const token = /\s*(?:([[\],])|"([^"\\]*(?:\\[^][^"\\]*)*)"|'(\\u\{\w+\}|\\?[^])'|([^\s[\],"]+))\s*/uy;
  const open = [[]];
  let wantsComma = false;
  while (token.lastIndex < source.length) {
    const [, mark, string, character, word] = token.exec(source) || [];
    const quoted = string === undefined ? character : string;
    const items = open[open.length - 1];
    if (mark === "," ? !wantsComma || open.length === 1 : mark === "]" ? open.length === 1 : wantsComma) return null;
    if (mark === "[") items.push((open[open.length] = []));
    else if (mark === "]") open.pop();
    else if (word) items.push({ text: word, isQuoted: false });
    else if (quoted !== undefined) {
      const text = quoted.replace(/\\(?:u\{([\da-f]{1,5}|10[\da-f]{4})\}|u([\da-f]{4})|([^]))/gi, unescape);
      items.push({ text, isQuoted: true });
    } else if (!mark) return null;
    wantsComma = mark !== "[" && mark !== ",";
  }
  return (open.length === 1 && open[0][0]) || null;
}
