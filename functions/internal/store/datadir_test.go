package store_test

import (
	"testing"

	"sealedmove/functions/datadir"
	"sealedmove/functions/internal/store"
)

// TestMain hands the data folder to the tests inside package store, which cannot import what imports it.
func TestMain(m *testing.M) {
	store.OpenFolder = datadir.Open
	m.Run()
}
