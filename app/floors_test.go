//go:build !js

package app

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	internal = "sealedmove/app/internal/"
	goApp    = "github.com/maxence-charriere/go-app/v10/pkg/app"
)

var (
	// floors are listed from the bottom.
	floors = []string{"data", "parts", "screens"}
	// forParts is all of the data floor that says nothing of where a game comes from or is kept.
	forParts = []string{"data/table", "data/settings", "data/platform", "data/gametest", "data/friends", "data/notify"}
	// forData is all of go-app that is no component and no element.
	forData = []string{"Window", "Value", "Func", "FuncOf", "CopyBytesToGo", "CopyBytesToJS", "Getenv", "IsServer"}
)

// refusal says why one package under internal may not import another, or returns "".
func refusal(importer, imported string) string {
	from, _, _ := strings.Cut(importer, "/")
	to, _, _ := strings.Cut(imported, "/")
	switch {
	case slices.Index(floors, to) > slices.Index(floors, from):
		return "a floor imports only those below it and its own"
	case from == "screens" && to == "screens" && importer != "screens":
		return "only the table of routes imports a screen"
	case from == "screens" && imported == "data/store":
		return "a screen does not touch storage"
	case from == "parts" && to == "data" && !slices.Contains(forParts, imported):
		return "a part does not know where a game comes from or is kept"
	}
	return ""
}

func TestTheImportRulesRefuseEachBreach(t *testing.T) {
	for _, breach := range [][2]string{
		{"data/games", "parts/ui"}, {"parts/play", "screens/home"}, {"screens/home", "screens/library"},
		{"screens/home", "screens"}, {"screens/home", "data/store"}, {"parts/play", "data/online"},
	} {
		assert.NotEmpty(t, refusal(breach[0], breach[1]), breach)
	}
}

func TestEveryFileKeepsToItsFloor(t *testing.T) {
	files := 0
	require.NoError(t, fs.WalkDir(os.DirFS("internal"), ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("internal", name), nil, parser.SkipObjectResolution)
		if err == nil {
			checkFile(t, name, file)
			files++
		}
		return err
	}))
	require.NotZero(t, files)
}

func checkFile(t *testing.T, name string, file *ast.File) {
	floor, _, _ := strings.Cut(name, "/")
	assert.Contains(t, floors, floor, name)
	for _, spec := range file.Imports {
		imported := strings.Trim(spec.Path.Value, `"`)
		if inner, found := strings.CutPrefix(imported, internal); found {
			assert.Empty(t, refusal(filepath.ToSlash(filepath.Dir(name)), inner), "%s imports %s", name, inner)
		}
		if imported == goApp {
			assert.Nil(t, spec.Name, "%s must call go-app by its own name", name)
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			assert.NotEqual(t, "init", node.Name.Name, "%s: what the app needs is made at the start, and handed on", name)
		case *ast.SelectorExpr:
			if of, isName := node.X.(*ast.Ident); isName && of.Name == "app" && floor == "data" {
				assert.Contains(t, forData, node.Sel.Name, "%s: the data floor shows nothing", name)
			}
		}
		return true
	})
}
