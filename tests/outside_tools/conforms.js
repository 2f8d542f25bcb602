// Usage: node conforms.js SHAPES DATA...   Prints a JSON array that says whether each data file conforms.
import { readFileSync } from "node:fs";
import factory from "@rdfjs/data-model";
import datasets from "@rdfjs/dataset";
import { Parser } from "n3";
import { Validator } from "shacl-engine";
import { validations } from "shacl-engine/sparql.js";

const [shapes, ...documents] = process.argv
  .slice(2)
  .map((path) => datasets.dataset(new Parser({ factory }).parse(readFileSync(path, "utf8"))));
const validator = new Validator(shapes, { factory, validations });
const answers = [];
for (const dataset of documents) {
  const { results } = await validator.validate({ dataset });
  answers.push(results.every((result) => !result.severity.value.endsWith("#Violation")));
}
console.log(JSON.stringify(answers));
