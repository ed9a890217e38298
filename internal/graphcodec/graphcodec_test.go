package graphcodec_test

import (
	"bytes"
	"testing"

	"github.com/resillint/resillint/internal/graphcodec"
)

type node struct {
	Name    string
	Weight  int64
	Marked  bool
	Next    []*node
	Scratch func() `fact:"-"`
}

func ring() *node {
	shared := &node{Name: "shared", Weight: -7}
	first := &node{Name: "first", Marked: true, Scratch: func() {}}
	first.Next = []*node{shared, {Name: "shared", Next: []*node{first, shared, nil}}}
	return first
}

func TestSharingAndCyclesSurvive(t *testing.T) {
	first, err := graphcodec.Decode[*node](graphcodec.Encode(ring()))
	if err != nil {
		t.Fatal(err)
	}
	shared, second := first.Next[0], first.Next[1]
	if second.Next[0] != first || second.Next[1] != shared || second.Next[2] != nil || second == shared {
		t.Errorf("the pointers have changed: %+v", second)
	}
	if first.Name != "first" || !first.Marked || first.Scratch != nil || shared.Weight != -7 || second.Name != "shared" {
		t.Errorf("the values have changed: %+v, %+v", first, shared)
	}
}

func TestTruncatedDataIsAnError(t *testing.T) {
	data := graphcodec.Encode(ring())
	for n := range data {
		if _, err := graphcodec.Decode[*node](data[:n]); err == nil {
			t.Errorf("the first %d of %d bytes were accepted", n, len(data))
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(graphcodec.Encode(ring()))
	f.Fuzz(func(t *testing.T, data []byte) {
		n, err := graphcodec.Decode[*node](data)
		if err != nil {
			return
		}
		once := graphcodec.Encode(n)
		if again, err := graphcodec.Decode[*node](once); err != nil || !bytes.Equal(graphcodec.Encode(again), once) {
			t.Errorf("%x does not survive a round trip: %v", once, err)
		}
	})
}
