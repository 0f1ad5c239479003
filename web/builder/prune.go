//go:build !js

package builder

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Go's linker keeps the initialiser of every imported package, with all that it reaches, even if the
// program never calls the package. go-app imports an HTTP server and pion a whole WebRTC stack, which
// a browser has no use for, and their initialisers are an eighth of the download.
//
// So the app is linked from copies of those packages whose initialisers are switched off. That is
// sound on two conditions. The first is that the initialiser changes nothing outside its package, which
// is why the packages are listed. The second is that none of the package's functions and variables
// is in the program, which the linker's own report must show at every build.

// prunableGo is the release whose object files and initialisers have been read. Any other links plainly.
const prunableGo = "go1.26."

// prunable matches packages whose initialisers set only their own variables. One that registers
// itself elsewhere, as a hash function or an image format does, must never be here.
var prunable = regexp.MustCompile(`^(` + strings.Join([]string{
	`crypto/(dsa|ecdsa|hpke|rsa|tls|x509|x509/pkix)`,
	`crypto/internal/fips140/(ecdh|ecdsa|mlkem|nistec|rsa|tls12|tls13)`,
	`encoding/(asn1|gob)|html|math/big|mime|mime/multipart|net|net/http|net/http/internal|net/textproto`,
	`(vendor/)?golang\.org/x/(net/.+|crypto/cryptobyte)`,
	`github\.com/pion/(datachannel|dtls|ice|interceptor|mdns|rtcp|rtp|sctp|sdp|stun|transport|turn)(/.+)?`,
}, "|") + `)$`)

// archives are the files of compiled packages, by import path.
type archives map[string]string

// importConfig is the file that tells the linker where the packages are.
func (a archives) importConfig() []byte {
	var config []byte
	for _, path := range slices.Sorted(maps.Keys(a)) {
		config = fmt.Appendf(config, "packagefile %s=%s\n", path, a[path])
	}
	return config
}

// buildPruned is build without the initialisers of the matching packages that the program does not use.
func (t toolchain) buildPruned(ctx context.Context, name string, flags []string, candidates *regexp.Regexp) ([]byte, error) {
	if !strings.HasPrefix(t.version, prunableGo) {
		return t.build(ctx, name, flags)
	}
	compiled, err := t.compilePackages(ctx, name, flags)
	if err != nil {
		return nil, err
	}
	// The go command names an archive after its contents, so an equal key means an equal program.
	key := files{"packages": compiled.importConfig(), "candidates": []byte(candidates.String())}.hash()
	kept := filepath.Join(t.module, "bin", name+"-"+key+".wasm")
	if program, err := os.ReadFile(kept); err == nil {
		return program, nil
	}
	older, _ := filepath.Glob(filepath.Join(t.module, "bin", name+"-*.wasm"))
	for _, file := range slices.DeleteFunc(older, func(file string) bool { return file == kept }) {
		_ = os.Remove(file) // Another build may have been first.
	}
	if err := t.linkPruned(ctx, name, flags, compiled, candidates, kept); err != nil {
		return nil, err
	}
	return os.ReadFile(kept)
}

func (t toolchain) compilePackages(ctx context.Context, name string, flags []string) (archives, error) {
	list := []string{"list", "-deps", "-export", "-f", "{{if .Export}}{{.ImportPath}}={{.Export}}{{end}}"}
	listing, _, err := t.run(ctx, programArgs(list, name, flags)...)
	compiled := archives{}
	for line := range strings.Lines(listing) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), "=")
		compiled[path] = file
	}
	return compiled, err
}

// linkPruned writes the output only when no pruned package is in use. One that is gets its initialiser
// back, and the program is linked again.
func (t toolchain) linkPruned(ctx context.Context, name string, flags []string, compiled archives, candidates *regexp.Regexp, output string) error {
	if err := os.MkdirAll(filepath.Dir(output), 0o755); err != nil {
		return err
	}
	folder, err := os.MkdirTemp(filepath.Dir(output), "link-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	pruned, err := pruneArchives(compiled, candidates, folder)
	if err != nil {
		return err
	}
	config, draft := filepath.Join(folder, "importcfg"), filepath.Join(folder, "draft.wasm")
	// The build ID would depend on the folder's name, and the same sources must give the same site.
	link := []string{"build", "-o", draft, "-ldflags=-s -w -dumpdep -buildid= -importcfg=bin/" + filepath.Base(folder) + "/importcfg"}
	for {
		linked := maps.Clone(compiled)
		maps.Copy(linked, pruned)
		if err := os.WriteFile(config, linked.importConfig(), 0o644); err != nil {
			return err
		}
		_ = os.Remove(draft) // A draft that looks up to date would not be linked again.
		_, report, err := t.run(ctx, programArgs(link, name, flags)...)
		if err != nil {
			return err
		}
		used, err := packagesInUse(report)
		if err != nil {
			return err
		}
		before := len(pruned)
		if maps.DeleteFunc(pruned, func(path, _ string) bool { return used[path] }); len(pruned) == before {
			return os.Rename(draft, output)
		}
	}
}

// pruneArchives copies the matching packages that have an initialiser into a folder, and switches it off.
func pruneArchives(compiled archives, candidates *regexp.Regexp, folder string) (archives, error) {
	pruned := archives{}
	for path, file := range compiled {
		if !candidates.MatchString(path) {
			continue
		}
		archive, err := os.ReadFile(file)
		if err != nil {
			return nil, err
		}
		found, err := switchOffInitialiser(archive, path)
		if found {
			pruned[path] = filepath.Join(folder, fmt.Sprintf("%d.a", len(pruned)))
			err = os.WriteFile(pruned[path], archive, 0o644)
		}
		if err != nil {
			return nil, fmt.Errorf("pruning %s: %w", path, err)
		}
	}
	return pruned, nil
}
