package settings

import (
	"fmt"
	"go/types"
	"reflect"

	"go.yaml.in/yaml/v3"
	"golang.org/x/mod/module"

	"github.com/resillint/resillint/internal/catalog"
)

// addLibrary compiles the description of one of the team's own packages.
func (s *Settings) addLibrary(path, description *yaml.Node) error {
	if err := module.CheckImportPath(path.Value); err != nil {
		return errorAt(path, "%v", err)
	}
	var d catalog.Description
	if err := into(reflect.ValueOf(&d).Elem()).optional(description); err != nil {
		return err
	}
	library, err := catalog.Compile(path.Value, d)
	if err != nil {
		return errorAt(path, "%v", err)
	}
	s.Catalog.Own = append(s.Catalog.Own, library)
	return nil
}

// CheckEntries returns an error if an entry for pkg names nothing in it, or has the wrong parameters.
func (s *Settings) CheckEntries(pkg *types.Package) error {
	for _, library := range s.Catalog.Own {
		if library.Path != pkg.Path() {
			continue
		}
		if err := library.Check(pkg); err != nil {
			return fmt.Errorf("%s: catalog: %w", s.Path, err)
		}
	}
	return nil
}

// into returns a decoder for one of the catalog's types. Unlike the YAML
// library's own, it words its errors as for the rest of the file.
func into(v reflect.Value) decoder {
	switch v.Kind() {
	case reflect.Struct:
		return fieldsOf(v).decode
	case reflect.Map:
		return mapping(func(key, value *yaml.Node) error {
			if v.IsNil() {
				v.Set(reflect.MakeMap(v.Type()))
			}
			element := reflect.New(v.Type().Elem()).Elem()
			err := into(element).optional(value)
			v.SetMapIndex(reflect.ValueOf(key.Value), element)
			return err
		})
	case reflect.Slice:
		return list(func(n *yaml.Node) error {
			v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			return into(v.Index(v.Len() - 1))(n)
		})
	case reflect.Bool:
		return scalar(v.Addr().Interface(), "true or false")
	}
	return scalar(v.Addr().Interface(), "an expression, in quotes if it has braces or colons")
}

func fieldsOf(v reflect.Value) fields {
	f := make(fields)
	for field, value := range v.Fields() {
		f[field.Tag.Get("yaml")] = into(value)
	}
	return f
}
