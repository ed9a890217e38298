// Package spelling suggests what a misspelt name was meant to be.
package spelling

import (
	"math"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Nearest returns the first of the names that is fewest edits away from word, ignoring case,
// and whether it is like enough to suggest: at least half of the longer of the two stays.
func Nearest(word string, names []string) (best string, similar bool) {
	// No name is longer, and the cost grows with the word.
	const longest = 100
	word = strings.ToLower(word[:min(len(word), longest)])

	least := math.MaxInt
	for _, name := range names {
		if edits := levenshtein.ComputeDistance(word, strings.ToLower(name)); edits < least {
			best, least = name, edits
		}
	}
	return best, least <= max(len(word), len(best))/2
}
