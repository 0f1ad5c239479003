// Package datadir keeps a mailbox's boxes and its own keys in a folder, so that they outlast the process.
// It is a package of its own so that the serverless entry points do not link its file store, bbolt.
package datadir
