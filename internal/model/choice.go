package model

import (
	"slices"
)

// Either returns a term for a value that is one of several.
func Either(terms ...*Term) *Term {
	if len(terms) == 1 && terms[0].Kind != Choice {
		return terms[0]
	}
	alts := make([]*Term, 0, MaxAlternatives) // stays on the stack
	for _, t := range terms {
		for _, alt := range t.Alternatives() {
			alts = addAlternative(alts, alt)
		}
	}
	switch {
	case len(alts) == 0:
		return Nothing
	case len(alts) == 1:
		return alts[0]
	case len(alts) > MaxAlternatives:
		alts = addAlternative(alts[:MaxAlternatives-1], Forgotten)
	}
	return finish(&Term{Kind: Choice, Args: slices.Clone(alts)})
}

func addAlternative(alts []*Term, t *Term) []*Term {
	for i, old := range alts {
		switch {
		case Equal(old, t):
			if old.Serial != t.Serial && t.Kind == Unknown {
				alts[i] = Anything
			}
			return alts
		case old.Kind == Object && t.Kind == Object && old.Site != nil && old.Site.Is(t.Site) && old.Name == t.Name &&
			(old.Origin != nil || t.Origin != nil) && !Same(old, t):
			// Objects from one place, found by different routes, are taken for the same.
			if old.Origin == nil || !old.Open && t.Origin != nil {
				alts[i] = t
			}
			return alts
		case old.Kind == Object && Same(old, t) && t.Kind != Boxed:
			alts[i] = mergeStates(old, t)
			return alts
		case t.Kind == Object && Same(old, t) && old.Kind != Boxed:
			alts[i] = mergeStates(t, old)
			return alts
		}
	}
	return append(alts, t)
}

// mergeStates joins two states of one object, field by field.
func mergeStates(object, other *Term) *Term {
	merged := *object
	merged.Fields = slices.Clone(object.Fields)
	// What is zero in one state is unknown if a decoder may have filled in the other.
	if len(object.Args) == 0 && other.Kind == Unknown {
		merged.Args = []*Term{other}
	} else if len(object.Args) == 0 && other.Kind == Object {
		merged.Args = other.Args
	}
	for _, f := range other.Fields {
		if !object.Has(f.Key) && !Equal(object.Get(f.Key), f.Value) {
			merged.Fields = append(merged.Fields, f.Key.Is(object.Get(f.Key)))
		}
	}
	for i, f := range merged.Fields {
		if value := other.Get(f.Key); !Equal(f.Value, value) {
			merged.Fields[i].Value = Either(value, f.Value)
		}
	}
	slices.SortFunc(merged.Fields, compareFields)
	return finish(&merged)
}
