// What the page's parts share. The address holds their state, so Back and reload restore it.
// Names come from the application, and only ever become text.
// biome-ignore-all lint/correctness/noUnusedVariables: the scripts after this one use them

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
function dataOf(id) {
  return JSON.parse(element(id).textContent ?? "");
}

/**
 * @param {HTMLElement} parent
 * @param {string} tag
 * @param {string} text
 */
function add(parent, tag, text = "") {
  const child = document.createElement(tag);
  child.textContent = text;
  parent.append(child);
  return child;
}

/** @param {number} count */
function withCommas(count) {
  return count.toLocaleString("en");
}

function addressed() {
  return new URLSearchParams(location.hash.slice(1));
}

/**
 * The present address, but for these keys. Null removes one.
 * @param {Record<string, string | null>} changes
 */
function addressWith(changes) {
  const state = addressed();
  for (const [key, value] of Object.entries(changes)) {
    if (value === null) {
      state.delete(key);
    } else {
      state.set(key, value);
    }
  }
  return `#${state}`;
}

/**
 * @param {HTMLElement} parent
 * @param {string} text
 * @param {Record<string, string | null>} changes
 */
function addLink(parent, text, changes) {
  const link = /** @type {HTMLAnchorElement} */ (add(parent, "a", text));
  link.href = addressWith(changes);
  // The other parts may have changed the address since.
  link.addEventListener("click", () => {
    link.href = addressWith(changes);
  });
  return link;
}

/** @param {() => void} show */
function followAddress(show) {
  window.addEventListener("hashchange", show);
  show();
}

/**
 * @typedef {{ name: string, before: number, kept: Record<string, number>, removed: string,
 *   removedMembers: Record<string, string> }} Contents
 * @typedef {{ name: string, isOwn: boolean, packages: Contents[] }} Library
 */

/** @type {Library[]} */
const libraries = dataOf("inventory").libraries;

/**
 * @param {Contents} contents
 * @param {string} type
 */
function fullName(contents, type) {
  return contents.name === "" ? type : `${contents.name}.${type}`;
}
