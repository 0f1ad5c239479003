//go:build unix

package main

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheVercelArchiveCompilesOnItsOwn(t *testing.T) {
	project, err := vercelProject("../../..")
	require.NoError(t, err)
	r := release{folder: t.TempDir()}
	require.NoError(t, r.write("vercel.tar.gz", project))

	unpack := exec.Command("sh", "-c", "tar xzf vercel.tar.gz && cd sealedmove-vercel && test -f vercel.json && test ! -e functions/testdata && go list -trimpath -export .")
	unpack.Dir = r.folder
	output, err := unpack.CombinedOutput()
	assert.NoError(t, err, "%s", output)
}

func TestAZipKeepsItsProgramExecutableAndIsSummed(t *testing.T) {
	r := release{folder: t.TempDir()}
	require.NoError(t, r.write("lambda.zip", []member{{"bootstrap", executable, []byte("program")}}))

	name := filepath.Join(r.folder, "lambda.zip")
	archive, err := zip.OpenReader(name)
	require.NoError(t, err)
	defer func() { _ = archive.Close() }()
	assert.Equal(t, executable, archive.File[0].Mode())
	content, err := os.ReadFile(name)
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprintf("%x  lambda.zip\n", sha256.Sum256(content)), string(r.sums))
}
