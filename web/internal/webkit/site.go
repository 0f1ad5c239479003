//go:build linux

package webkit

import (
	_ "embed"
	"fmt"
	"net/http"
	"os"
	"path"
	"path/filepath"

	"sealedmove/web/internal/browser"
)

//go:embed faults.js
var noteFaults string

// Site serves a built site with the driver's scripts at the head of app.js. There the policy allows
// them, they run before the app, and the service worker keeps them for offline use.
func Site(folder string) http.Handler {
	files := http.FileServer(http.Dir(folder))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// So that only the service worker can have kept anything.
		w.Header().Set("Cache-Control", "no-store")
		if path.Base(r.URL.Path) != "app.js" {
			files.ServeHTTP(w, r)
			return
		}
		script, err := os.ReadFile(filepath.Join(folder, path.Clean(r.URL.Path)))
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
		// The app's own "use strict" counts only at the head of the file.
		fmt.Fprintf(w, "\"use strict\";\n%s\n%s\n%s", noteFaults, browser.Probe(), script)
	})
}
