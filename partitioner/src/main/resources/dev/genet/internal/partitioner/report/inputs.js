// The input rules. The page has the automaton once, and unfolds it into paths as they are asked for.
// Names come from the application, and only ever become text.

/** @typedef {{ label: string, in?: string[], state: number }} Step */
/** @typedef {{ allowed: string[], widened?: string, steps: Step[] }} State */
/** @typedef {{ member: string, name: string, state: number }} Root */
/** @typedef {{ parent: HTMLElement, path: string, below: Map<string, Step[]> }} Fold */

const MOST_ROWS_UNFOLDED = 25;
const MOST_CLASSES_UNFOLDED = 8;
const MOST_MEMBERS_OPEN = 100;
const MOST_STEPS_QUOTED = 24;

/** @type {{ roots: Root[], states: State[] }} */
const { roots, states } = dataOf("inputs");
const filter = /** @type {HTMLInputElement} */ (element("filter"));
const members = grouped(roots, (root) => root.member);
for (const method of /** @type {string[]} */ (dataOf("offered"))) {
  members.set(method, members.get(method) ?? []);
}
const stepsInto = grouped(
  states.flatMap((state, from) => state.steps.map((step) => ({ from, step }))),
  (edge) => edge.step.state,
);
const waysToWidened = waysTo((state) => state.widened !== undefined);

/**
 * @template T, K
 * @param {T[]} things
 * @param {(thing: T) => K} keyOf
 */
function grouped(things, keyOf) {
  /** @type {Map<K, T[]>} */
  const groups = new Map();
  for (const thing of things) {
    const group = groups.get(keyOf(thing)) ?? [];
    groups.set(keyOf(thing), group);
    group.push(thing);
  }
  return groups;
}

/**
 * For each state that leads to a wanted one, the first step of the shortest way; null if it is one.
 * @param {(state: State) => boolean} isWanted
 */
function waysTo(isWanted) {
  /** @type {Map<number, Step | null>} */
  const ways = new Map(states.flatMap((state, at) => (isWanted(state) ? [[at, null]] : [])));
  // A Map's iterator also yields what is added meanwhile, which makes it a queue.
  for (const reached of ways.keys()) {
    for (const { from, step } of stepsInto.get(reached) ?? []) {
      if (!ways.has(from)) {
        ways.set(from, step);
      }
    }
  }
  return ways;
}

/**
 * @param {Root[]} ofMember
 * @param {Map<number, Step | null>} ways
 */
function pathAlong(ofMember, ways) {
  const root = ofMember.find((each) => ways.has(each.state));
  if (!root) {
    return undefined;
  }
  let path = root.name;
  let step = ways.get(root.state);
  for (let taken = 0; step && taken < MOST_STEPS_QUOTED; taken++) {
    path += step.label;
    step = ways.get(step.state);
  }
  return step ? `${path}.**` : path;
}

/**
 * A view shares its path with the collection behind it.
 * @param {Step[]} steps all that end in one path
 */
function withViews(steps) {
  const all = new Set(steps);
  for (const step of all) {
    for (const next of states[step.state].steps.filter((each) => each.label === "")) {
      all.add(next);
    }
  }
  return [...all];
}

/**
 * @param {HTMLElement} parent
 * @param {string[]} classes
 */
function addClasses(parent, classes) {
  const names = add(parent, "span", classes.slice(0, MOST_CLASSES_UNFOLDED).join(", "));
  if (classes.length > MOST_CLASSES_UNFOLDED) {
    const more = add(parent, "button", `and ${classes.length - MOST_CLASSES_UNFOLDED} more`);
    more.addEventListener("click", () => {
      names.textContent = classes.join(", ");
      more.remove();
    });
  }
}

/**
 * @param {HTMLElement} row
 * @param {Step} step
 */
function addRule(row, step) {
  const { allowed, widened } = states[step.state];
  const rule = add(row, "div");
  addClasses(rule, allowed.length > 0 ? allowed : ["only null"]);
  if (step.in) {
    addClasses(add(rule, "small", " in "), step.in);
  }
  if (widened) {
    add(rule, "em", ` widened: ${widened}`);
  }
}

/**
 * Shows the paths one step below, and then the nearest others that fit and are not a repeat.
 * @param {Fold} first
 * @returns {boolean} whether nothing was left out for lack of room
 */
function unfold(first) {
  const pending = [first];
  const unfolded = new Set();
  let rows = first.below.size;
  let whole = rows <= MOST_ROWS_UNFOLDED;
  for (const { parent, path, below } of pending) {
    const list = add(parent, "ul");
    for (const [label, steps] of below) {
      const row = add(list, "li");
      add(row, "code", label).title = path + label;
      const here = withViews(steps);
      for (const step of here) {
        addRule(row, step);
      }
      const reached = [...new Set(here.map((step) => step.state))];
      const next = reached.flatMap((state) => states[state].steps).filter((step) => step.label);
      const fold = { parent: row, path: path + label, below: grouped(next, (step) => step.label) };
      if (next.length === 0) {
        continue;
      }
      const isRepeat = unfolded.has(reached.join());
      if (!isRepeat && rows + fold.below.size <= MOST_ROWS_UNFOLDED) {
        unfolded.add(reached.join());
        rows += fold.below.size;
        pending.push(fold);
      } else {
        whole &&= isRepeat;
        const widened = next.some((step) => waysToWidened.has(step.state));
        const button = add(row, "button", widened ? "unfold (widened below)" : "unfold");
        button.addEventListener("click", () => {
          button.remove();
          unfold(fold);
        });
      }
    }
  }
  return whole;
}

/**
 * @param {string} member
 * @param {Root[]} ofMember
 * @param {string | undefined} match the path at which the filter matched
 * @param {boolean} mayOpen
 */
function memberFor(member, ofMember, match, mayOpen) {
  if (ofMember.length === 0) {
    const plain = document.createElement("p");
    plain.className = "input";
    add(plain, "code", member);
    add(plain, "small", " takes no input");
    return plain;
  }
  const details = document.createElement("details");
  details.className = "input";
  const summary = add(details, "summary");
  add(summary, "code", member);
  const widened = pathAlong(ofMember, waysToWidened);
  if (widened) {
    add(summary, "em", ` widened at ${widened}`);
  }
  if (match) {
    add(summary, "small", ` matches at ${match}`);
  }
  const steps = ofMember.map((root) => ({ label: root.name, state: root.state }));
  const fold = { parent: details, path: "", below: grouped(steps, (step) => step.label) };
  if (mayOpen) {
    details.open = unfold(fold);
  } else {
    details.addEventListener("toggle", () => unfold(fold), { once: true });
  }
  return details;
}

function showMembers() {
  const text = filter.value.trim().toLowerCase();
  /** @param {string | undefined} name */
  const matches = (name) => name?.toLowerCase().includes(text) ?? false;
  const ways = waysTo(
    (state) => text !== "" && (state.allowed.some(matches) || matches(state.widened)),
  );
  const shown = document.createDocumentFragment();
  let count = 0;
  for (const [member, ofMember] of members) {
    const match = pathAlong(ofMember, ways);
    if (match || matches(member)) {
      shown.append(memberFor(member, ofMember, match, count++ < MOST_MEMBERS_OPEN));
    }
  }
  element("matching").textContent = `${count} of ${members.size} entry methods and other ways in.`;
  element("members").replaceChildren(shown);
}

filter.addEventListener("input", showMembers);
showMembers();
