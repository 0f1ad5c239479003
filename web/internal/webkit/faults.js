// Notes what goes wrong in a page, for the driver to read. sessionStorage outlasts a reload.
{
  /** @param {string} fault */
  const note = (fault) => sessionStorage.setItem("faults", `${sessionStorage.getItem("faults") ?? ""}${fault}\n`);
  addEventListener("error", (event) => note(`${event.message} at ${event.filename}:${event.lineno}`));
  addEventListener("unhandledrejection", (event) => note(`a promise was rejected: ${event.reason}`));
  addEventListener("securitypolicyviolation", (event) => note(`${event.blockedURI} breaks ${event.effectiveDirective}`));
  console.error = (...parts) => note(parts.join(" "));
  // Go prints a panic as ordinary lines, and then its stack.
  let crashed = false;
  console.log = (...parts) => {
    crashed ||= /^(panic|fatal error):/.test(parts[0]);
    if (crashed) note(parts.join(" "));
  };
}
