//go:build !js

package e2e

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/stretchr/testify/require"

	"sealedmove/web/builder"
	"sealedmove/web/internal/browser"
)

// slowLink shares 10 Mbit/s among all requests, the service worker's too.
type slowLink struct {
	files http.Handler
	mu    sync.Mutex
	free  time.Time
}

const (
	linkBytesPerSecond = 10_000_000 / 8
	linkRoundTrip      = 20 * time.Millisecond
)

func (l *slowLink) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	time.Sleep(linkRoundTrip)
	l.files.ServeHTTP(slowWriter{w, l}, r)
}

type slowWriter struct {
	http.ResponseWriter
	link *slowLink
}

func (w slowWriter) Write(data []byte) (int, error) {
	w.link.mu.Lock()
	// A link that was busy a moment ago has not been idle: the sleeper woke late.
	if time.Since(w.link.free) > 5*time.Millisecond {
		w.link.free = time.Now()
	}
	w.link.free = w.link.free.Add(time.Duration(len(data)) * time.Second / linkBytesPerSecond)
	arrival := w.link.free
	w.link.mu.Unlock()
	time.Sleep(time.Until(arrival))
	return w.ResponseWriter.Write(data)
}

// precompressed serves a folder as a static host does, with the copies in one encoding.
func precompressed(folder, encoding string) http.Handler {
	types := map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := filepath.Join(folder, r.URL.Path)
		if r.URL.Path == "/" {
			name = filepath.Join(folder, "index.html")
		}
		packed := name + map[string]string{"gzip": ".gz", "br": ".br"}[encoding]
		if _, err := os.Stat(packed); err == nil {
			w.Header().Set("Content-Type", types[path.Ext(name)])
			w.Header().Set("Content-Encoding", encoding)
			name = packed
		}
		if strings.HasPrefix(r.URL.Path, "/assets/") {
			w.Header().Set("Cache-Control", "max-age=31536000, immutable")
		}
		http.ServeFile(w, r, name)
	})
}

// emptySite copies a site, and keeps of it only the loader, around the program in testdata/empty.
// With keepsGzip its service worker caches the program as it came, so that every start unpacks it.
func emptySite(b *testing.B, site string, keepsGzip bool) string {
	folder := b.TempDir()
	require.NoError(b, os.CopyFS(folder, os.DirFS(site)))
	build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", filepath.Join(folder, "empty.wasm"), "./testdata/empty")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := build.CombinedOutput()
	require.NoError(b, err, string(output))
	replace := func(name, source string, edit func([]byte) []byte) {
		data, err := os.ReadFile(filepath.Join(folder, source))
		require.NoError(b, err)
		var packed bytes.Buffer
		writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		_, _ = writer.Write(edit(data))
		require.NoError(b, writer.Close())
		require.NoError(b, os.WriteFile(filepath.Join(folder, name), packed.Bytes(), 0o600))
	}
	wasm, _ := filepath.Rel(folder, appWASM(b, folder))
	replace(wasm, "empty.wasm", bytes.Clone)
	replace("index.html.gz", "index.html", func(page []byte) []byte {
		return regexp.MustCompile(`(?s)<link.*`).ReplaceAll(page, []byte("<body><div></div>"))
	})
	if keepsGzip {
		replace("sw.js.gz", "sw.js", func(script []byte) []byte {
			const isProgram = `path.endsWith(".wasm.gz")`
			require.Contains(b, string(script), isProgram)
			return bytes.Replace(script, []byte(isProgram), []byte("false"), 1)
		})
	}
	return folder
}

func appWASM(b *testing.B, site string) string {
	found, _ := filepath.Glob(filepath.Join(site, "assets", "*", "app.wasm.gz"))
	require.Len(b, found, 1)
	return found[0]
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// timedVisit returns the milliseconds until the running program has painted, and until anything was painted.
func timedVisit(p *browser.Page, site string) (usable, painted float64) {
	browser.Call(p, emulation.SetCPUThrottlingRate, emulation.SetCPUThrottlingRateParams{Rate: 4})
	// While it watches the network, the inspector copies and encodes every response in the page's own thread.
	browser.Call(p, network.Disable, cdp.Empty{})
	p.Load(site)
	usable = browser.Eval[float64](p, "usable")
	const paint = `performance.getEntriesByName("first-contentful-paint")[0]`
	p.Wait(paint)
	waitCached(p)
	return usable, browser.Eval[float64](p, paint+".startTime")
}

// BenchmarkLoad reports the median time until the running app has painted, in turns with the empty
// pages. "app" comes from a host that sends the Brotli copies, as `sealedmove serve` does.
func BenchmarkLoad(b *testing.B) {
	folder := b.TempDir()
	require.NoError(b, builder.Build(b.Context(), builder.Options{Out: folder}))
	empty, packed := emptySite(b, folder, false), emptySite(b, folder, true)
	hosts := []struct {
		name, wasm string
		files      http.Handler
	}{
		{"app", appWASM(b, folder) + ".br", precompressed(folder, "br")},
		{"gzip", appWASM(b, folder), precompressed(folder, "gzip")},
		{"empty", appWASM(b, empty), precompressed(empty, "gzip")},
		{"packed", appWASM(b, packed), precompressed(packed, "gzip")},
	}
	times := map[string][]float64{}
	for b.Loop() {
		for _, host := range hosts {
			site := serve(b, &slowLink{files: host.files})
			options := browser.Options{Screen: browser.Phone, Profile: profileFolder(b), Script: `
				window.usable = new Promise((done) => addEventListener("sealedmove:screen", () =>
					requestAnimationFrame(() => scheduler.postTask(() => done(performance.now()), { priority: "user-blocking" }))));`}
			for _, visits := range [][]string{{"cold-", "warm-"}, {"restarted-"}} {
				p := browser.New(b, options)
				for _, visit := range visits {
					time.Sleep(time.Second) // The browser's own start, or its last page, would share the processor.
					usable, painted := timedVisit(p, site)
					if times[visit+host.name] = append(times[visit+host.name], usable); host.name == "app" {
						times[visit+"paint"] = append(times[visit+"paint"], painted)
					}
				}
				p.Close()
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for name, samples := range times {
		b.ReportMetric(median(samples), name+"-ms")
	}
	for _, host := range hosts {
		file, err := os.Stat(host.wasm)
		require.NoError(b, err)
		b.ReportMetric(float64(file.Size()), host.name+"-bytes")
	}
}
