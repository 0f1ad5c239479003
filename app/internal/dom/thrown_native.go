//go:build !js

package dom

func withName(caught error) error { return caught }
