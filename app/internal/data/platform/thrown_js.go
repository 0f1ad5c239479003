package platform

import (
	"errors"
	"syscall/js"
)

// withName gives a caught JavaScript exception the name that Go's own wording leaves out.
func withName(caught error) error {
	if exception, ok := errors.AsType[js.Error](caught); ok {
		return errors.New(js.Global().Call("String", exception.Value).String())
	}
	return caught
}
