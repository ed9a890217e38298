// Package graphcodec serialises values that share pointers and form cycles,
// which encoding/gob would copy or follow for ever.
//
// It handles booleans, integers, strings, slices, structs and pointers.
// Struct fields must be exported, or tagged `fact:"-"` to be left out.
// The format is not stable between builds.
package graphcodec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"unsafe"
)

// Encode encodes v. Values of the same shape give the same bytes.
func Encode[T any](v T) []byte {
	e := encoder{pointers: make(map[unsafe.Pointer]uint64), strings: make(map[string]uint64)}
	e.value(reflect.ValueOf(&v).Elem())
	return e.data
}

// Decode reverses Encode.
func Decode[T any](data []byte) (T, error) {
	var v T
	d := decoder{data: data}
	d.value(reflect.ValueOf(&v).Elem())
	if d.broken || len(d.data) > 0 {
		return v, errors.New("malformed encoding")
	}
	return v, nil
}

// Pointers and strings are numbered from 1 as they first appear, and their
// contents follow that first appearance. 0 is nil or "".

type encoder struct {
	data     []byte
	pointers map[unsafe.Pointer]uint64
	strings  map[string]uint64
}

func (e *encoder) uint(n uint64) {
	if cap(e.data)-len(e.data) < binary.MaxVarintLen64 {
		e.data = slices.Grow(e.data, len(e.data)) // append would grow a large slice by only a quarter
	}
	e.data = binary.AppendUvarint(e.data, n)
}

func number[K comparable](e *encoder, seen map[K]uint64, key K) (first bool) {
	var zero K
	n, ok := seen[key]
	if first = !ok && key != zero; first {
		n = uint64(len(seen) + 1)
		seen[key] = n
	}
	e.uint(n)
	return first
}

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Bool && v.Bool():
		e.uint(1)
	case kind == reflect.Bool:
		e.uint(0)
	case v.CanInt():
		e.uint(uint64(v.Int()))
	case v.CanUint():
		e.uint(v.Uint())
	case kind == reflect.String:
		if number(e, e.strings, v.String()) {
			e.uint(uint64(v.Len()))
			e.data = append(e.data, v.String()...)
		}
	case kind == reflect.Pointer:
		if number(e, e.pointers, v.UnsafePointer()) {
			e.value(v.Elem())
		}
	case kind == reflect.Slice:
		e.uint(uint64(v.Len()))
		for i := range v.Len() {
			e.value(v.Index(i))
		}
	case kind == reflect.Struct:
		for _, i := range keptFields(v.Type()) {
			e.value(v.Field(i))
		}
	default:
		panic(fmt.Sprintf("cannot encode %s", v.Type()))
	}
}

type decoder struct {
	data     []byte
	pointers []reflect.Value
	strings  []string
	broken   bool
}

// uint reads a number. After a fault it reads only zeros, which end every recursion.
func (d *decoder) uint(limit uint64) uint64 {
	n, size := binary.Uvarint(d.data)
	if d.broken = d.broken || size <= 0 || n > limit; d.broken {
		return 0
	}
	d.data = d.data[size:]
	return n
}

func (d *decoder) length() int { return int(d.uint(uint64(max(len(d.data)-1, 0)))) }

func (d *decoder) value(v reflect.Value) {
	const anyNumber = ^uint64(0)
	switch kind := v.Kind(); {
	case kind == reflect.Bool:
		v.SetBool(d.uint(1) == 1)
	case v.CanInt():
		v.SetInt(int64(d.uint(anyNumber)))
	case v.CanUint():
		v.SetUint(d.uint(anyNumber))
	case kind == reflect.String:
		v.SetString(d.string())
	case kind == reflect.Pointer:
		d.pointer(v)
	case kind == reflect.Slice:
		n := d.length()
		v.Grow(n)
		v.SetLen(n)
		for i := range n {
			d.value(v.Index(i))
		}
	case kind == reflect.Struct:
		for _, i := range keptFields(v.Type()) {
			d.value(v.Field(i))
		}
	}
}

func (d *decoder) string() string {
	n := int(d.uint(uint64(len(d.strings) + 1)))
	if n == 0 {
		return ""
	}
	if n > len(d.strings) {
		size := min(d.length(), len(d.data))
		d.strings, d.data = append(d.strings, string(d.data[:size])), d.data[size:]
	}
	return d.strings[n-1]
}

func (d *decoder) pointer(v reflect.Value) {
	switch n := int(d.uint(uint64(len(d.pointers) + 1))); {
	case n > len(d.pointers):
		p := reflect.New(v.Type().Elem())
		d.pointers = append(d.pointers, p)
		v.Set(p)
		d.value(p.Elem())
	case n > 0 && d.pointers[n-1].Type() == v.Type():
		v.Set(d.pointers[n-1])
	case n > 0:
		d.broken = true
	}
}

var fieldsOf sync.Map // reflect.Type → []int

func keptFields(t reflect.Type) []int {
	if kept, ok := fieldsOf.Load(t); ok {
		return kept.([]int)
	}
	var kept []int
	for i := range t.NumField() {
		if t.Field(i).Tag.Get("fact") != "-" {
			kept = append(kept, i)
		}
	}
	fieldsOf.Store(t, kept)
	return kept
}
