//go:build !js

package datadir

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"syscall"
	"time"

	"go.etcd.io/bbolt"

	"sealedmove/functions/internal/store"
)

// boxBucket maps a box's name to its header, and messageBucket maps the name and a number to a message.
var boxBucket, messageBucket = []byte("boxes"), []byte("messages")

// header says that a box's messages have the numbers from Dropped up to, but without, Posted.
type header struct {
	Epoch, Dropped, Posted uint64
	ExpiresUnixMilli       int64
}

func messageKey(box store.Box, number uint64) []byte {
	return binary.BigEndian.AppendUint64(box[:], number)
}

// Load implements store.Archive.
func (a *archive) Load() (map[store.Box]store.Contents, error) {
	boxes := map[store.Box]store.Contents{}
	return boxes, a.guard(func() error {
		return a.db.View(func(tx *bbolt.Tx) error {
			return tx.Bucket(boxBucket).ForEach(func(name, _ []byte) (err error) {
				boxes[store.Box(name)], err = loadBox(tx, store.Box(name))
				return err
			})
		})
	})
}

func loadBox(tx *bbolt.Tx, box store.Box) (store.Contents, error) {
	head, err := headerOf(tx, box)
	contents := store.Contents{Epoch: head.Epoch, Dropped: head.Dropped, Expires: time.UnixMilli(head.ExpiresUnixMilli)}
	for number := head.Dropped; number < head.Posted && err == nil; number++ {
		var message []byte
		key := messageKey(box, number)
		message, err = verified(key, tx.Bucket(messageBucket).Get(key))
		contents.Messages = append(contents.Messages, message)
	}
	return contents, err
}

// headerOf returns the zero header for a box that is not in the file.
func headerOf(tx *bbolt.Tx, box store.Box) (head header, err error) {
	stored := tx.Bucket(boxBucket).Get(box[:])
	if stored == nil {
		return head, nil
	}
	if stored, err = verified(box[:], stored); err == nil {
		_, err = binary.Decode(stored, binary.BigEndian, &head)
	}
	return head, err
}

// Save implements store.Archive.
func (a *archive) Save(boxes map[store.Box]store.Contents) error {
	err := a.db.Update(func(tx *bbolt.Tx) error {
		for box, contents := range boxes {
			if err := a.saveBox(tx, box, contents); err != nil {
				return err
			}
		}
		return nil
	})
	for box := range boxes {
		if delete(a.doubtful, box); err != nil {
			a.doubtful[box] = true
		}
	}
	if errors.Is(err, syscall.ENOSPC) {
		return store.ErrStoreFull
	}
	return err
}

// saveBox writes only what differs from the box in the file.
func (a *archive) saveBox(tx *bbolt.Tx, box store.Box, contents store.Contents) error {
	old, err := headerOf(tx, box)
	if err != nil {
		return err
	}
	staleEnd, firstNew := min(contents.Dropped, old.Posted), max(contents.Dropped, old.Posted)
	if old.Epoch != contents.Epoch || a.doubtful[box] {
		staleEnd, firstNew = old.Posted, contents.Dropped
	}
	messages := tx.Bucket(messageBucket)
	for number := old.Dropped; number < staleEnd; number++ {
		if err := messages.Delete(messageKey(box, number)); err != nil {
			return err
		}
	}
	for number := firstNew; number < contents.Posted(); number++ {
		if err := putSummed(messages, messageKey(box, number), contents.Messages[number-contents.Dropped]); err != nil {
			return err
		}
	}
	if len(contents.Messages) == 0 {
		return tx.Bucket(boxBucket).Delete(box[:])
	}
	head, err := binary.Append(nil, binary.BigEndian, header{contents.Epoch, contents.Dropped, contents.Posted(), contents.Expires.UnixMilli()})
	if err != nil {
		return err
	}
	return putSummed(tx.Bucket(boxBucket), box[:], head)
}

// sum is the CRC-32 of a key and its value. bbolt itself sums only its two first pages.
func sum(key, value []byte) []byte {
	return binary.BigEndian.AppendUint32(nil, crc32.Update(crc32.ChecksumIEEE(key), crc32.IEEETable, value))
}

func putSummed(bucket *bbolt.Bucket, key, value []byte) error {
	return bucket.Put(key, slices.Concat(sum(key, value), value))
}

// verified returns a copy of what putSummed stored.
func verified(key, stored []byte) ([]byte, error) {
	if len(stored) < crc32.Size || !bytes.Equal(stored[:crc32.Size], sum(key, stored[crc32.Size:])) {
		return nil, fmt.Errorf("%w (a record is missing, or its checksum is wrong)", errDamaged)
	}
	return bytes.Clone(stored[crc32.Size:]), nil
}
