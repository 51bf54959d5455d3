// The chain of reasons, from a root to one kept item.
// biome-ignore-all lint/correctness/noUnusedVariables: the scripts after this one use them

/** @typedef {{ name: string, reason: string, by?: Kept }} Kept */
/** @typedef {[restOfName: string, reason: number, by?: number | string, number?: number]} WrittenItem */
/** @typedef {[name: string, ...items: WrittenItem[]]} WrittenClass */

/** @type {Record<string, string>} */
const ROOTS = {
  "entry class": "An entry class of genet.xml, or a method that the host calls on it",
  shield: "A shield of genet.xml",
  callback: "A type or a method of a callback",
  "shared static": "A shared static of genet.xml",
  "include rule": "An <Include> of genet.xml names it",
  "resource rule": "A <Resource> of genet.xml names it",
  "crosses boundary": "It may cross the boundary",
  "default charset": "The enclave's default charset",
  integration: "Genet's integration of a framework needs it",
  "generated code": "The code that Genet generated for the boundary uses it",
  application: "A class of the application extends it, or names it",
  "jvm root": "The JVM or Genet's runtime needs it, in every enclave",
  "looked up by the jdk": "The JDK looks it up by name, for a part that the application uses",
  "named in native code": "A native library names it",
  metadata: "A library's metadata names it",
};

/** @type {{ reasons: string[], application: WrittenClass[], jdk: WrittenClass[] }} */
const written = dataOf("kept");

/** @type {Kept[]} */
const kept = [];
/** @type {(number | undefined)[]} */
const keepers = [];
for (const classes of [written.application, written.jdk]) {
  const first = kept.length;
  for (const [type, ...items] of classes) {
    for (const [rest, reason, by, number] of items) {
      kept.push({ name: type + rest, reason: written.reasons[reason] });
      keepers.push(typeof by === "number" ? first + by : number);
    }
  }
}
keepers.forEach((keeper, at) => {
  kept[at].by = keeper === undefined ? undefined : kept[keeper];
});

// A bridge has the name of its target, so names serve only to start a chain.
const byName = new Map(kept.map((item) => [item.name, item]));

/** @param {Kept} step */
function wordsFor(step) {
  if (step.by) {
    return step.reason;
  }
  const [, cause, source] = /^([^(]*?)( \(.*)?$/s.exec(step.reason) ?? [];
  return (Object.hasOwn(ROOTS, cause) ? ROOTS[cause] : `Root: ${cause}`) + (source ?? "");
}

/** @param {string} name */
function showChain(name) {
  /** @type {Kept[]} */
  const steps = [];
  for (let at = byName.get(name); at; at = at.by) {
    if (at.by?.name !== at.name) {
      steps.unshift(at);
    }
  }
  const chain = element("chain");
  chain.replaceChildren();
  for (const step of steps) {
    const item = add(chain, "li");
    add(item, "small", wordsFor(step));
    addLink(item, step.name, { why: step.name });
  }
}
