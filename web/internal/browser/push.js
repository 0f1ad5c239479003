// Stands in for the browser's PushManager, in a page or a service worker, so that no real push service is asked.
// The subscription is kept by the test, which answers through the binding askPushStandIn.
if (self.PushManager) {
  /** @typedef {{key: string, endpoint: string, keys: {p256dh: string, auth: string}}} Held its keys are in base64url */

  /** @type {((held: Held | null) => void)[]} */
  const waiting = (self.pushStandInWaiting = []);
  /** @param {string} action @param {string} [key] @returns {Promise<Held | null>} */
  const ask = (action, key) => new Promise((answer) => askPushStandIn(JSON.stringify({ id: waiting.push(answer) - 1, action, key })));
  /** @param {string} text */
  const decode = (text) => Uint8Array.fromBase64(text, { alphabet: "base64url" }).buffer;
  /** @param {Held | null} held */
  const subscriptionOf = (held) => held && {
    endpoint: held.endpoint,
    options: { userVisibleOnly: true, applicationServerKey: decode(held.key) },
    getKey: (name) => decode(held.keys[name]),
    unsubscribe: () => ask("unsubscribe").then(() => true),
  };

  PushManager.prototype.getSubscription = async () => subscriptionOf(await ask("get"));
  PushManager.prototype.subscribe = async ({ userVisibleOnly, applicationServerKey }) => {
    if (!userVisibleOnly || Notification.permission !== "granted") throw new DOMException("permission denied", "NotAllowedError");
    const key = applicationServerKey.toBase64({ alphabet: "base64url", omitPadding: true });
    const held = await ask("subscribe", key);
    if (held.key !== key) throw new DOMException("there is a subscription with another key", "InvalidStateError");
    return subscriptionOf(held);
  };
}
