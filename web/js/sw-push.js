// The service worker's part in notifications; app/internal/data/notify is the page's. It follows sw.js in one script.
// A push says only what kind of thing happened. Every word comes from here and from what this device has stored.

/** @typedef {{secret: string, serverKey?: string, off?: boolean}} Device its keys are in base64 */
/** @typedef {{name: string, game: string, path: string}} Subject */
/** @typedef {{device?: Device, badge: number, subjects: Map<string, Subject>}} Known the subjects are by tag: a topic in hex */
/** @typedef {{tag: string, kind: number}} News */

const generalTag = "general";
const topicPrefix = "notify/topic/";

/** @param {string} text */
const fromBase64 = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
/** @param {string} text */
const fromHex = (text) => Uint8Array.from(text.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((done, fail) => {
    request.onsuccess = () => done(request.result);
    request.onerror = () => fail(request.error);
  });
}

/** @returns {Promise<[string, Uint8Array][]>} the store's entries under notify/ */
async function readEntries() {
  const opening = indexedDB.open("sealedmove");
  // Only the app makes the database. An empty one from here would never get its table.
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await resultOf(opening);
  try {
    const table = database.transaction("entries").objectStore("entries");
    const range = IDBKeyRange.bound("notify/", "notify/\uffff");
    const [keys, values] = await Promise.all([resultOf(table.getAllKeys(range)), resultOf(table.getAll(range))]);
    return keys.map((key, i) => [String(key), values[i]]);
  } finally {
    database.close();
  }
}

/** @returns {Promise<Known>} without what is damaged or of a later version */
async function readKnown() {
  /** @type {Known} */
  const known = { badge: 0, subjects: new Map() };
  for (const [key, bytes] of await readEntries().catch(() => [])) {
    try {
      const value = JSON.parse(new TextDecoder().decode(bytes));
      if (value.version !== 1) continue;
      if (key === "notify/device") known.device = value;
      if (key === "notify/badge") known.badge = value.count;
      if (key.startsWith(topicPrefix)) known.subjects.set(key.slice(topicPrefix.length), value);
    } catch {
      // One damaged entry costs only its own topic.
    }
  }
  return known;
}

/**
 * Tries each topic's key on a message, and rejects if none opens it.
 * @param {string} text
 * @param {Known} known
 * @returns {Promise<News>}
 */
async function unseal(text, known) {
  const sealed = fromBase64(text);
  if (sealed[0] !== 1) throw new Error("the push is of another version");
  const secret = await crypto.subtle.importKey("raw", fromBase64(known.device?.secret ?? ""), { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
  const cipher = { name: "AES-GCM", additionalData: sealed.slice(0, 1), iv: sealed.slice(1, 13) };
  return Promise.any([...known.subjects.keys()].map(async (tag) => {
    const key = await crypto.subtle.importKey("raw", await crypto.subtle.sign("HMAC", secret, fromHex(tag)), "AES-GCM", false, ["decrypt"]);
    return { tag, kind: new Uint8Array(await crypto.subtle.decrypt(cipher, key, sealed.slice(13)))[0] };
  }));
}

/**
 * @param {number} kind as in package notify
 * @param {Subject} subject
 * @returns {{title: string, body: string} | undefined} nothing for a kind of a later version
 */
function wordsFor(kind, { name, game }) {
  const body = (game || "Your game") + (name ? ` with ${name}` : "");
  return [
    { title: "Your move", body },
    { title: `${name || "A friend"} challenges you`, body: game },
    { title: "A deadline is near", body },
    { title: "Game over", body },
  ][kind - 1];
}

/** @param {string[]} tags */
async function closeNotifications(tags) {
  for (const shown of await worker.registration.getNotifications()) {
    if (tags.includes(shown.tag)) shown.close();
  }
}

/** A tab's `url` stays as it was at its load, so the tab that has the focus is asked. */
async function routeInView() {
  const tab = (await ownTabs()).find(({ focused }) => focused);
  return tab && askTab(tab, "route", 3000, "");
}

/**
 * Every push shows something, since browsers end a subscription whose pushes do not.
 * @param {News | undefined} news
 * @param {Known} known
 */
async function show(news, known) {
  const subject = news && known.subjects.get(news.tag);
  const tag = subject ? news.tag : generalTag;
  const { title, body } = (subject && wordsFor(news.kind, subject)) ?? { title: "Sealed Move", body: "There may be news in your games." };
  const inView = !!subject && (await routeInView()) === subject.path;
  const topics = new Set([tag, ...(await worker.registration.getNotifications()).map((shown) => shown.tag)]);
  await worker.registration.showNotification(title, {
    body, tag, data: { path: subject?.path }, icon: `${version.assets}art/icon-192.png`, silent: inView, renotify: !!subject && !inView,
  });
  if (inView) return closeNotifications([tag]);
  topics.delete(generalTag);
  await worker.navigator.setAppBadge?.(Math.max(known.badge, topics.size)).catch(() => {});
}

/** @param {string} text */
async function showPush(text) {
  const known = await readKnown();
  await show(await unseal(text, known).catch(() => undefined), known);
}

/** @param {Notification} notification */
async function openPressed(notification) {
  notification.close();
  const path = notification.data?.path ?? "";
  // The browser lists the window that last had the focus first.
  const [tab] = await ownTabs();
  if (!tab) return worker.clients.openWindow(scope + path);
  // The page changes its own route, where navigating from here could load it anew.
  if (path) tab.postMessage({ open: path });
  return tab.focus().catch(() => {});
}

/** Other players learn the new address at this device's next visit, or at once if a tab is open. */
async function subscribeAgain() {
  const { device } = await readKnown();
  if (device?.serverKey && !device.off) {
    await worker.registration.pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: fromBase64(device.serverKey) }).catch(() => {});
  }
  const tabs = new BroadcastChannel("sealedmove.notify");
  tabs.postMessage("");
  tabs.close();
}

/** @type {Promise<unknown>} */
let lastTurn = Promise.resolve();

/**
 * Runs one step at a time. Chromium can lose a notification if they are listed while it is being shown,
 * and a dismissal must not overtake its reminder.
 * @template T
 * @param {() => Promise<T>} step
 * @returns {Promise<T>}
 */
function inTurn(step) {
  const turn = lastTurn.then(step);
  lastTurn = turn.catch(() => {});
  return turn;
}

worker.addEventListener("push", (event) => event.waitUntil(inTurn(() => showPush(event.data?.text() ?? ""))));
worker.addEventListener("notificationclick", (event) => event.waitUntil(openPressed(event.notification)));
worker.addEventListener("pushsubscriptionchange", (event) => event.waitUntil(subscribeAgain()));
worker.addEventListener("message", (event) => {
  const { action, tag, kind } = event.data;
  if (action === "remind") event.waitUntil(inTurn(async () => show({ tag, kind }, await readKnown())));
  if (action === "dismiss") event.waitUntil(inTurn(() => closeNotifications([tag, generalTag])));
});
