package platform

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// WriteBlob blocks, and returns a file of all that write writes. It goes through a stream, because
// Chromium keeps a streamed file on disk, and one that is put together from parts in memory. Each
// write waits for the browser, so writes should be large.
func WriteBlob(mime string, write func(io.Writer) error) (app.Value, error) {
	pipe := app.Window().Get("TransformStream").New()
	whole := app.Window().Get("Response").New(pipe.Get("readable"), map[string]any{"headers": map[string]any{"Content-Type": mime}}).Call("blob")
	writer := pipe.Get("writable").Call("getWriter")
	err := write(streamWriter{writer})
	_, closing := Await(writer.Call("close"))
	blob, failure := Await(whole)
	if failure = cmp.Or(failure, closing); failure != nil {
		return nil, fmt.Errorf("the browser could not make the file, perhaps for lack of space (%w)", failure)
	}
	return blob, err
}

type streamWriter struct{ writer app.Value }

func (w streamWriter) Write(data []byte) (int, error) {
	if _, err := Await(w.writer.Call("write", FromBytes(data))); err != nil {
		return 0, err
	}
	return len(data), nil
}

// BlobReader reads a file that the player has chosen. Each read waits for the browser, so reads should be large.
type BlobReader struct {
	blob app.Value
	at   int64
}

// NewBlobReader returns a reader at the start of a File or Blob.
func NewBlobReader(blob app.Value) *BlobReader { return &BlobReader{blob: blob} }

// Size is the file's length in bytes.
func (r *BlobReader) Size() int64 { return int64(r.blob.Get("size").Float()) }

// Read implements io.Reader.
func (r *BlobReader) Read(into []byte) (int, error) {
	if r.at >= r.Size() {
		return 0, io.EOF
	}
	buffer, err := Await(r.blob.Call("slice", float64(r.at), float64(r.at)+float64(len(into))).Call("arrayBuffer"))
	if err != nil {
		return 0, errors.New("the file could not be read: " + err.Error())
	}
	read := app.CopyBytesToGo(into, app.Window().Get("Uint8Array").New(buffer))
	r.at += int64(read)
	return read, nil
}
