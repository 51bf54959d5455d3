// The map of the trusted code, which opens from libraries to packages to classes. The table beside
// it has the same links, for the keyboard and for parts that are too small to draw.

/**
 * @typedef {{ name: string, classes: number, methods: number, before?: number, isOwn: boolean,
 *   opens?: Record<string, string | null> }} Part
 * @typedef {{ left: number, top: number, width: number, height: number }} Box
 */

const MOST_TILES = 40;

/** In percent of the map. A part that is smaller could have no label. */
const SMALLEST_TILE = 0.6;

/** The user's own code gets at least this much, so that it can be found. */
const SMALLEST_OWN_TILE = 3;

const GOLDEN_ANGLE = 137;
const MAP_SHAPE = 4 / 3;

/** @param {number[]} numbers */
function sum(numbers) {
  return numbers.reduce((total, one) => total + one, 0);
}

/**
 * @param {string} name
 * @param {Contents[]} packages
 * @param {Library} library
 * @param {Record<string, string | null>} opens
 * @returns {Part}
 */
function partOf(name, packages, library, opens) {
  const counts = packages.flatMap((contents) => Object.values(contents.kept));
  const before = sum(packages.map((contents) => contents.before));
  return {
    name,
    classes: counts.length,
    methods: sum(counts),
    before,
    isOwn: library.isOwn,
    opens,
  };
}

/** @param {Contents} contents */
function titleOf(contents) {
  return contents.name || "(default package)";
}

/**
 * @param {Library | undefined} library
 * @param {Contents | undefined} contents
 * @returns {Part[]}
 */
function partsIn(library, contents) {
  if (!library) {
    return libraries.map((one) =>
      partOf(one.name, one.packages, one, { library: one.name, package: null }),
    );
  } else if (!contents) {
    return library.packages.map((one) =>
      partOf(titleOf(one), [one], library, { package: one.name }),
    );
  }
  return Object.entries(contents.kept).map(([type, methods]) => ({
    name: type,
    classes: 1,
    methods,
    isOwn: library.isOwn,
    opens: { find: fullName(contents, type), why: fullName(contents, type) },
  }));
}

/**
 * Halving across the longer side keeps the boxes near square.
 * @param {{ part: Part, area: number }[]} tiles the largest first
 * @param {Box} box
 * @param {(part: Part, box: Box) => void} place
 */
function lay(tiles, box, place) {
  if (tiles.length <= 1) {
    for (const { part } of tiles) {
      place(part, box);
    }
    return;
  }
  const total = sum(tiles.map((tile) => tile.area));
  let count = 1;
  let first = tiles[0].area;
  while (count < tiles.length - 1 && first + tiles[count].area / 2 < total / 2) {
    first += tiles[count++].area;
  }
  const [start, side] = /** @type {["left" | "top", "width" | "height"]} */ (
    box.width * MAP_SHAPE >= box.height ? ["left", "width"] : ["top", "height"]
  );
  const length = (box[side] * first) / total;
  lay(tiles.slice(0, count), { ...box, [side]: length }, place);
  lay(
    tiles.slice(count),
    { ...box, [start]: box[start] + length, [side]: box[side] - length },
    place,
  );
}

/**
 * @param {Part[]} parts
 * @param {(part: Part) => number} sizeOf
 */
function tilesOf(parts, sizeOf) {
  const total = sum(parts.map(sizeOf));
  const isMixed = parts.some((part) => !part.isOwn);
  const tiles = parts
    .filter((part) => sizeOf(part) > 0)
    .map((part) => ({
      part,
      area: Math.max((100 * sizeOf(part)) / total, part.isOwn && isMixed ? SMALLEST_OWN_TILE : 0),
    }))
    .sort((one, other) => other.area - one.area);
  const drawn = tiles.filter((tile, at) => at < MOST_TILES && tile.area >= SMALLEST_TILE);
  const rest = tiles.slice(drawn.length);
  if (rest.length <= 1) {
    return tiles;
  }
  const part = {
    name: `${rest.length} more`,
    classes: sum(rest.map((tile) => tile.part.classes)),
    methods: sum(rest.map((tile) => tile.part.methods)),
    before: sum(rest.map((tile) => tile.part.before ?? 0)),
    isOwn: false,
  };
  return [...drawn, { part, area: sum(rest.map((tile) => tile.area)) }];
}

/**
 * @param {Part[]} parts
 * @param {boolean} byBefore
 */
function drawMap(parts, byBefore) {
  const map = element("treemap");
  map.replaceChildren();
  // A class without methods is kept too.
  const tiles = tilesOf(parts, (part) =>
    byBefore ? (part.before ?? 0) : Math.max(part.methods, part.classes),
  );
  lay(tiles, { left: 0, top: 0, width: 100, height: 100 }, (part, box) => {
    const tile = part.opens ? addLink(map, part.name, part.opens) : add(map, "div", part.name);
    add(tile, "small", withCommas(byBefore ? (part.before ?? 0) : part.methods));
    tile.tabIndex = -1;
    tile.title = `${part.name}: ${withCommas(part.classes)} classes and ${withCommas(part.methods)} methods kept`;
    tile.className = part.classes === 0 ? "gone" : part.isOwn ? "own" : "";
    tile.style.setProperty("--hue", `${150 + ((GOLDEN_ANGLE * map.children.length) % 170)}`);
    for (const [side, percent] of Object.entries(box)) {
      tile.style.setProperty(side, `${percent}%`);
    }
  });
}

/**
 * @param {Part[]} parts
 * @param {string} kind
 */
function listParts(parts, kind) {
  element("parts").replaceChildren();
  const table = add(element("parts"), "table");
  const head = add(table, "tr");
  for (const title of kind === "Class"
    ? [kind, "Methods"]
    : [kind, "Classes", "Methods", "Before"]) {
    add(head, "th", title);
  }
  for (const part of parts) {
    const row = add(table, "tr");
    const name = add(row, "td");
    addLink(name, part.name, part.opens ?? {});
    if (part.isOwn && kind === "Library") {
      name.append(" ");
      add(name, "mark", "your code");
    }
    for (const count of kind === "Class"
      ? [part.methods]
      : [part.classes, part.methods, part.before ?? 0]) {
      add(row, "td", withCommas(count));
    }
  }
}

let shownMap = "";

followAddress(() => {
  const state = addressed();
  const library = libraries.find((one) => one.name === state.get("library"));
  const contents = library?.packages.find((one) => one.name === state.get("package"));
  const byBefore = state.has("before") && !contents;
  const wanted = JSON.stringify([library?.name, contents?.name, byBefore]);
  if (wanted === shownMap) {
    return;
  }
  const hadFocus = [element("parts"), element("trail")].some((part) =>
    part.contains(document.activeElement),
  );
  shownMap = wanted;
  const trail = element("trail");
  trail.replaceChildren();
  const top = addLink(trail, "All code", { library: null, package: null });
  if (library) {
    trail.append(" › ");
    addLink(trail, library.name, { package: null });
  }
  const parts = partsIn(library, contents).sort(
    (one, other) =>
      Number(other.isOwn) - Number(one.isOwn) ||
      other.methods - one.methods ||
      other.classes - one.classes,
  );
  const listed = parts.filter((part) => byBefore || part.classes > 0);
  if (contents) {
    trail.append(
      ` › ${titleOf(contents)}. ${listed.length > 0 ? "Choose a class to see why it is kept." : "Nothing of it is kept."}`,
    );
  } else {
    trail.append(
      byBefore
        ? ". Areas show the methods before shredding. Nothing is kept of a grey part. "
        : ". Areas show the methods that are kept. Your own code is yellow, and enlarged if it is tiny. ",
    );
    addLink(trail, byBefore ? "Show what is kept" : "Show all before shredding", {
      before: byBefore ? null : "",
    });
  }
  drawMap(parts, byBefore);
  listParts(listed, contents ? "Class" : library ? "Package" : "Library");
  if (hadFocus) {
    top.focus({ preventScroll: true });
  }
});
