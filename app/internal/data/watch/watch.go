// Package watch lets a value of the data floor tell whoever shows it that it has changed.
package watch

import (
	"slices"
	"sync"
)

// List holds the functions to call after a change. The zero List is empty.
type List struct {
	mu       sync.Mutex
	watchers []*func()
}

// Add has changed called after each change, until stop is called. It must not block.
func (l *List) Add(changed func()) (stop func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.watchers = append(l.watchers, &changed)
	return func() {
		l.mu.Lock()
		defer l.mu.Unlock()
		l.watchers = slices.DeleteFunc(l.watchers, func(watcher *func()) bool { return watcher == &changed })
	}
}

// Notify calls the watchers. The caller must hold no lock that they may want.
func (l *List) Notify() {
	l.mu.Lock()
	watchers := slices.Clone(l.watchers)
	l.mu.Unlock()
	for _, changed := range watchers {
		(*changed)()
	}
}
