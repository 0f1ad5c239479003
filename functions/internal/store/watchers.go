package store

import (
	"slices"
	"sync"
)

// Watcher hears which of some boxes may have grown.
type Watcher struct {
	signals chan struct{}

	mu      sync.Mutex
	stirred []Box
}

func newWatcher() *Watcher { return &Watcher{signals: make(chan struct{}, 1)} }

// Signals has a value when Take may have more to tell.
func (w *Watcher) Signals() <-chan struct{} { return w.signals }

// Take returns the boxes that have been stirred since the last call.
func (w *Watcher) Take() (stirred []Box) {
	w.mu.Lock()
	defer w.mu.Unlock()
	stirred, w.stirred = w.stirred, nil
	return stirred
}

func (w *Watcher) stir(box Box) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !slices.Contains(w.stirred, box) {
		w.stirred = append(w.stirred, box)
	}
	signal(w.signals)
}

// watchers holds the readers that wait on each box. Its owner locks it.
type watchers map[Box][]*Watcher

func (w watchers) add(box Box, watcher *Watcher) { w[box] = append(w[box], watcher) }

func (w watchers) remove(box Box, watcher *Watcher) {
	w[box] = slices.DeleteFunc(w[box], func(other *Watcher) bool { return other == watcher })
	if len(w[box]) == 0 {
		delete(w, box)
	}
}

func (w watchers) wake(box Box) {
	for _, watcher := range w[box] {
		watcher.stir(box)
	}
}

// signal never blocks: one pending signal stands for any number.
func signal(signals chan struct{}) {
	select {
	case signals <- struct{}{}:
	default:
	}
}
