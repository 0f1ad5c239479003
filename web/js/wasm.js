// Fetches and starts a Go program. The page and the bot's worker share this file.

/**
 * Compiles a program while it arrives.
 * @param {URL} url of the gzipped file
 * @param {WebAssembly.Imports} imports
 * @param {(bytes: number) => void} [progress] gets the count of unpacked bytes so far
 * @returns {Promise<WebAssembly.Instance>}
 */
async function instantiate(url, imports, progress) {
  let response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  // The service worker's copy goes to the compiler untouched, so that the browser can keep its machine code.
  if (!response.headers.has(unpackedMark)) response = await unpack(response, progress);
  return (await WebAssembly.instantiateStreaming(response, imports)).instance;
}
