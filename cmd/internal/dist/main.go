// Command dist makes the release archives and their checksums. "make dist" runs it at the
// repository's root, once the site is built; it is Go so that a release needs no tar or zip.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	var r release
	flag.StringVar(&r.folder, "out", "dist", "the folder for the archives, which holds the built site in site/")
	flag.StringVar(&r.ldflags, "ldflags", "", "the linker's flags")
	flag.Parse()
	if err := r.make(context.Background(), flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

type release struct {
	folder, ldflags string
	sums            []byte
}

// make writes the archives; platforms are those of the sealedmove binary, such as linux/amd64.
func (r *release) make(ctx context.Context, platforms []string) error {
	site, err := collect(filepath.Join(r.folder, "site"), ".", "sealedmove-site")
	if err != nil {
		return err
	}
	vercel, err := vercelProject(".")
	if err != nil {
		return err
	}
	bootstrap, err := r.compile(ctx, "./functions/lambda", "linux/arm64", "bootstrap")
	if err != nil {
		return err
	}
	err = errors.Join(r.write("sealedmove-site.tar.gz", site), r.write("sealedmove-vercel.tar.gz", vercel),
		r.write("sealedmove-lambda.zip", []member{bootstrap}))
	if err != nil {
		return err
	}
	for _, platform := range platforms {
		if err := r.writeBinary(ctx, platform); err != nil {
			return err
		}
	}
	return os.WriteFile(filepath.Join(r.folder, "SHA256SUMS"), r.sums, readable)
}

func (r *release) writeBinary(ctx context.Context, platform string) error {
	name := "sealedmove-" + strings.ReplaceAll(platform, "/", "-")
	program, format := "sealedmove", ".tar.gz"
	if strings.HasPrefix(platform, "windows/") {
		program, format = "sealedmove.exe", ".zip"
	}
	binary, err := r.compile(ctx, "./cmd/sealedmove", platform, name+"/"+program)
	if err != nil {
		return err
	}
	readme, readmeErr := collect(".", "README.md", name)
	docs, docsErr := collect(".", "docs", name)
	if err := errors.Join(readmeErr, docsErr); err != nil {
		return err
	}
	return r.write(name+format, append(append(readme, docs...), binary))
}

// vercelProject is the mailbox's source as Vercel's Go preset wants it: a main.go beside go.mod.
func vercelProject(root string) ([]member, error) {
	const folder = "sealedmove-vercel"
	var project []member
	for _, source := range [][2]string{
		{".", "go.mod"}, {".", "go.sum"}, {".", "functions"}, {"functions/server", "main.go"}, {"functions/vercel", "vercel.json"},
	} {
		members, err := collect(filepath.Join(root, source[0]), source[1], folder)
		if err != nil {
			return nil, err
		}
		project = append(project, members...)
	}
	return project, nil
}

// collect reads the file or tree at name within root, and files it under folder.
func collect(root, name, folder string) ([]member, error) {
	var members []member
	files := os.DirFS(root)
	err := fs.WalkDir(files, name, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Name() == "testdata" {
			return fs.SkipDir
		}
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
			return err
		}
		content, err := fs.ReadFile(files, path)
		members = append(members, member{folder + "/" + path, readable, content})
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", filepath.Join(root, name), err)
	}
	return members, nil
}

func (r *release) compile(ctx context.Context, pkg, platform, name string) (member, error) {
	output := filepath.Join(r.folder, ".binary")
	defer func() { _ = os.Remove(output) }()
	system, processor, _ := strings.Cut(platform, "/")
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-tags=lambda.norpc", "-ldflags=-s -w "+r.ldflags, "-o", output, pkg)
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return member{}, fmt.Errorf("building %s for %s: %w", pkg, platform, err)
	}
	content, err := os.ReadFile(filepath.Clean(output))
	return member{name, executable, content}, err
}

func (r *release) write(name string, members []member) error {
	pack := packTarGz
	if filepath.Ext(name) == ".zip" {
		pack = packZip
	}
	archive, err := pack(members)
	if err != nil {
		return fmt.Errorf("packing %s: %w", name, err)
	}
	r.sums = fmt.Appendf(r.sums, "%x  %s\n", sha256.Sum256(archive), name)
	fmt.Printf("%-40s %5.1f MB\n", filepath.Join(r.folder, name), float64(len(archive))/1e6)
	return os.WriteFile(filepath.Join(r.folder, name), archive, readable)
}
