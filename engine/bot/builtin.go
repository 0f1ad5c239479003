//go:build !js

package bot

import (
	"compress/gzip"
	"embed"
	"io"
)

//go:embed data/*.gz
var data embed.FS

func readBuiltIn(name string) ([]byte, error) {
	file, err := data.Open("data/" + name)
	if err != nil {
		return nil, err
	}
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unpacked)
}
