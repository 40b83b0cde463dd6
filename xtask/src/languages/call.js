// Calls the `solution` of the file named, with the JSON array of arguments on standard input.
const { readFileSync } = require("node:fs");

const json = (value) => {
  if (typeof value === "bigint") return String(value);
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  return isList ? `[${Array.from(value, json).join(",")}]` : JSON.stringify(value);
};

// What the file logs is not its result.
console.log = console.error;
const source = readFileSync(process.argv[1], "utf8");
const load = new Function("require", "module", `${source}\nreturn solution;`);
const result = load(require, {})(...JSON.parse(readFileSync(0, "utf8")));
process.stdout.write(`${json(result)}\n`);
