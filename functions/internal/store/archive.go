package store

import "time"

// Archive is the lasting copy of a Memory. It is an interface so that the serverless entry points link no file store.
type Archive interface {
	// Load returns every box, expired or not.
	Load() (map[Box]Contents, error)
	// Save records the boxes' new contents, all or none, and returns once they would outlast a crash.
	// A box without messages is deleted. Calls do not overlap.
	Save(boxes map[Box]Contents) error
	// Secret returns the named secret, which it makes with fresh and keeps if there is none yet.
	Secret(name string, fresh func() string) (string, error)
	Close() error
}

// Contents is a box at one moment.
type Contents struct {
	// Epoch is the first part of the box's cursors.
	Epoch uint64
	// Dropped counts the messages that stood before these.
	Dropped  uint64
	Messages [][]byte
	Expires  time.Time
}

// Posted counts the messages that the box has ever had.
func (c Contents) Posted() uint64 { return c.Dropped + uint64(len(c.Messages)) }

// NewArchived returns a Memory that starts with the archive's boxes, and acknowledges no post before the archive has it.
// Closing the store closes the archive.
func NewArchived(archive Archive, limits Limits, totalBytes int) (*Memory, error) {
	boxes, err := archive.Load()
	if err != nil {
		return nil, err
	}
	m := NewMemory(limits, totalBytes)
	m.archive = archive
	for name, contents := range boxes {
		box := heldBox{Contents: contents}
		for _, message := range contents.Messages {
			box.weight += Weight(message)
		}
		m.boxes[name], m.used = box, m.used+box.room()
	}
	_ = m.begin().commit() // On a full disk the expired boxes stay for now, and the others can still be read.
	return m, nil
}

func (m *Memory) save(boxes map[Box]heldBox) error {
	if m.archive == nil || len(boxes) == 0 {
		return nil
	}
	contents := make(map[Box]Contents, len(boxes))
	for name, box := range boxes {
		contents[name] = box.Contents
	}
	return m.archive.Save(contents)
}
