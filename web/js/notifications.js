// The page's answers to sw-push.js: it tells its route, and opens that of a notification that was pressed.

try {
  navigator.serviceWorker?.addEventListener("message", (event) => {
    if (event.data.ask === "route") event.ports[0].postMessage(location.hash);
    if (event.data.open) location.hash = event.data.open;
  });
} catch {
  // A browser that blocks all storage throws here, and shows no notifications either.
}
