// Package store keeps values between runs, under keys made from all that
// they depend on. It is only ever a shortcut: an entry that is missing or
// damaged is a miss, and one that cannot be written is dropped.
package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/gob"
	"io"
	"os"
	"sync"

	"github.com/rogpeppe/go-internal/cache"
)

// A Digest stands for some content.
type Digest = [sha256.Size]byte

// A Key gathers the parts of a Digest. The zero value is ready for use.
type Key struct{ parts []byte }

// Add adds strings to the key.
func (k *Key) Add(parts ...string) *Key {
	for _, part := range parts {
		k.parts = append(binary.AppendUvarint(k.parts, uint64(len(part))), part...)
	}
	return k
}

// AddDigest adds digests to the key.
func (k *Key) AddDigest(digests ...Digest) *Key {
	for _, d := range digests {
		k.Add(string(d[:]))
	}
	return k
}

// Sum returns the digest of the parts added.
func (k *Key) Sum() Digest { return sha256.Sum256(k.parts) }

// A Store is a folder that any number of processes may share.
// A nil Store holds nothing.
type Store struct {
	cache *cache.Cache
	scope Digest
}

// Open returns the store in dir, or nil if dir is "" or unusable. It shows
// only the entries that this very executable wrote under the same scope.
func Open(dir string, scope ...string) *Store {
	if dir == "" {
		return nil
	}
	self, err := executable()
	if err != nil || os.MkdirAll(dir, 0o777) != nil {
		return nil
	}
	c, err := cache.Open(dir)
	if err != nil {
		return nil
	}
	return &Store{c, new(Key).AddDigest(self).Add(scope...).Sum()}
}

var executable = sync.OnceValues(func() (Digest, error) {
	name, err := os.Executable()
	if err != nil {
		return Digest{}, err
	}
	f, err := os.Open(name)
	if err != nil {
		return Digest{}, err
	}
	defer func() { _ = f.Close() }()
	h := sha256.New()
	_, err = io.Copy(h, f)
	return Digest(h.Sum(nil)), err
})

func (s *Store) id(key Digest) cache.ActionID { return new(Key).AddDigest(s.scope, key).Sum() }

// Get returns the value stored under key, or nil.
func Get[T any](s *Store, key Digest) *T {
	if s == nil {
		return nil
	}
	data, _, err := s.cache.GetBytes(s.id(key))
	value := new(T)
	if err != nil || gob.NewDecoder(bytes.NewReader(data)).Decode(value) != nil {
		return nil
	}
	return value
}

// Put stores value under key.
func Put[T any](s *Store, key Digest, value *T) {
	var data bytes.Buffer
	if s != nil && gob.NewEncoder(&data).Encode(value) == nil {
		_ = s.cache.PutBytes(s.id(key), data.Bytes())
	}
}

// Trim removes, at most once a day, the entries unused for five days.
func (s *Store) Trim() {
	if s != nil {
		_ = s.cache.Trim()
	}
}
