package platform

import (
	"errors"
	"io"

	"github.com/maxence-charriere/go-app/v10/pkg/app"
)

// BlobWriter makes a file in the browser's own keeping, outside the page's memory. Each write is
// one part, so writes should be large.
type BlobWriter struct {
	parts []any
	// buffer serves every write, since the browser's collector is slow to free one for each.
	buffer app.Value
}

// Write implements io.Writer.
func (w *BlobWriter) Write(data []byte) (int, error) {
	if w.buffer == nil || w.buffer.Length() < len(data) {
		w.buffer = app.Window().Get("Uint8Array").New(len(data))
	}
	app.CopyBytesToJS(w.buffer, data)
	w.parts = append(w.parts, app.Window().Get("Blob").New([]any{w.buffer.Call("subarray", 0, len(data))}))
	return len(data), nil
}

// Blob returns all that was written.
func (w *BlobWriter) Blob(mime string) app.Value {
	return app.Window().Get("Blob").New(w.parts, map[string]any{"type": mime})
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
