//go:build !js

package builder

import (
	"bytes"
	"compress/gzip"
	"io/fs"
	"path"
	"slices"

	"github.com/andybalholm/brotli"
)

// staticAssets returns the stylesheet, the scripts and the art.
func staticAssets(sources fs.FS, wasmExec []byte) (files, error) {
	sheets := []string{"css/base.css", "css/controls.css"}
	others, _ := fs.Glob(sources, "css/*.css")
	for _, name := range others {
		if !slices.Contains(sheets, name) {
			sheets = append(sheets, name)
		}
	}
	assets := files{}
	for name, parts := range map[string][]string{
		"app.css": sheets,
		"app.js":  {"js/unpack.js", "js/wasm.js", "js/appearance.js", "js/ownhome.js", "js/updates.js", "js/taps.js", "js/focus.js", "js/notifications.js", "js/loader.js"},
		"bot.js":  {"js/unpack.js", "js/wasm.js", "js/bot.js"},
	} {
		joined, err := join(sources, parts)
		if err != nil {
			return nil, err
		}
		if path.Ext(name) == ".js" {
			// The block keeps the scripts' names out of the global scope.
			joined = slices.Concat([]byte("\"use strict\";\n"), wasmExec, []byte("{\n"), joined, []byte("}\n"))
		}
		assets[name] = joined
	}
	err := fs.WalkDir(sources, "art", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			assets[name], err = fs.ReadFile(sources, name)
		}
		return err
	})
	return assets, err
}

func join(sources fs.FS, names []string) ([]byte, error) {
	var joined []byte
	for _, name := range names {
		data, err := fs.ReadFile(sources, name)
		if err != nil {
			return nil, err
		}
		joined = append(append(joined, data...), '\n')
	}
	return joined, nil
}

// precompress adds NAME.gz and NAME.br beside each text file.
func precompress(site files) {
	for _, name := range site.names() {
		if !slices.Contains([]string{".html", ".css", ".js", ".svg", ".webmanifest"}, path.Ext(name)) {
			continue
		}
		site[name+".gz"] = gzipped(site[name], false)
		site[name+".br"] = brotlied(site[name], brotli.WriterOptions{Quality: brotli.BestCompression})
	}
}

// forPrograms is the best that Brotli does in seconds. Its highest quality takes minutes.
var forPrograms = brotli.WriterOptions{Quality: 9, LGWin: 24}

func brotlied(data []byte, options brotli.WriterOptions) []byte {
	var packed bytes.Buffer
	writer := brotli.NewWriterOptions(&packed, options)
	_, _ = writer.Write(data) // A buffer cannot fail.
	_ = writer.Close()
	return packed.Bytes()
}

func gzipped(data []byte, fast bool) []byte {
	level := gzip.BestCompression
	if fast {
		level = gzip.BestSpeed
	}
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, level) // The level is valid, and a buffer cannot fail.
	_, _ = writer.Write(data)
	_ = writer.Close()
	return packed.Bytes()
}
