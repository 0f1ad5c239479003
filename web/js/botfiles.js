// Fetches the bot's weights and solved endings when it needs them, and keeps them for play offline.
// The builder puts `botFilesVersion` before this text. It changes with those files alone, so that
// they outlast most updates of the app.

// Other copies of this site may share the origin and its caches.
const shelfPrefix = `sealedmove-bot ${new URL("../..", location.href)} `;
const shelfName = shelfPrefix + botFilesVersion;

/**
 * @param {Blob} packed
 * @returns {Promise<Uint8Array>}
 */
async function contentOf(packed) {
  return new Uint8Array(await (await unpack(new Response(packed))).arrayBuffer());
}

/**
 * @param {string} key
 * @param {Blob} packed
 */
async function shelve(key, packed) {
  await (await caches.open(shelfName)).put(key, new Response(packed));
  const older = (await caches.keys()).filter((name) => name.startsWith(shelfPrefix) && name !== shelfName);
  await Promise.all(older.map((name) => caches.delete(name)));
}

/**
 * @param {string} name
 * @returns {Promise<Uint8Array>}
 */
async function loadFile(name) {
  // A browser that keeps nothing has no caches, or refuses them. It fetches the file at each visit.
  const key = `/${name}`;
  const kept = await self.caches?.match(key, { cacheName: shelfName }).catch(() => undefined);
  if (kept) return contentOf(await kept.blob());
  const response = await fetch(`bot/${name}`);
  const packed = await response.blob();
  // Some hosts answer with the page for a file that they lack.
  if (!response.ok || packed.type.startsWith("text/html")) throw new Error(`the site has no ${name}`);
  const content = await contentOf(packed);
  await shelve(key, packed).catch(() => undefined);
  return content;
}

/** @type {Map<string, {content: Promise<Uint8Array | null>, since: number}>} */
const loads = new Map();

/**
 * Gives the bot a file, or null if that has failed or is still on its way. A load goes on meanwhile, and
 * one that failed begins anew at the next call.
 * @param {string} name
 * @param {number} patience the milliseconds to wait, from the beginning of the load
 * @param {(content: Uint8Array | null) => void} give
 */
async function readBotFile(name, patience, give) {
  const load = loads.get(name) ?? { content: loadFile(name).catch(() => null), since: performance.now() };
  loads.set(name, load);
  const late = new Promise((resolve) => setTimeout(resolve, load.since + patience - performance.now()));
  const content = await Promise.race([load.content, late]);
  if (content !== undefined) loads.delete(name);
  give(content ?? null);
}

Object.assign(self, { readBotFile });
