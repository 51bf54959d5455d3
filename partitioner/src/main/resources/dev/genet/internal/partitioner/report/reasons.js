// The search, and the chain of reasons. The address holds the state, so that links can set it.
// Names come from the application, and only ever become text.

/** @typedef {{ name: string, reason: string, by?: Kept | string }} Kept */
/** @typedef {[restOfName: string, reason: number, by?: number | string]} WrittenItem */
/** @typedef {[name: string, ...items: WrittenItem[]]} WrittenClass */

const MOST_RESULTS = 200;

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @type {{ reasons: string[], application: WrittenClass[], jdk: WrittenClass[],
 *   demands: [item: number, reason: number, by?: string][] }}
 */
const written = JSON.parse(element("kept").textContent ?? "");

/**
 * @param {WrittenClass[]} classes
 * @returns {Kept[]}
 */
function itemsIn(classes) {
  const rows = classes.flatMap(([type, ...items]) =>
    items.map(([rest, reason, by]) => ({
      item: { name: type + rest, reason: written.reasons[reason] },
      by,
    })),
  );
  return rows.map(({ item, by }) =>
    Object.assign(item, { by: typeof by === "number" ? rows[by].item : by }),
  );
}

const ofJdk = itemsIn(written.jdk);
for (const [item, reason, by] of written.demands) {
  Object.assign(ofJdk[item], { reason: written.reasons[reason], by });
}
const kept = [...itemsIn(written.application), ...ofJdk];
const byName = new Map(kept.map((item) => [item.name, item]));
const query = /** @type {HTMLInputElement} */ (element("query"));

/** @param {Kept} item */
function keeperOf(item) {
  return typeof item.by === "string" ? byName.get(item.by) : item.by;
}

/** @param {string} name */
function itemFor(name) {
  const link = document.createElement("a");
  link.href = `#${new URLSearchParams({ why: name })}`;
  link.textContent = name;
  const item = document.createElement("li");
  item.append(link);
  return item;
}

/**
 * @param {string} text part of a name, or a package followed by `.*`
 * @returns {(item: Kept) => boolean}
 */
function matcher(text) {
  if (!text.endsWith(".*")) {
    return (item) => item.name.toLowerCase().includes(text.toLowerCase());
  }
  return (item) => {
    const type = item.name.split("#")[0];
    return type.slice(0, Math.max(0, type.lastIndexOf("."))) === text.slice(0, -2);
  };
}

function showResults() {
  const found = kept.filter(matcher(query.value.trim()));
  const cut = found.length > MOST_RESULTS ? `, of which the first ${MOST_RESULTS} are shown` : "";
  element("count").textContent = `${found.length} found${cut}. Click one to see why it is kept.`;
  element("results").replaceChildren(
    ...found.slice(0, MOST_RESULTS).map((item) => itemFor(item.name)),
  );
}

/** @param {string} name */
function showChain(name) {
  /** @type {Set<Kept>} */
  const chain = new Set();
  for (let at = byName.get(name); at && !chain.has(at); at = keeperOf(at)) {
    chain.add(at);
  }
  const steps = [...chain].reverse().map((step) => {
    const reason = document.createElement("small");
    reason.textContent = step.reason;
    const item = itemFor(step.name);
    item.prepend(reason);
    return item;
  });
  element("chain").replaceChildren(...steps);
}

function followAddress() {
  const state = new URLSearchParams(location.hash.slice(1));
  const wanted = state.get("find");
  const explained = state.get("why");
  if (wanted !== null) {
    query.value = wanted;
    showResults();
  }
  if (explained !== null) {
    showChain(explained);
  }
  if (state.size > 0) {
    element("search").scrollIntoView();
  }
}

query.addEventListener("input", showResults);
window.addEventListener("hashchange", followAddress);
showResults();
followAddress();
