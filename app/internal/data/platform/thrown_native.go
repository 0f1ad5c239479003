//go:build !js

package platform

func withName(caught error) error { return caught }
