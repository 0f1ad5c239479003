//go:build !js

package browser

// Probe returns the script through which tests find controls, so that another browser's driver finds them alike.
func Probe() string { return probe }
