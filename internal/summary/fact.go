package summary

import (
	"bytes"

	"github.com/resillint/resillint/internal/graphcodec"
	"github.com/resillint/resillint/internal/model"
)

// A Fact is what importers know of an exported function, method or variable.
// It is immutable, and refers to no types.Object: go vet shows a package only
// the facts of what it can name, so each one is complete in itself.
type Fact struct {
	Func  *model.Func
	Value *model.Term

	// encoded stands in for the other fields after GobDecode. Drivers decode
	// and pass on all the facts of a package's imports, and it uses few.
	encoded []byte `fact:"-"`
}

// AFact marks Fact as an analysis.Fact.
func (*Fact) AFact() {}

func (f *Fact) String() string {
	if f = f.decoded(); f.Func != nil {
		return f.Func.String()
	}
	return f.Value.String()
}

// GobEncode implements gob.GobEncoder.
func (f *Fact) GobEncode() ([]byte, error) {
	if f.encoded != nil {
		return f.encoded, nil
	}
	return graphcodec.Encode(f), nil
}

// GobDecode implements gob.GobDecoder.
func (f *Fact) GobDecode(data []byte) error {
	*f = Fact{encoded: bytes.Clone(data)}
	return nil
}

func (f *Fact) decoded() *Fact {
	if f.encoded == nil {
		return f
	}
	fact, err := graphcodec.Decode[*Fact](f.encoded)
	if err != nil {
		panic(err) // drivers hand a fact only to the executable that encoded it
	}
	return fact
}

// EncodeFacts encodes facts together, so that what they share is written once.
// Equal facts give equal bytes.
func EncodeFacts(facts []*Fact) []byte { return graphcodec.Encode(facts) }

// DecodeFacts reverses EncodeFacts.
func DecodeFacts(data []byte) ([]*Fact, error) { return graphcodec.Decode[[]*Fact](data) }
