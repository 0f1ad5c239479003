//go:build !js

package builder

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// toolchain is the go command, as it sees this module.
type toolchain struct {
	module string
	// wasmExec is Go's own JavaScript runtime, which must be of the compiler's version.
	wasmExec []byte
}

func findToolchain(ctx context.Context) (toolchain, error) {
	var tools toolchain
	env, err := tools.run(ctx, "env", "GOMOD", "GOROOT")
	if err != nil {
		return tools, err
	}
	goMod, goRoot, _ := strings.Cut(env, "\n")
	if filepath.Base(goMod) != "go.mod" {
		return tools, errors.New("the site can only be built inside its source folder")
	}
	tools.module = filepath.Dir(goMod)
	tools.wasmExec, err = os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js"))
	return tools, err
}

// smallFlags build the app, which is held to a size. Inlining adds a tenth to it, so only the hot
// packages keep it. net/http, which go-app imports and the app never calls, keeps it too, because
// without it the package's initialiser links a proxy resolver with its Unicode tables.
var smallFlags = []string{
	"-tags=nethttpomithttp2",
	"-gcflags=all=-l",
	"-gcflags=net/http=",
	"-gcflags=math/bits=",
	"-gcflags=crypto/internal/fips140/edwards25519/...=",
	"-gcflags=sealedmove/engine/internal/...=",
}

// compile returns the WASM programs by name.
func (t toolchain) compile(ctx context.Context) (files, error) {
	programs := files{}
	for name, flags := range map[string][]string{"app": smallFlags, "bot": nil} {
		// The output stays in bin/, where the go command can see that it need not link again.
		output := filepath.Join(t.module, "bin", name+".wasm")
		build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output}
		_, err := t.run(ctx, slices.Concat(build, flags, []string{"./cmd/" + name + "wasm"})...)
		if err == nil {
			programs[name], err = os.ReadFile(output)
		}
		if err == nil {
			programs[name], err = joinSegments(programs[name], dropLines)
		}
		if err != nil {
			return nil, err
		}
	}
	return programs, nil
}

func (t toolchain) run(ctx context.Context, args ...string) (string, error) {
	var complaints bytes.Buffer
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir, command.Stderr = t.module, &complaints
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, complaints.Bytes())
	}
	return strings.TrimSpace(string(output)), nil
}
