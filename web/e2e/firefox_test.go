//go:build networks && linux

package e2e

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"sealedmove/web/internal/browser"
)

// firefox is driven by Marionette, its own remote protocol: JSON with its length and a colon before it.
type firefox struct {
	t          *testing.T
	connection net.Conn
	replies    *bufio.Reader
	until      func(what string, holds func() bool)
}

// marionettePort is the last port given to a Firefox.
var marionettePort = 2828

// object is a command's parameters.
type object map[string]any

// startFirefox starts the program that FIREFOX names, or firefox-esr, which is as patient as the rival's page.
func startFirefox(t *testing.T, rival *browser.Page) *firefox {
	return startFirefoxOn(machine{t, os.Getpid()}, serverAddress, rival)
}

// startFirefoxOn starts one for which every name has the given address.
func startFirefoxOn(m machine, everyName string, rival *browser.Page) *firefox {
	t := m.t
	marionettePort++
	profile, port := profileFolder(t), strconv.Itoa(marionettePort)
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), fmt.Appendf(nil,
		`user_pref("network.dns.forceResolve", %q); user_pref("network.proxy.type", 0); user_pref("marionette.port", %s);`, everyName, port), 0o600))
	process := m.command(cmp.Or(os.Getenv("FIREFOX"), "firefox-esr"), "--headless", "--marionette", "--profile", profile)
	process.Env = append(os.Environ(), "HOME="+profile)
	background(t, process)

	f := &firefox{t: t, until: rival.Until}
	f.until("Firefox to start", func() bool {
		var err error
		f.connection, err = on(m, func() (net.Conn, error) { return net.Dial("tcp", "127.0.0.1:"+port) })
		return err == nil
	})
	t.Cleanup(func() { _ = f.connection.Close() })
	f.replies = bufio.NewReader(f.connection)
	f.read() // the greeting
	var session struct {
		Capabilities struct{ BrowserVersion string }
	}
	require.NoError(t, json.Unmarshal(f.call("WebDriver:NewSession", object{}), &session))
	t.Log("Firefox", session.Capabilities.BrowserVersion)
	return f
}

func (f *firefox) read() []byte {
	var size int
	_, err := fmt.Fscanf(f.replies, "%d:", &size)
	require.NoError(f.t, err)
	message := make([]byte, size)
	_, err = io.ReadFull(f.replies, message)
	require.NoError(f.t, err)
	return message
}

func (f *firefox) call(command string, parameters object) json.RawMessage {
	f.t.Helper()
	request, err := json.Marshal([]any{0, 1, command, parameters})
	require.NoError(f.t, err)
	_, err = fmt.Fprintf(f.connection, "%d:%s", len(request), request)
	require.NoError(f.t, err)
	var reply [4]json.RawMessage // its kind, its number, an error and a result
	require.NoError(f.t, json.Unmarshal(f.read(), &reply))
	require.Equal(f.t, "null", string(reply[2]), command)
	return reply[3]
}

// waitFor returns the middle of the first match whose text starts as given.
func (f *firefox) waitFor(selector, text string) browser.Point {
	f.t.Helper()
	var found struct{ Value *browser.Point }
	f.until(selector+" "+text+" in Firefox", func() bool {
		reply := f.call("WebDriver:ExecuteScript", object{"args": []string{selector, text}, "script": `
			const box = [...document.querySelectorAll(arguments[0])].find((match) => match.textContent.startsWith(arguments[1]))?.getBoundingClientRect();
			return box && { x: box.x + box.width / 2, y: box.y + box.height / 2 };`})
		return json.Unmarshal(reply, &found) == nil && found.Value != nil
	})
	return *found.Value
}

// value returns what the field with this label holds.
func (f *firefox) value(label string) string {
	f.t.Helper()
	selector := `input[aria-label="` + label + `"]`
	f.waitFor(selector, "")
	var field struct{ Value string }
	reply := f.call("WebDriver:ExecuteScript", object{"args": []string{selector}, "script": "return document.querySelector(arguments[0]).value"})
	require.NoError(f.t, json.Unmarshal(reply, &field))
	return field.Value
}

func (f *firefox) click(selector, text string) {
	f.t.Helper()
	at := f.waitFor(selector, text)
	f.call("WebDriver:PerformActions", object{"actions": []object{{"type": "pointer", "id": "mouse", "actions": []object{
		{"type": "pointerMove", "x": int(at.X), "y": int(at.Y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0},
	}}}})
}

// shot saves a screenshot, if SHOTS names a folder.
func (f *firefox) shot(name string) {
	if folder := os.Getenv("SHOTS"); folder != "" {
		var image struct{ Value []byte }
		require.NoError(f.t, json.Unmarshal(f.call("WebDriver:TakeScreenshot", object{}), &image))
		require.NoError(f.t, os.WriteFile(filepath.Join(folder, name+".png"), image.Value, 0o600))
	}
}
