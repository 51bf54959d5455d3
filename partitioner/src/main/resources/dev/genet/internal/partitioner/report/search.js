// The search. It tells what is kept from what was removed, and both from what never existed.

const MOST_RESULTS = 100;
const MOST_REMOVED_NAMED = 5;
const MOST_TYPOS = 2;

const query = /** @type {HTMLInputElement} */ (element("query"));

/**
 * Source code, class files and stack traces each join names in their own way.
 * @param {string} name
 */
function spelling(name) {
  return name
    .toLowerCase()
    .replace(/::|[#$/]/g, ".")
    .replace(/\s/g, "");
}

/** @typedef {{ name: string, spelt: string }} Name */

/** @param {Iterable<string>} names */
function spelt(names) {
  return [...names].map((name) => ({ name, spelt: spelling(name) }));
}

const keptNames = spelt(byName.keys());

/** @type {Name[] | undefined} */
let removedNames;

function allRemoved() {
  const packages = libraries.flatMap((library) => library.packages);
  removedNames ??= spelt(
    packages.flatMap((contents) => [
      ...contents.removed
        .split(" ")
        .filter(Boolean)
        .map((type) => fullName(contents, type)),
      ...Object.entries(contents.removedMembers).flatMap(([type, members]) =>
        members.split(" ").map((member) => `${fullName(contents, type)}#${member}`),
      ),
    ]),
  );
  return removedNames;
}

/**
 * Those that end with the text come first. A star stands for anything. Parameters count only if
 * the text has some.
 * @param {Name[]} names
 * @param {string} text as spelt
 * @returns {{ exact: string[], all: string[] }}
 */
function lookUp(names, text) {
  const parts = text.split(/\*+/);
  /** @type {string[]} */
  const exact = [];
  /** @type {string[]} */
  const others = [];
  for (const { name, spelt } of names) {
    const compared = text.includes("(") ? spelt : spelt.split("(", 1)[0];
    let at = 0;
    for (const part of parts) {
      const found = at < 0 ? -1 : compared.indexOf(part, at);
      at = found < 0 ? -1 : found + part.length;
    }
    if (at >= 0) {
      (`.${compared}`.endsWith(`.${text}`) ? exact : others).push(name);
    }
  }
  return { exact, all: [...exact, ...others] };
}

/**
 * @param {string} one
 * @param {string} other
 */
function typosBetween(one, other) {
  let row = Array.from({ length: other.length + 1 }, (_, at) => at);
  for (let i = 0; i < one.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < other.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + (one[i] === other[j] ? 0 : 1)));
    }
    row = next;
  }
  return row[other.length];
}

/**
 * The name that ends most like the text, if any is close.
 * @param {string} text as spelt
 */
function nearestTo(text) {
  const steps = text.split(".").length;
  let best = { name: "", typos: Math.min(MOST_TYPOS, text.length / 3) + 0.5 };
  for (const { name, spelt } of [...keptNames, ...allRemoved()]) {
    const end = spelt.split("(", 1)[0].split(".").slice(-steps).join(".");
    if (Math.abs(end.length - text.length) < best.typos) {
      const typos = typosBetween(end, text);
      best = typos < best.typos ? { name: name.split("(", 1)[0], typos } : best;
    }
  }
  return best.name;
}

/** @param {string[]} names */
function someOf(names) {
  const more = names.length - MOST_REMOVED_NAMED;
  return (
    names.slice(0, MOST_REMOVED_NAMED).join(", ") +
    (more > 0 ? ` and ${withCommas(more)} more` : "")
  );
}

/**
 * @param {HTMLElement} status
 * @param {string} text as spelt, without parameters
 * @param {boolean} isAnyKept
 */
function explainAbsence(status, text, isAnyKept) {
  const removed = lookUp(allRemoved(), text);
  const owners = lookUp(allRemoved(), text.replace(/\.[^.]*$/, "")).exact;
  const names = isAnyKept ? removed.exact : removed.all.length > 0 ? removed.all : owners;
  if (names.length > 0) {
    status.append(`Removed by shredding, and so not in the enclave: ${someOf(names)}. `);
  } else if (!isAnyKept) {
    status.append("Neither the class path nor the JDK has such a name. ");
    const nearest = nearestTo(text);
    if (nearest) {
      status.append("Did you mean ");
      addLink(status, nearest, { find: nearest, why: null });
      status.append("?");
    }
  }
}

function showResults() {
  const status = element("count");
  const results = element("results");
  status.replaceChildren();
  results.replaceChildren();
  const text = spelling(query.value);
  const bare = text.split("(", 1)[0];
  if (bare === "") {
    return;
  }
  const withParameters = lookUp(keptNames, text);
  const { exact, all } = withParameters.all.length > 0 ? withParameters : lookUp(keptNames, bare);
  if (exact.length === 0) {
    explainAbsence(status, bare, all.length > 0);
  }
  if (all.length > 0) {
    const cut = all.length > MOST_RESULTS ? `, of which the first ${MOST_RESULTS} are shown` : "";
    status.append(`${withCommas(all.length)} kept${cut}. Choose one to see why.`);
  }
  for (const name of all.slice(0, MOST_RESULTS)) {
    addLink(add(results, "li"), name, { why: name });
  }
}

query.addEventListener("input", () => {
  history.replaceState(null, "", addressWith({ find: query.value || null, why: null }));
  shownSearch = { find: query.value, why: "" };
  showChain("");
  showResults();
});

let shownSearch = { find: "", why: "" };

followAddress(() => {
  const why = addressed().get("why") ?? "";
  // A link to something that is not kept gets the search's answer.
  const find = addressed().get("find") ?? (byName.has(why) ? "" : why);
  if (find !== shownSearch.find) {
    query.value = find;
    showResults();
  }
  if (why !== shownSearch.why) {
    showChain(why);
  }
  if (find !== shownSearch.find || why !== shownSearch.why) {
    query.scrollIntoView();
    element("chain").lastElementChild?.scrollIntoView({ block: "nearest" });
  }
  shownSearch = { find, why };
});
