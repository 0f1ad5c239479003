//go:build linux

package webkit

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"time"
)

// patience bounds every wait. It is long because only a failing test uses it up.
const patience = 90 * time.Second

// object is a command's parameters.
type object map[string]any

// nothing is the result of a command that has none.
type nothing struct{}

var client = &http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}

// send sends a WebDriver command, and returns its value. One without parameters is a GET.
func send[V any](address string, parameters object) (value V, err error) {
	var response *http.Response
	if parameters == nil {
		response, err = client.Get(address)
	} else {
		body, _ := json.Marshal(parameters) // Parameters are strings, numbers and lists of them.
		response, err = client.Post(address, "application/json", bytes.NewReader(body))
	}
	if err != nil {
		return value, err
	}
	defer func() { _ = response.Body.Close() }()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return value, err
	}
	if response.StatusCode != http.StatusOK {
		return value, fmt.Errorf("WebDriver answered %s", reply.Value)
	}
	return value, json.Unmarshal(reply.Value, &value)
}

// newSession has the driver start its MiniBrowser, and returns the session's URL.
func newSession(driver string, options Options) (string, error) {
	for start := time.Now(); ; time.Sleep(20 * time.Millisecond) {
		if _, err := send[nothing](driver+"/status", nil); err == nil {
			break
		} else if time.Since(start) > patience {
			return "", err
		}
	}
	// MiniBrowser has its sandbox off unless asked, and so these two features, which Safari has.
	flags := []string{"--automation", "--enable-sandbox", "--features=+StorageAPI,+WebShare"}
	if options.Dark {
		flags = append(flags, "--dark-mode")
	}
	session, err := send[struct{ SessionID string }](driver+"/session", object{"capabilities": object{"alwaysMatch": object{
		"timeouts":                 object{"script": patience.Milliseconds()},
		"webkitgtk:browserOptions": object{"args": flags},
	}}})
	return driver + "/session/" + session.SessionID, err
}
